package icpcwriter

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestExpectedFolder(t *testing.T) {
	const ac, wa, tle, ce = problem.Accepted, problem.WrongAnswer, problem.TimeLimit, problem.CompileError
	for _, test := range []struct {
		verdicts []problem.Verdict
		version  Version
		scored   bool
		want     string // "trial" if the solution must be run
	}{
		{[]problem.Verdict{ac}, Legacy, true, "accepted"},
		{[]problem.Verdict{wa}, Current, true, "wrong_answer"},
		{[]problem.Verdict{wa}, Legacy, false, "wrong_answer"},
		{[]problem.Verdict{wa}, Legacy, true, "trial"},
		{[]problem.Verdict{wa, tle}, Current, false, "rejected"},
		{[]problem.Verdict{wa, tle}, Legacy, false, "trial"},
		{[]problem.Verdict{ac, tle}, Current, false, "partially_accepted"},
		{[]problem.Verdict{ce}, Legacy, true, ""},
	} {
		s := problem.Solution{Expect: []problem.Expectation{{Verdicts: test.verdicts}}}
		got, needsTrial := expectedFolder(s, test.version, test.scored)
		if needsTrial {
			got = "trial"
		}
		if got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestFolderAfterATrial(t *testing.T) {
	plan := scoringPlan{groups: []flatGroup{{scoring: problem.AllOrNothing, cases: []string{"a", "b"}}}}
	for want, outcome := range map[string]export.Outcome{
		"wrong_answer":       {Verdict: problem.WrongAnswer, Passed: map[string]bool{"a": true}},
		"partially_accepted": {Verdict: problem.WrongAnswer, Passed: map[string]bool{"a": true, "b": true}},
		"":                   {Verdict: problem.Accepted, FullScore: true},
	} {
		got, _ := observedFolder(&outcome, plan)
		if got != want {
			t.Errorf("%+v: got %q, want %q", outcome, got, want)
		}
	}
}

// The group "small" adds up its cases, so require_pass cannot name it. Its points are not whole either.
func TestPlanScoring(t *testing.T) {
	small := &problem.Group{Name: "small", Scoring: problem.Sum, Points: 12.4, Members: []problem.Member{{Case: "a", Worth: 12.4}}}
	large := &problem.Group{
		Name: "large", Scoring: problem.AllOrNothing, Points: 80, Members: []problem.Member{{Case: "b"}}, Requires: []*problem.Group{small},
	}
	in := &export.Input{Problem: &problem.Problem{}, Cases: []problem.Case{{Name: "a"}, {Name: "b"}, {Name: "c"}}}
	in.Problem.RootGroup = &problem.Group{Scoring: problem.Sum, Members: []problem.Member{{Group: small}, {Group: large}}}
	for version, want := range map[Version][]string{
		Current: {"secret/1-small 12 [a]", "secret/2-small-passed 0 [a]", "secret/3-large 80 [b]", "secret/4-ungrouped 0 [c]"},
		Legacy:  {"secret/1-small 12.4 [a]", "secret/2-large 80 [b]", "secret/3-ungrouped 0 [c]"},
	} {
		var got []string
		for _, g := range planScoring(newDraft(version, in)).groups {
			got = append(got, fmt.Sprintf("%s %v %v", g.folder, g.points, g.cases))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", version, got, want)
		}
	}
}
