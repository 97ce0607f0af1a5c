package stress

import (
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestIsSameFailure(t *testing.T) {
	const (
		ms    = time.Millisecond
		limit = 1000 * ms
	)
	wrong := engine.Result{Verdict: problem.WrongAnswer, Time: 500 * ms}
	slow := engine.Result{Verdict: problem.TimeLimit, Time: 1200 * ms}
	verySlow := engine.Result{Verdict: problem.TimeLimit, Time: 9000 * ms}
	for _, c := range []struct {
		name     string
		original engine.Result
		verdict  problem.Verdict
		took     time.Duration
		want     bool
	}{
		{"the same verdict in any time", wrong, problem.WrongAnswer, ms, true},
		{"a pass", wrong, problem.Accepted, 500 * ms, false},
		{"another failure", wrong, problem.RuntimeError, 500 * ms, false},
		{"a TLE nearly as slow", slow, problem.TimeLimit, 1080 * ms, true},
		{"a TLE that is closer to the limit", slow, problem.TimeLimit, 1079 * ms, false},
		{"a quicker TLE that is well over the limit", verySlow, problem.TimeLimit, 1350 * ms, true},
		{"a quicker TLE that is not", verySlow, problem.TimeLimit, 1349 * ms, false},
		{"a slow crash", slow, problem.RuntimeError, 1200 * ms, false},
	} {
		if got := isSameFailure(c.original, engine.Result{Verdict: c.verdict, Time: c.took}, limit); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}
