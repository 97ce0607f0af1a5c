package score

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestACaseWithoutAnAnswerNeverPassesOrEarnsPoints(t *testing.T) {
	cases := []problem.Case{{Name: "a"}, {Name: "b"}}
	lenient := &problem.Group{
		Points:  2,
		Scoring: problem.Sum,
		Members: []problem.Member{{Case: "a", Worth: 1}, {Case: "b", Worth: 1}},
		Grading: &problem.Grading{Rule: problem.AlwaysAccept, RejectScore: 0.5},
	}
	passed := Case{Name: "a", Verdict: problem.Accepted}
	unjudged := Case{Name: "a", Verdict: problem.Skipped, Unanswered: true}
	crashed := Case{Name: "a", Verdict: problem.RuntimeError, Unanswered: true}
	for _, c := range []struct {
		root    *problem.Group
		first   Case
		verdict problem.Verdict
		score   float64
	}{
		{nil, passed, problem.Accepted, 50},
		{nil, unjudged, problem.Skipped, 0},
		{nil, crashed, problem.RuntimeError, 0},
		{lenient, passed, problem.Accepted, 1},
		{lenient, unjudged, problem.Skipped, 0},
	} {
		second := Case{Name: "b", Verdict: problem.Skipped, Unanswered: true}
		total, err := New(c.root, cases).Total([]Case{c.first, second}, nil)
		if err != nil || total.Verdict != c.verdict || total.Score != c.score {
			t.Errorf("%+v: got %s with %v points, %v", c, total.Verdict, total.Score, err)
		}
	}
}
