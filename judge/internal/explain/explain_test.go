package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// prepare returns a problem whose input is a count of tests and then a number for each.
func prepare(t *testing.T, reference string, c problem.Case) *engine.Prepared {
	t.Helper()
	e, err := engine.Open(engine.Options{NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	p := problem.New("", "p")
	p.Format = formattest.Parse(t, "{tests: {count: 1..9}, lines: [{line: [n in 1..9]}]}")
	if reference != "" {
		p.Reference = shell(reference)
	}
	prepared, err := e.Prepare(t.Context(), p, engine.PrepareOptions{Cases: []problem.Case{c}})
	if err != nil {
		t.Fatal(err)
	}
	return prepared
}

func shell(script string) *program.Source {
	files := []program.File{{Name: "main.sh", Data: []byte(script)}}
	return &program.Source{Packed: &program.PackedSource{Name: "main.sh", Language: "shell", Files: files}}
}

func judge(t *testing.T, prepared *engine.Prepared, script string) engine.Result {
	t.Helper()
	built, err := prepared.Builder.Build(t.Context(), *shell(script))
	if err != nil {
		t.Fatal(err)
	}
	options := engine.RunOptions{Explainer: Explainer{}, Details: 1, NearMisses: true}
	results, err := prepared.RunCases(t.Context(), prepared.NewSubmission(built), options)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func blob(content string) store.Blob { return store.Bytes([]byte(content)) }

func TestTheFailingTestIsFoundWithTheCasesArgumentsFilesAndComparer(t *testing.T) {
	// Each program needs the case's argument and its file, and prints in another letter case than the answer has.
	const label = `read t; word=$(cat word.txt); sed "s/^/$1$word/"`
	settings := problem.Settings{
		Args:     []string{"n"},
		Files:    []problem.File{{Name: "word.txt", Content: blob("o")}},
		Comparer: &compare.Options{IgnoreCase: true},
	}
	for _, c := range []struct{ about, answer, reference, submission, want string }{
		{"by the submission", "NO1\nNO2\nNO3\nNO4\n", "", label + " | tr 3 0", "test 3 of 4"},
		{"the first, by the submission", "NO1\nNO2\nNO3\nNO4\n", "", label + " | tr 1 0", "test 1 of 4"},
		{"by the reference", "NO1\nNO1\nNO2\nNO2\nNO3\nNO3\nNO4\nNO4\n", label + " | sed p", label + " | sed p | tr 3 0", "test 3 of 4"},
		{"with nothing to tell by", "NO1\nNO1\nNO2\nNO2\nNO3\nNO3\nNO4\nNO4\n", "", label + " | sed p | tr 3 0", "input"},
		// There are as many lines as tests, but the second line is the first test's.
		{"with uneven lines", "NO1\nNO1\nNO3\nNO4\n", "", label + " | sed '/1/{p;s/1/0/};/2/d'", "input"},
	} {
		one := problem.Case{Input: blob("4\n1\n2\n3\n4\n"), Answer: new(blob(c.answer)), Settings: settings}
		result := judge(t, prepare(t, c.reference, one), c.submission)
		if result.Detail == nil || result.Detail.InputTitle != c.want {
			t.Errorf("%s: got %s %q with the detail %+v, want %q", c.about, result.Verdict, result.Message, result.Detail, c.want)
		}
	}
}

func TestANearMissGoesByTheCasesOwnComparer(t *testing.T) {
	one := problem.Case{Input: blob("1\n1\n"), Answer: new(blob("YES 1.0\n"))}
	if got := judge(t, prepare(t, "", one), "echo yes 1.05").NearMiss; got == compare.MissCase {
		t.Errorf("with no tolerance, the near miss is %q", got)
	}
	one.Comparer = &compare.Options{Absolute: 0.1}
	if got := judge(t, prepare(t, "", one), "echo yes 1.05").NearMiss; got != compare.MissCase {
		t.Errorf("with the case's tolerance, the near miss is %q", got)
	}
}

func TestATranscriptKeepsWholeLinesFromTheEnd(t *testing.T) {
	recorded := Explainer{}.NewTranscript()
	for i := range dialogueLines {
		recorded.Record(false, fmt.Appendf(nil, "%d\n", i))
	}
	recorded.Record(true, []byte("? "))
	recorded.Record(false, []byte(strings.Repeat("x", 2*longestLine)+"\n"))
	recorded.Record(true, []byte("5\r\n!"))
	want := []engine.DialogueLine{
		{By: engine.ByProgram, Text: "? 5"},
		{By: engine.ByInteractor, Text: strings.Repeat("x", longestLine)},
		{By: engine.ByProgram, Text: "!", Unfinished: true},
	}
	if got := recorded.lines[dialogueLines-3:]; !slices.Equal(got, want) || recorded.dropped != 3 {
		t.Errorf("got %v after %d lines", got, recorded.dropped)
	}
}
