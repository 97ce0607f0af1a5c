package html

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

const (
	markup      = "\"'></title></pre><img src=x><script>1</script>&lt;\x00\x1b\xff\u202e"
	shownMarkup = `"'></title></pre><img src=x><script>1</script>&lt;\x00\x1b\xff\u202e`
)

// passingReport has solutions that pass every case in 10 ms, under a limit of 1 s.
func passingReport(solutions int, cases ...string) *verify.Report {
	p := &problem.Problem{ID: "sum", Name: "sum", Limits: problem.Limits{Time: time.Second}, Timing: problem.Timing{Margins: problem.DefaultMargins()}}
	r := &verify.Report{ID: p.ID, Problem: p, Cases: cases}
	for i := range solutions {
		report := &engine.Report{Problem: p, Program: &program.Program{}, Limits: p.Limits, Total: score.Total{Verdict: problem.Accepted}}
		report.Cases = lists.Map(cases, func(name string) engine.Result {
			return engine.Result{Name: name, Verdict: problem.Accepted, Time: 10 * time.Millisecond}
		})
		r.Solutions = append(r.Solutions, verify.Solution{Solution: problem.Solution{Name: fmt.Sprintf("s%d.go", i)}, Report: report})
	}
	return r
}

func verifyHTMLOf(t *testing.T, reports ...*verify.Report) []byte {
	t.Helper()
	written, err := Verify(reports)
	if err != nil {
		t.Fatal(err)
	}
	return written
}

func TestThePageShowsEveryKindOfFailureAsText(t *testing.T) {
	t.Parallel()
	r := passingReport(5, "a", markup, "c", "d")
	r.ID, r.Problem.Name, r.Outcome = markup, markup+"!", verify.NotReady
	r.Timing = &verify.Timing{Limit: time.Second, Margins: r.Problem.Timing.Margins, Proposed: 100 * time.Millisecond, Slowest: verify.SlowestCase{Solution: markup, Case: markup}}
	window := compare.Window{Lines: []compare.Line{{Number: 1, Text: markup}}}
	marked := compare.Window{Lines: []compare.Line{{Number: 1, Text: "1 <b> 3", Marked: true, Start: 2, End: 5}}}
	wrong := &r.Solutions[1]
	wrong.Name, wrong.Report.Verdict = markup, problem.WrongAnswer
	for i, detail := range []*engine.Detail{
		{InputTitle: "input", Input: window, Diff: &compare.Diff{Expected: window, Actual: marked}},
		{Rejected: true, Output: window, Hints: []string{markup}},
		{Interactive: true, Dialogue: []engine.DialogueLine{{By: engine.ByProgram, Text: markup}}},
		nil,
	} {
		c := &wrong.Report.Cases[i]
		c.Verdict, c.Message, c.Detail = problem.WrongAnswer, markup, detail
	}
	wrong.Report.Cases[0].Stderr = markup
	wrong.Unmet = []verify.UnmetExpectation{{Finding: diag.Finding{Severity: diag.SeverityError, Pos: diag.Pos{File: markup}, Message: markup, Hint: markup}, Case: &wrong.Report.Cases[1]}}
	wrong.Report.Groups = []score.Group{{Name: markup, Verdict: problem.WrongAnswer, Score: 12.5, MaxScore: 40}}
	slow := r.Solutions[2].Report.Cases
	slow[0].Remembered, slow[1].Credit, slow[3].Verdict = true, score.Credit{Scale: problem.Fraction, Value: 0.5}, problem.Skipped
	slow[2] = engine.Result{Name: "c", Verdict: problem.TimeLimit, Wall: 3 * time.Second, Stopped: true}
	r.Solutions[3].Report, r.Solutions[3].Skipped = nil, markup
	broken := r.Solutions[4].Report
	broken.Verdict, broken.Program.Failure = problem.CompileError, &program.Failure{Log: "line\n" + markup}
	for i := range broken.Cases {
		broken.Cases[i].Verdict = problem.Skipped
	}

	checkInBrowser(t, verifyHTMLOf(t, r, verify.Unloadable("bad", errors.New(markup))), 360, map[string]string{
		`texts("h1")`:                       "✗ Not ready",
		`texts("nav b")`:                    "✗ " + shownMarkup + "|✗ bad",
		`texts(".case")`:                    "a|" + shownMarkup + "|c|d",
		`texts(".grid tbody .cell")`:        "✓|✓|✓|✓|W|W|W|W|✓|P|T|–|–|–|–|–",
		`texts(".grid .verdict")`:           "AC|WA|AC|SKIP|CE",
		`texts("tfoot .cell")`:              "1|1|2|1",
		`all(".grid .remembered")[0].title`: "a: AC, 10 ms, remembered",
		`texts(".scores td[title]")`:        "12.5 WA",
		`texts("mark")`:                     "<b>",
		`texts(".input samp")`:              shownMarkup,
		`texts(".dialogue samp")`:           shownMarkup,
		`texts("pre")`:                      shownMarkup + "|line\n" + shownMarkup,
		`texts(".hint")`:                    "hint: " + shownMarkup,
		`texts(all(".grid .breach a")[0].hash + " figcaption")`:       "the jury's|output",
		`all(".findings a")[0].hash == all(".breach a")[0].hash`:      "true",
		`texts(all(".grid .WA a")[3].hash + " b")`:                    "d",
		`texts(".strip > .figure")`:                                   "10 ms|10 ms|over 3 s",
		leftToRight(".passed", ".proposed", "line.limit", ".stopped"): "true",
	})
}

// leftToRight asks whether the first of each kind of mark lies in that order in the plot.
func leftToRight(a, b, c, d string) string {
	return fmt.Sprintf(`[%q, %q, %q, %q].map(s => all(".strip " + s)[0].getBoundingClientRect().x).every((x, i, xs) => i == 0 || xs[i-1] < x)`, a, b, c, d)
}

func TestALongGridFoldsOnlyCasesThatNoSolutionTellsApart(t *testing.T) {
	t.Parallel()
	var cases []string
	for i := range 500 {
		cases = append(cases, fmt.Sprint(i+1))
	}
	r := passingReport(40, cases...)
	for i := 100; i < 110; i++ {
		r.Solutions[7].Report.Cases[i].Verdict = problem.WrongAnswer
	}
	r.Solutions[7].Report.Cases[105].Detail = &engine.Detail{Hints: []string{"look here"}}
	r.Solutions[39].Report.Cases[499].Remembered = true
	checkInBrowser(t, verifyHTMLOf(t, r), 360, map[string]string{
		`texts("h1")`:    "✓ Ready",
		`texts(".case")`: "×100 1|×5 101|×5 106|×389 111|500",
		`texts(all(".grid .WA a")[1].hash + " .hint")`: "hint: look here",
		`all(".strip").length`:                         "40",
	})
}
