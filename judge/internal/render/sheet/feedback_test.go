package sheet

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

// secretRun has the word "secret" in everything that a student must not see.
func secretRun() *engine.Report {
	result := func(name string, verdict problem.Verdict, said string) engine.Result {
		return engine.Result{Name: name, Verdict: verdict, Message: said, Stderr: said, Detail: &engine.Detail{Hints: []string{said}}}
	}
	return &engine.Report{
		Problem: &problem.Problem{Name: "Sum", Cases: []problem.Case{{Name: "a", Public: true}, {Name: "b"}, {Name: "c", Public: true}}},
		Program: &program.Program{},
		Total:   score.Total{Verdict: problem.WrongAnswer},
		Message: "secret",
		Cases: []engine.Result{
			result("a", problem.WrongAnswer, "shown"),
			result("b", problem.RuntimeError, "secret"),
			result("c", problem.JudgeError, "secret"),
		},
	}
}

func feedbackOn(r *engine.Report) []byte {
	return Feedback(&classroom.Sheet{
		Tasks: []classroom.Task{{Problem: r.Problem, Cases: r.Problem.Cases}},
		Rows:  []classroom.Row{{Entries: []classroom.Entry{{Verdict: r.Verdict, Report: r}}}},
	})[0].Content
}

func TestStudentsSeeOnlyTheVerdictOfAHiddenCase(t *testing.T) {
	var gradescope strings.Builder
	if err := json.Write(&gradescope, Gradescope(secretRun())); err != nil {
		t.Fatal(err)
	}
	for _, written := range []string{string(feedbackOn(secretRun())), gradescope.String()} {
		if strings.Contains(written, "secret") || !strings.Contains(written, "hint: shown") || !strings.Contains(written, "RE") {
			t.Errorf("want the public case's hint and the hidden case's verdict alone in:\n%s", written)
		}
	}
}

func TestFeedbackIsRecognisedUntilItIsEdited(t *testing.T) {
	written := feedbackOn(secretRun())
	if !IsFeedback(written) {
		t.Error("the file is not recognised")
	}
	for _, other := range [][]byte{nil, written[1:], bytes.Replace(written, []byte("WA"), []byte("AC"), 1)} {
		if IsFeedback(other) {
			t.Errorf("%q is taken for feedback", other)
		}
	}
}

func TestAFileNameIsShortAndStaysInItsFolder(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë O'Neil 17":                 "Zoë_O_Neil_17",
		"../a":                          "a",
		"?":                             "student",
		strings.Repeat("é", 60) + " 42": strings.Repeat("é", 30) + "_" + strings.Repeat("é", 16) + "_42",
	} {
		if got := fileName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestStudentsSeeTheirOwnLinesAndWarnings(t *testing.T) {
	r := secretRun()
	r.Program.CompilerWarnings = "list.c:2: warning: unused \x1b[2J variable"
	driver := program.SourceLine{File: "main.c", Number: 9, Text: "secret();"}
	own := program.SourceLine{File: "list.c", Number: 4, Text: "node->next = 0;", Submitted: true}
	r.Cases[0].Detail.Crash = &engine.Crash{Kind: "use after free", Stack: []program.SourceLine{own, driver}, FreedAt: &driver, Dump: "secret"}

	results := Gradescope(r).(gradescopeResults)
	for _, written := range []string{string(feedbackOn(r)), results.Output + results.Tests[0].Output} {
		isShown := strings.Contains(written, "list.c:2: warning: unused") && strings.Contains(written, "at list.c:4 │ node->next = 0;")
		if !isShown || strings.Contains(written, "secret") || strings.Contains(written, "\x1b") {
			t.Errorf("want the warning and the student's line alone in:\n%s", written)
		}
	}
}
