package score

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestAMemoryFaultCostsOnlyTheGroupsThatAsk(t *testing.T) {
	cases := []problem.Case{{Name: "a"}, {Name: "b"}}
	correct := &problem.Group{Name: "correct", Points: 60, Scoring: problem.Sum}
	later := &problem.Group{Name: "later", Points: 20, Scoring: problem.AllOrNothing, Requires: []*problem.Group{correct}}
	memory := &problem.Group{Name: "memory", Points: 20, Scoring: problem.Sum, Memcheck: true}
	root := &problem.Group{Points: 100, Scoring: problem.Sum}
	for _, g := range []*problem.Group{correct, later, memory} {
		g.Members = g.Shares(cases)
		root.Members = append(root.Members, problem.Member{Group: g})
	}
	leak := Case{Name: "a", Verdict: problem.RuntimeError, FailsOnlyMemcheck: true}
	halfRight, unanswered := leak, leak
	halfRight.Credit = Credit{Scale: problem.Fraction, Value: 0.5}
	unanswered.Unanswered = true
	for name, test := range map[string]struct {
		root  *problem.Group
		first Case
		want  float64
	}{
		"a leak":                   {root, leak, 90},
		"a crash":                  {root, Case{Name: "a", Verdict: problem.RuntimeError}, 40},
		"a leak with some credit":  {root, halfRight, 55},
		"a leak without an answer": {root, unanswered, 40},
		"a leak without groups":    {nil, leak, 50},
	} {
		total, err := New(test.root, cases).Total([]Case{test.first, {Name: "b", Verdict: problem.Accepted}}, nil)
		if err != nil || total.Score != test.want || total.Verdict != problem.RuntimeError {
			t.Errorf("%s: got %s with %v points and the error %v, want RE with %v", name, total.Verdict, total.Score, err, test.want)
		}
	}
}
