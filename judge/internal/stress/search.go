package stress

import (
	"context"
	"math"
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
	inputs, err := NewInputs(prepared, options)
	if err != nil {
		return nil, err
	}
	s := &failureSearch{
		inputs:     inputs,
		options:    options,
		submission: prepared.NewSubmission(p),
		timer:      newTimer(prepared, p),
		result:     Result{Seed: options.Seed},
	}
	s.slowdowns.slowest = s.submission.Limits.Time / 20

	result := &s.result
	result.Elapsed, err = runRounds(ctx, prepared, options, s.tryRound)
	switch {
	case err != nil:
		return nil, err
	case result.Files == 0:
		return nil, inputs.noValidInputError()
	case s.failingInput == nil:
		return result, nil
	}

	options.Duration = max(options.Duration, MinShrinkTime)
	if _, err := shrinkInto(ctx, result, prepared, p, s.failingInput, options); err != nil {
		return nil, err
	}
	if !result.Found() {
		result.Example.Verdict = problem.WrongAnswer
		result.Example.Message = "it failed on this input once, and passed when run again"
		result.NotMinimalReason = notRepeatable
	}
	return result, nil
}

// roundFunc tries the input of one round, and reports whether the search should stop there.
type roundFunc func(ctx context.Context, round int) (stop bool, err error)

// runRounds runs rounds in parallel until one stops the search or the time is up, and returns how long that took.
// It first builds the problem's own programs, so that building them does not use up the time.
func runRounds(ctx context.Context, prepared *engine.Prepared, options Options, try roundFunc) (time.Duration, error) {
	if _, err := prepared.Builder.BuildOwn(ctx); err != nil {
		return 0, err
	}
	for _, generator := range options.Generators {
		if _, err := prepared.Builder.Own(ctx, problem.GeneratorRole, generator.Source); err != nil {
			return 0, err
		}
	}
	start := time.Now()
	_, err := prepared.Engine.Each(ctx, math.MaxInt, func(ctx context.Context, round int) (bool, error) {
		// The deadline does not cancel a run that has begun, because that run could be the one that is too slow.
		if round > 0 && time.Since(start) > options.Duration {
			return true, nil
		}
		return try(ctx, round)
	})
	return time.Since(start), err
}

// failureSearch is the state that the rounds of Search share.
type failureSearch struct {
	inputs     *Inputs
	options    Options
	submission *engine.Submission
	timer      *engine.Submission
	slowdowns  slowdownDetector

	mu     sync.Mutex
	result Result
	// failingInput is the input of failingRound, the earliest round that has failed. A later round may fail
	// sooner by the clock, but to report that one would make the result depend on the number of jobs.
	failingInput []byte
	failingRound int
}

// tryRound judges the program on the input of a round, and reports whether it fails.
func (s *failureSearch) tryRound(ctx context.Context, round int) (failed bool, err error) {
	input, err := s.inputs.At(ctx, round)
	if err != nil || input == nil {
		return false, err
	}
	judged, err := judgeInput(ctx, s.submission, input)
	if err != nil {
		return false, err
	}
	tests := countTests(s.inputs.prepared.Problem.Format, input)

	// A file that passes but is unusually slow may hold a test that would cause a TLE if it were repeated.
	canSplit := s.inputs.format != nil && tests > 1
	if canSplit && !judged.Verdict.Failed() && s.slowdowns.isNewSlowest(judged.Time) {
		filled, err := s.inputs.fillWithSlowestTest(ctx, s.timer, input, judged.Time)
		if err != nil {
			return false, err
		}
		if filled != nil {
			input = filled
			judged, err = judgeInput(ctx, s.submission, input)
			if err != nil {
				return false, err
			}
		}
	}

	failed = judged.Verdict.Failed()
	s.record(round, input, tests, failed)
	return failed, nil
}

// record counts a round that has ended, and keeps its input if it is the earliest to fail.
func (s *failureSearch) record(round int, input []byte, tests int, failed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.result.Files++
	s.result.Tests += tests
	s.inputs.prepared.Engine.Emit(engine.Searched{Tests: s.result.Tests})
	if failed && (s.failingInput == nil || round < s.failingRound) {
		s.failingInput = input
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
