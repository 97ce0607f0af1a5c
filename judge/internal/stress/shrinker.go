package stress

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Shrinker makes an input smaller for as long as a program fails on it in the same way. The format suggests
// smaller inputs, a few at each step, and the Shrinker runs the program on them.
type Shrinker struct {
	// StepsLeft may be lowered, to limit the work in a way that does not depend on the clock.
	StepsLeft int
	// Submission runs the program. Its limits may be changed before Shrink is called.
	Submission *engine.Submission

	prepared *engine.Prepared
	original engine.Result
	// onSmaller is told of each smaller input that still fails.
	onSmaller func(input []byte, judged engine.Result)
	tried     atomic.Int64
}

// NewShrinker returns a Shrinker that keeps the verdict of a failed run.
func NewShrinker(prepared *engine.Prepared, p *program.Program, failed engine.Result) *Shrinker {
	submission := prepared.NewSubmission(p)
	submission.NoRetry = true
	return &Shrinker{
		StepsLeft:  math.MaxInt,
		Submission: submission,
		prepared:   prepared,
		original:   failed,
		onSmaller:  func([]byte, engine.Result) {},
	}
}

// errOutOfSteps ends the shrinking when no steps are left.
var errOutOfSteps = errors.New("enough steps were taken")

// Shrink returns the smallest failing input that it finds. It returns that input even with an error.
func (s *Shrinker) Shrink(ctx context.Context, input []byte) (smallest []byte, err error) {
	if f := s.prepared.Problem.Format; f != nil {
		smallest, err = shrink.Input(ctx, f, input, s.step)
	} else {
		smallest, err = shrink.Text(ctx, input, s.step)
	}
	if errors.Is(err, errOutOfSteps) {
		return smallest, nil
	}
	return smallest, err
}

// step returns the index of the first candidate on which the program still fails, or -1 if there is none.
func (s *Shrinker) step(ctx context.Context, candidates [][]byte) (int, error) {
	if s.StepsLeft == 0 {
		return -1, errOutOfSteps
	}
	s.StepsLeft--
	fails := make([]bool, len(candidates))
	results := make([]engine.Result, len(candidates))
	_, err := s.prepared.Engine.Each(ctx, len(candidates), func(ctx context.Context, i int) (_ bool, err error) {
		s.tried.Add(1)
		results[i], fails[i], err = s.stillFails(ctx, candidates[i])
		return fails[i], err
	})
	first := slices.Index(fails, true)
	if first >= 0 {
		s.onSmaller(candidates[first], results[first]) // It is of use even if the step was cut short.
	}
	if err != nil {
		return -1, err
	}
	return first, nil
}

// stillFails reports whether an input is valid, and the program fails on it as it did on the original.
func (s *Shrinker) stillFails(ctx context.Context, input []byte) (judged engine.Result, fails bool, err error) {
	rejection, err := s.prepared.Inputs().RunValidators(ctx, s.prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil || rejection != nil {
		return judged, false, err
	}
	judged, err = judgeInput(ctx, s.Submission, input)
	if err != nil {
		return judged, false, err
	}
	return judged, isSameFailure(s.original, judged, s.Submission.Limits.Time), nil
}

// isSameFailure reports whether a run on a smaller input counts as the same failure. A TLE must take nearly as
// long as the original did, or be well over the limit. Otherwise shrinking would end right at the limit, with an
// input that fails only sometimes.
func isSameFailure(original, smaller engine.Result, limit time.Duration) bool {
	if smaller.Verdict != original.Verdict {
		return false
	}
	if smaller.Verdict == problem.TimeLimit {
		return smaller.Time >= min(original.Time, limit*3/2)*9/10
	}
	return true
}
