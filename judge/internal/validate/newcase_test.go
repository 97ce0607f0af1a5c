package validate

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestWhenANewCaseIsFitToBeSaved(t *testing.T) {
	trial := func(mustPass bool, verdict problem.Verdict) []Trial {
		one := Trial{MustPass: mustPass}
		one.Verdict = verdict
		return []Trial{one}
	}
	tests := []struct {
		name   string
		result Vetting
		want   bool
	}{
		{"invalid", Vetting{}, false},
		{"a duplicate", Vetting{Valid: true, DuplicateOf: "c1"}, false},
		{"a right solution passes", Vetting{Valid: true, Solutions: trial(true, problem.Accepted)}, true},
		{"a right solution is skipped", Vetting{Valid: true, Solutions: trial(true, problem.Skipped)}, true},
		{"a right solution fails", Vetting{Valid: true, Solutions: trial(true, problem.TimeLimit)}, false},
		{"a wrong solution fails", Vetting{Valid: true, Solutions: trial(false, problem.WrongAnswer)}, true},
	}
	for _, test := range tests {
		if got := test.result.OK(); got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}
