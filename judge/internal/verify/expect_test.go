package verify

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

// unmet joins the messages of a solution's unmet expectations.
func unmet(s Solution) string {
	var messages []string
	for _, b := range s.Unmet {
		messages = append(messages, b.Message)
	}
	return strings.Join(messages, "; ")
}

func TestResultsAreComparedWithExpectations(t *testing.T) {
	between := func(low, high float64) expectation { return expectation{Score: &problem.Range{Low: low, High: high}} }
	tests := []struct {
		expect        expectation
		results, want string
	}{
		{expectation{}, "WA TLE RE", ""},
		{expectation{Verdicts: verdicts{ac}}, "AC AC AC", ""},
		{expectation{Verdicts: verdicts{ac}}, "AC WA TLE", "expected AC, got WA on c2"},
		{expectation{Verdicts: verdicts{wa}}, "AC WA TLE", ""},
		{expectation{Verdicts: verdicts{tle}}, "AC WA TLE", "expected TLE, got WA on c2"},
		{expectation{Verdicts: verdicts{wa, tle}}, "AC AC AC", "expected WA or TLE, got AC"},
		{expectation{Verdicts: verdicts{ce}}, "AC AC AC", "expected CE, got AC"},
		{expectation{Verdicts: verdicts{ac}, Cases: []string{"c1", "c3"}}, "AC WA AC", ""},
		{expectation{Verdicts: verdicts{ac}, Cases: []string{"c3"}}, "AC WA RE", "expected AC, got RE on c3"},
		{expectation{Permitted: verdicts{ac, wa}}, "AC WA SKIP", ""},
		{expectation{Permitted: verdicts{ac, wa}}, "AC WA RE", "expected only AC or WA, got RE on c3"},
		{expectation{Permitted: verdicts{wa}}, "WA AC WA", "expected only WA, got AC on c2"},
		{expectation{Required: verdicts{tle}}, "WA AC TLE", ""},
		{expectation{Required: verdicts{tle}}, "WA AC AC", "expected TLE on some case, got WA"},
		{between(20, 20), "AC WA AC", ""},
		{between(20.009, 20.009), "AC WA AC", ""},
		{between(20.02, 20.02), "AC WA AC", "expected a score of 20.02, got 20"},
		{between(5, 19.999), "AC WA AC", ""},
		{between(5, 19.99), "AC WA AC", "expected a score of 5..19.99, got 20"},
		{expectation{Share: problem.FullScore}, "AC AC AC", ""},
		{expectation{Share: problem.FullScore}, "AC WA AC", "expected the full score, got 20 of 30"},
		{expectation{Share: problem.FullScore, Lenient: true}, "AC WA AC", ""},
		{expectation{Share: problem.PartialScore}, "AC WA AC", ""},
		{expectation{Share: problem.PartialScore}, "AC AC AC", "expected some points, but not all, got 30 of 30"},
		{expectation{Share: problem.PartialScore}, "WA WA WA", "expected some points, but not all, got 0 of 30"},
		{expectation{Message: "too long"}, "WA WA WA", `expected the message "too long" on some case`},
	}
	for _, test := range tests {
		s := solved(newProblem(), "s", test.results, []expectation{test.expect})
		if got := unmet(s); got != test.want {
			t.Errorf("%+v on %s:\ngot  %q\nwant %q", test.expect, test.results, got, test.want)
		}
	}
}

func TestAnUnmetExpectationNamesItsCaseAndItsPlace(t *testing.T) {
	expect := []expectation{{Message: "long"}, {Verdicts: verdicts{ac}, Pos: diag.Pos{File: "p.yaml", Line: 4, Column: 2}}}
	s := solved(newProblem(), "s.c", "AC WA AC", expect, func(r *engine.Report) { r.Cases[1].Message = "too long a path" })
	report := Report{Solutions: []Solution{s}}
	checkFindings(t, report.AllFindings(), "s.c: error: expected AC, got WA on c2: too long a path (it is expected at p.yaml:4:2)")
	if s.Unmet[0].Case != &s.Report.Cases[1] {
		t.Error("the case is a copy, so a Detail given to it would not reach the report")
	}
}

func TestAnExpectationOfAGroupLooksAtThatGroupAlone(t *testing.T) {
	p := newProblem()
	large := &problem.Group{Name: "large"}
	p.Cases[2].Groups = []*problem.Group{large}
	expect := []expectation{
		{Group: large, Verdicts: verdicts{tle}},
		{Group: large, Verdicts: verdicts{wa}},
		{Group: large, Share: problem.FullScore},
	}
	s := solved(p, "s", "AC WA TLE", expect, func(r *engine.Report) {
		r.Groups = []score.Group{{Name: "large", Score: 0, MaxScore: 70}, {Name: "small", Score: 30, MaxScore: 30}}
	})
	const want = "expected WA in the group large, got TLE on c3; expected the full score in the group large, got 0 of 70"
	if got := unmet(s); got != want {
		t.Errorf("got %q", got)
	}
}

func TestAnOverallVerdictThatIsNotTheFirstFailure(t *testing.T) {
	graded := newProblem()
	graded.RootGroup = &problem.Group{Grading: &problem.Grading{}}
	tests := []struct {
		problem               *problem.Problem
		overall               problem.Verdict
		folder, results, want string
	}{
		{graded, tle, "wrong_answer", "WA TLE AC", "expected WA, got TLE on c2"},
		{graded, ac, "wrong_answer", "WA AC AC", "expected WA, got AC"},
		{newProblem(), ce, "compile_error", "SKIP SKIP SKIP", ""},
		{newProblem(), ce, "rejected", "SKIP SKIP SKIP", "it cannot be run: why"},
		{newProblem(), problem.JudgeError, "wrong_answer", "WA JE SKIP", "a judge error on c2"},
		{newProblem(), problem.JudgeError, "accepted", "AC AC AC", "a judge error: why"},
	}
	for _, test := range tests {
		s := solved(test.problem, "s", test.results, inFolder(test.folder), func(r *engine.Report) {
			r.Verdict, r.Message = test.overall, "why"
		})
		if got := unmet(s); got != test.want {
			t.Errorf("%s in %s: got %q, want %q", test.overall, test.folder, got, test.want)
		}
	}
}

func TestOnlyASkippedCaseLeavesAnExpectationUndecided(t *testing.T) {
	tests := []struct {
		expect  expectation
		results string
		want    bool
	}{
		{expectation{Required: verdicts{wa}}, "TLE TLE SKIP", true},
		{expectation{Required: verdicts{wa}}, "TLE TLE TLE", false},
		{expectation{Verdicts: verdicts{wa}}, "TLE TLE SKIP", false},
	}
	for _, test := range tests {
		s := solved(newProblem(), "s", test.results, []expectation{test.expect})
		if got := s.Unmet[0].undecided; got != test.want {
			t.Errorf("%+v on %s: undecided is %v", test.expect, test.results, got)
		}
	}
}
