package cluster

import (
	"reflect"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// A field of a case that a worker never learns of would give it other verdicts than the coordinator.
func TestAllThatAVerdictDependsOnInACaseReachesTheWorker(t *testing.T) {
	sent := problem.Case{
		Input:  store.Bytes([]byte("1 2\n")),
		Answer: new(store.Bytes([]byte("3\n"))),
		Settings: problem.Settings{
			Args:        []string{"-a"},
			Files:       []problem.File{{Name: "data.txt", Content: store.Bytes([]byte("x"))}},
			CheckerArgs: []string{"-c"},
			OutputFiles: []problem.OutputFile{{Name: "out.txt", Answer: new(store.Bytes([]byte("y")))}},
			ExitCode:    problem.ExitCode{Rule: problem.GivenExit, Status: 1},
			Memcheck:    true,
			Comparer:    &compare.Options{IgnoreCase: true},
		},
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[problem.Case]()) {
		isSet := !reflect.ValueOf(sent).FieldByIndex(field.Index).IsZero()
		isSettledByPreparing := field.Name == "FindsOutputFiles"
		if !isSet && isContent(field) && !isSettledByPreparing {
			t.Errorf("give %s a value in this test, and send it in caseSnapshot", field.Name)
		}
	}

	snapshot, err := snapshotOfCase(sent, problem.Checker{})
	if err != nil {
		t.Fatal(err)
	}
	received := snapshot.problemCase(sent.Input, sent.Answer)
	if !reflect.DeepEqual(received, sent) {
		t.Errorf("the worker has %+v, and was sent %+v", received, sent)
	}
}

// isContent reports whether Case.Content keeps a field.
func isContent(field reflect.StructField) bool {
	var c problem.Case
	makeNonZero(reflect.ValueOf(&c).Elem().FieldByIndex(field.Index))
	return !reflect.ValueOf(c.Content()).IsZero()
}

func makeNonZero(v reflect.Value) {
	switch {
	case !v.CanSet():
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			makeNonZero(v.Field(i))
		}
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case v.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// An option that a job leaves out would be ignored by the workers without a word.
func TestEveryOptionOfARunIsSentOrKnownToStay(t *testing.T) {
	fates := map[string]string{
		"Limits": "sent", "Overtime": "sent", "NoRetry": "sent",
		"Unchecked": "refused by Coordinator.Run", "CaseTimes": "refused by Coordinator.Run",
		"FailFast": "sent", "StopAtTimeout": "sent", "Serial": "sent", "Details": "sent", "NearMisses": "sent",
		"MostTimeouts": "sent as StopAtTimeout", "SkipDiscounted": "sent as StopAtFailure",
		"VisibleDetails": "the coordinator asks again for those that are missing",
		"Label":          "used by the coordinator", "Explainer": "the worker has its own",
		"Dialogues": "set only by run, which has no workers", "KeptOutput": "set only by run, which has no workers",
	}
	for _, options := range []reflect.Type{reflect.TypeFor[engine.Policy](), reflect.TypeFor[engine.RunOptions]()} {
		for _, field := range reflect.VisibleFields(options) {
			if fates[field.Name] == "" {
				t.Errorf("decide in optionsOf what becomes of %s.%s, and note it in this test", options, field.Name)
			}
		}
	}
}
