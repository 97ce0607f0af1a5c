package html

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestAPartScoreHasNotPassedEveryCase(t *testing.T) {
	for _, verdict := range []problem.Verdict{problem.Accepted, problem.WrongAnswer} {
		e := classroom.Entry{Verdict: problem.Accepted, Report: &engine.Report{Cases: []engine.Result{{Verdict: verdict}}}}
		s := &student{Total: e, Work: []work{{Entry: &e}}}
		if got := passedEveryCase(s); got != (verdict == problem.Accepted) {
			t.Errorf("with a case that is %s: %v", verdict, got)
		}
	}
}
