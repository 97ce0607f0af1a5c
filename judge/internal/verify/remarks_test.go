package verify

import (
	"math"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestSkippedSolutions(t *testing.T) {
	p := newProblem()
	skipped := unrun("a.kt", inFolder("accepted")...)
	skipped.Skipped = "no compiler"
	solutions := []Solution{skipped, solved(p, "b.c", "WA WA WA", inFolder("wrong_answer"))}
	checkFindings(t, skippedSolutions(p, solutions),
		"a.kt: warning: skipped: no compiler",
		"p.yaml: error: no accepted solution could be run, so nothing shows that the cases can be passed")

	solutions = append(solutions, solved(p, "c.c", "AC AC AC", inFolder("accepted")))
	checkFindings(t, skippedSolutions(p, solutions), "a.kt: warning: skipped: no compiler")
}

func TestASolutionThatOneCaseCatchesIsNoted(t *testing.T) {
	p := newProblem()
	checkFindings(t, singleCaseFailures([]Solution{
		solved(p, "once", "AC WA AC", inFolder("wrong_answer")),
		solved(p, "twice", "AC WA WA", inFolder("wrong_answer")),
		solved(p, "cut short", "AC WA SKIP", inFolder("wrong_answer")),
		solved(p, "unexpected", "AC WA AC", inFolder("accepted")),
		solved(p, "right", "AC AC SKIP", nil),
		unrun("skipped"),
	}), "once: note: only the case c2 fails it")

	p.Cases = p.Cases[:1]
	checkFindings(t, singleCaseFailures([]Solution{solved(p, "once", "WA", inFolder("wrong_answer"))}))
}

func TestLenientScoresAreWarnings(t *testing.T) {
	upTo30 := problem.Range{High: 30}
	tests := []struct {
		grading problem.Grading
		share   problem.Share
		results string
		want    []string
	}{
		{problem.Grading{Range: upTo30}, problem.FullScore, "AC AC AC", nil},
		{problem.Grading{Range: upTo30}, problem.PartialScore, "AC AC WA", nil},
		{problem.Grading{Range: upTo30, PassFail: true}, problem.FullScore, "AC AC WA", nil},
		{problem.Grading{Range: problem.Range{High: math.Inf(1)}}, problem.FullScore, "AC AC WA", nil},
		{
			problem.Grading{Range: upTo30}, problem.FullScore, "AC AC WA",
			[]string{"s: warning: expected the full score, got 20 where the best is 30"},
		},
		{
			problem.Grading{Range: upTo30, Minimise: true}, problem.PartialScore, "WA WA WA",
			[]string{"s: warning: expected some points, but not all, got 0 where the best is 0"},
		},
	}
	for _, test := range tests {
		p := newProblem()
		p.RootGroup = &problem.Group{Grading: &test.grading}
		s := solved(p, "s", test.results, []expectation{{Share: test.share, Lenient: true}})
		checkFindings(t, scoreWarnings(p, []Solution{s}), test.want...)
	}
}
