package validate

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestWhenANewCaseIsFitToBeSaved(t *testing.T) {
	solutions := func(mustPass bool, verdict problem.Verdict) []SolutionResult {
		one := SolutionResult{MustPass: mustPass}
		one.Verdict = verdict
		return []SolutionResult{one}
	}
	tests := []struct {
		name   string
		result NewCaseReport
		want   bool
	}{
		{"invalid", NewCaseReport{}, false},
		{"a duplicate", NewCaseReport{Valid: true, DuplicateOf: "c1"}, false},
		{"a right solution passes", NewCaseReport{Valid: true, Solutions: solutions(true, problem.Accepted)}, true},
		{"a right solution is skipped", NewCaseReport{Valid: true, Solutions: solutions(true, problem.Skipped)}, true},
		{"a right solution fails", NewCaseReport{Valid: true, Solutions: solutions(true, problem.TimeLimit)}, false},
		{"a wrong solution fails", NewCaseReport{Valid: true, Solutions: solutions(false, problem.WrongAnswer)}, true},
	}
	for _, test := range tests {
		if got := test.result.OK(); got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}
