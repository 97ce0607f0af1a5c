package verify

import (
	"slices"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestWhatAnExpectationMeansForARun(t *testing.T) {
	tests := []struct {
		expect                               expectation
		mustPass, mayTimeOut, needsEveryCase bool
	}{
		{expect: problem.FolderExpectation("accepted"), mustPass: true},
		{expect: problem.FolderExpectation("wrong_answer")},
		{expect: problem.FolderExpectation("time_limit_exceeded"), mayTimeOut: true},
		{expect: problem.FolderExpectation("rejected"), mayTimeOut: true},
		{expect: problem.FolderExpectation("partially_accepted"), mayTimeOut: true},
		{expect: expectation{Verdicts: verdicts{ac}, Share: problem.PartialScore}, mayTimeOut: true},
		{expect: expectation{Verdicts: verdicts{ac, wa}}},
		{expect: expectation{Permitted: verdicts{ac}}, mustPass: true, needsEveryCase: true},
		{expect: expectation{Required: verdicts{tle}}, mayTimeOut: true, needsEveryCase: true},
		{expect: expectation{Verdicts: verdicts{ac}, Group: &problem.Group{}}, needsEveryCase: true},
		{expect: expectation{Verdicts: verdicts{ac}, Cases: []string{"c1"}}, needsEveryCase: true},
		{expect: expectation{Message: "cycle"}, needsEveryCase: true},
	}
	for _, test := range tests {
		s := unrun("s", test.expect).Solution
		got := [...]bool{mustPass(s), mayTimeOut(s), needsEveryCase(s)}
		if want := [...]bool{test.mustPass, test.mayTimeOut, test.needsEveryCase}; got != want {
			t.Errorf("%+v: got %v, want %v", test.expect, got, want)
		}
	}
}

func TestSlowSolutionsStartFirstAmongTheWrongOnes(t *testing.T) {
	var solutions []Solution
	for _, folder := range []string{"wrong_answer", "accepted", "time_limit_exceeded", "accepted", "run_time_error", "accepted"} {
		s := unrun("s", inFolder(folder)...)
		s.built = &program.Program{}
		solutions = append(solutions, s)
	}
	solutions[3].built = nil
	accepted, others := runOrder(solutions)
	if !slices.Equal(accepted, []int{1, 5}) || !slices.Equal(others, []int{2, 0, 4}) {
		t.Errorf("got %v, then %v", accepted, others)
	}
}

func TestSlowSolutionsRunLongEnoughToTestTheProposedLimit(t *testing.T) {
	tests := []struct {
		timing *Timing
		want   float64
	}{
		{nil, 1.5},
		{&Timing{Limit: 2 * time.Second, Proposed: time.Second}, 1.5},
		{&Timing{Limit: time.Second, Proposed: 3 * time.Second}, 4.5},
	}
	for _, test := range tests {
		if got := marginCutoff(problem.DefaultMargins(), test.timing); got != test.want {
			t.Errorf("%+v: got %v, want %v", test.timing, got, test.want)
		}
	}
}
