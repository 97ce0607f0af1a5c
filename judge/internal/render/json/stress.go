package json

import (
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// Stress is the document of `stress` and `shrink`.
func Stress(r *stress.Result, saved *problem.Saved, replay string) Document {
	e := r.Example
	if e == nil {
		e = &stress.Example{Result: grade.Result{Verdict: problem.Accepted}}
	}
	return struct {
		versioned
		Found     bool            `json:"found"`
		Input     string          `json:"input"`
		Expected  string          `json:"expected"`
		Actual    string          `json:"actual"`
		Verdict   problem.Verdict `json:"verdict"`
		Message   string          `json:"message"`
		TimeMS    int64           `json:"time_ms"`
		Tests     int             `json:"tests"`
		Seed      uint64          `json:"seed"`
		ElapsedMS int64           `json:"elapsed_ms"`
		ShrinkMS  int64           `json:"shrink_ms"`
		Unshrunk  string          `json:"unshrunk,omitempty"`
		Replay    string          `json:"replay,omitempty"`
		Saved     *savedJSON      `json:"saved,omitempty"`
	}{
		version(), r.Found(), string(e.Input), string(e.Expected), string(e.Actual), e.Verdict, e.Message, milliseconds(e.Time),
		r.Tests, r.Seed, milliseconds(r.Elapsed), milliseconds(r.ShrinkTime), r.Unshrunk, replay, savedCaseJSON(saved),
	}
}
