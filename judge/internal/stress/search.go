package stress

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Search judges a program on generated inputs until it fails or the time is up, and shrinks the input that it
// fails on. A seed finds the same input with any number of jobs.
func Search(ctx context.Context, prepared *engine.Prepared, p *program.Program, options Options) (*Result, error) {
	if err := RequireReference(prepared.Problem); err != nil {
		return nil, err
	}
	shared, err := newRounds(prepared, p, options)
	if err != nil {
		return nil, err
	}
	submission := prepared.NewSubmission(p)
	s := &failureSearch{rounds: shared, confirmer: newTLEConfirmer(submission)}
	s.slowdowns.slowest = submission.Limits.Time / 20
	err = s.run(ctx, s)
	err = s.judgeUnconfirmed(ctx, err)
	cancelledAfterFailure := ctx.Err() != nil && s.failing != nil
	if err != nil && !cancelledAfterFailure {
		return nil, err
	}
	result := &s.result
	if s.failing == nil {
		return result, nil
	}
	if options.SkipsShrinking {
		result.Example = s.failing
		return result, ctx.Err()
	}

	shrinking := Options{Duration: max(options.Duration, MinShrinkTime)}
	if options.isStrict() {
		shrinking.Started = time.Now()
	}
	_, err = shrinkInto(ctx, result, prepared, p, s.failing, shrinking)
	if result.Example != nil && !result.Found() {
		result.Example.Verdict = problem.WrongAnswer
		result.Example.Message = "it failed on this input once, and passed when run again"
		result.NotMinimalReason = notRepeatable
	}
	return result, cmp.Or(err, ctx.Err())
}

// failureSearch is the state that the rounds of Search share.
type failureSearch struct {
	*rounds
	confirmer *tleConfirmer
	slowdowns slowdownDetector

	// failing is the example of failingRound, the earliest round that has failed. A later round may fail
	// sooner by the clock, but to report that one would make the result depend on the number of jobs.
	failing      *Example
	failingRound int
}

func (s *failureSearch) makeInput(ctx context.Context, round int) ([]byte, error) {
	return s.inputs.At(ctx, round)
}

// tryInput judges the program on the input of a round, and reports whether it fails.
func (s *failureSearch) tryInput(ctx context.Context, round int, input []byte) (failed bool, err error) {
	judged, err := s.judge(ctx, input)
	if err != nil {
		return false, err
	}
	tests := countTests(ctx, s.prepared.Problem.Format, input)

	// A file that passes but is unusually slow may hold a test that would cause a TLE if it were repeated.
	canSplit := s.inputs.format != nil && tests > 1
	if canSplit && !judged.Verdict.Failed() && s.slowdowns.isNewSlowest(judged.Time) {
		filled, err := s.inputs.fillWithSlowestTest(ctx, s.timer, input, judged.Time)
		if err != nil {
			return false, err
		}
		if filled != nil {
			input = filled
			judged, err = s.judge(ctx, input)
			if err != nil {
				return false, err
			}
		}
	}

	s.record(round, input, tests, judged)
	return judged.Verdict.Failed(), nil
}

// judge judges the program on an input. The confirmer's extra run is needed only if a deadline can cut a run short.
func (s *failureSearch) judge(ctx context.Context, input []byte) (engine.Result, error) {
	if !s.options.isStrict() {
		return s.confirmer.full(ctx, input)
	}
	return s.confirmer.judge(ctx, input)
}

// judgeUnconfirmed finishes judging an input on which the program was over the limit when the time ran out, if the
// rounds have found nothing else. It takes their error, and returns that of the whole search.
func (s *failureSearch) judgeUnconfirmed(ctx context.Context, roundsErr error) error {
	input := s.confirmer.unconfirmed.Load()
	ranOutOfTime := roundsErr == nil || errors.Is(roundsErr, ErrNothingTried)
	if input == nil || s.failing != nil || !ranOutOfTime {
		return roundsErr
	}
	judged, err := s.confirmer.full(ctx, *input)
	if err != nil {
		return err
	}
	s.result.Unjudged--
	s.record(0, *input, countTests(ctx, s.prepared.Problem.Format, *input), judged)
	return nil
}

// record counts a round that has ended, and keeps its input if it is the earliest to fail.
func (s *failureSearch) record(round int, input []byte, tests int, judged engine.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.result.Files++
	s.result.Tests += tests
	s.prepared.Engine.Emit(engine.Searched{Tests: s.result.Tests})
	if judged.Verdict.Failed() && (s.failing == nil || round < s.failingRound) {
		s.failing = newExample(input, judged)
		s.failingRound = round
	}
}

// slowdownDetector picks out the runs that are much slower than those before them. It is safe for concurrent use.
type slowdownDetector struct {
	mu sync.Mutex
	// slowest is the time of the last run that was picked out. It starts above zero, to pass over quick runs.
	slowest time.Duration
}

// isNewSlowest reports whether a run took at least half as long again as the slowest, and remembers it if so.
func (d *slowdownDetector) isNewSlowest(took time.Duration) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if took < d.slowest*3/2 {
		return false
	}
	d.slowest = took
	return true
}
