package stress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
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
	if options.TriesCases {
		result, err := shrinkFailedCase(ctx, prepared, p, options)
		if result != nil || err != nil {
			return result, err
		}
	}

	submission := prepared.NewSubmission(p)
	s := &failureSearch{rounds: shared, confirmer: newTLEConfirmer(submission)}
	s.slowdowns.slowest = submission.Limits.Time / 20
	err = s.run(ctx, s)
	err = s.judgeUnconfirmed(ctx, err)
	if err == nil {
		err = s.requireSoundReference(ctx)
	}
	cancelledAfterFailure := ctx.Err() != nil && s.failing != nil
	if err != nil && !cancelledAfterFailure {
		return nil, err
	}
	result := &s.result
	result.Reference = s.answerer.Tally()
	result.beforeShrinking = result.Reference
	if s.failing == nil {
		return result, nil
	}
	result.MayBeInvalid = prepared.Problem.MayMakeInvalidInputs()
	if options.SkipsShrinking {
		result.Example = s.failing
		return result, ctx.Err()
	}

	err = s.shrink(ctx)
	return result, cmp.Or(err, ctx.Err())
}

// shrink shrinks the failing input into the result.
func (s *failureSearch) shrink(ctx context.Context) error {
	options := s.options.forShrinking()
	answerer := s.answerer
	if !s.prepared.Problem.CanShrink() && !options.KeepsGeneratorInput {
		answerer = cmp.Or(s.inferredAnswerer(ctx, time.Now().Add(options.Duration/4)), answerer)
	}
	result := &s.result
	_, err := shrinkInto(ctx, result, answerer, s.program, s.failing, options)
	keepFailure(result)

	if result.Example == nil || answerer == s.answerer {
		return err
	}
	result.MayBeInvalid = !bytes.Equal(result.Example.Input, s.failing.Input)
	return err
}

// keepFailure makes a failure of an example that the program failed in the search, and passed afterwards. The result may be nil.
func keepFailure(result *Result) {
	if result != nil && result.Example != nil && !result.Found() {
		result.Example.Verdict = problem.WrongAnswer
		result.Example.Message = "it failed on this input once, and passed when run again"
		result.NotMinimalReason = notRepeatable
	}
}

// failureSearch is the state that the rounds of Search share.
type failureSearch struct {
	*rounds
	confirmer *tleConfirmer
	slowdowns slowdownDetector
	// triedSmallest says that the reference has been given all its time for the smallest input.
	triedSmallest atomic.Bool

	// failing is the example of failingRound, the earliest round that has failed. A later round may fail
	// sooner by the clock, but to report that one would make the result depend on the number of jobs.
	failing      *Example
	failingRound int
}

// judgedInput is an input on which the program was judged, with the result.
type judgedInput struct {
	Reply
	judged engine.Result
	// isDropped says that the input seems to be invalid, so that the result does not count.
	isDropped bool
}

func (j judgedInput) failed() bool { return !j.isDropped && j.judged.Verdict.Failed() }

func (s *failureSearch) makeInput(ctx context.Context, round int) ([]byte, error) {
	return s.inputs.At(ctx, round)
}

// tryInput judges the program on the input of a round, and reports whether it fails.
func (s *failureSearch) tryInput(ctx context.Context, round int, input []byte) (failed bool, err error) {
	tried, err := s.try(ctx, input)
	if err != nil {
		return false, err
	}

	// A file that passes but is unusually slow may hold a test that would cause a TLE if it were repeated.
	canSplit := s.inputs.format != nil && tried.size.tests > 1
	if canSplit && !tried.isDropped && !tried.failed() && s.slowdowns.isNewSlowest(tried.judged.Time) {
		filled, err := s.tryFilled(ctx, tried)
		if err != nil {
			return false, err
		}
		if filled.failed() {
			filled.size.tests = tried.size.tests // The repeated tests are no new ones.
			tried = filled
		}
	}

	s.record(round, tried)
	if tried.failed() || tried.Answer != nil {
		return tried.failed(), nil
	}
	return s.followUnanswered(ctx, round, tried.Reply)
}

// tryFilled tries a file full of the slowest test of an input. It returns the zero value if no such file is valid.
func (s *failureSearch) tryFilled(ctx context.Context, slow judgedInput) (judgedInput, error) {
	filled, err := s.inputs.fillWithSlowestTest(ctx, s.timer, slow.Input, slow.judged.Time)
	if err != nil || filled == nil {
		return judgedInput{}, err
	}
	return s.try(ctx, filled)
}

// try asks the reference about an input, and judges the program on it.
func (s *failureSearch) try(ctx context.Context, input []byte) (judgedInput, error) {
	reply, err := s.answerer.Ask(ctx, input)
	if err != nil {
		return judgedInput{}, err
	}
	return s.judge(ctx, reply)
}

// judge judges the program on an input. The confirmer's extra run is needed only if a deadline can cut a run short.
func (s *failureSearch) judge(ctx context.Context, reply Reply) (judgedInput, error) {
	if reply.Failure != nil {
		// The program need not be run if no failure of it would count.
		seemsInvalid, err := s.answerer.referenceSuggestsInvalid(ctx, &reply, s.program)
		if seemsInvalid || err != nil {
			return judgedInput{Reply: reply, isDropped: true}, err
		}
	}
	judge := s.confirmer.judge
	if !s.options.isStrict() {
		judge = s.confirmer.full
	}
	judged, err := judge(ctx, reply)
	if !s.confirmer.willConfirm(reply) {
		s.noteIfCutShort(err)
	}
	if err != nil {
		return judgedInput{}, err
	}
	tried, err := s.newJudgedInput(ctx, reply, judged)
	if err != nil {
		s.confirmer.unconfirmed.CompareAndSwap(nil, &reply)
	}
	return tried, err
}

// newJudgedInput pairs an input with its result, and finds out whether a failure counts.
func (s *failureSearch) newJudgedInput(ctx context.Context, reply Reply, judged engine.Result) (tried judgedInput, err error) {
	tried = judgedInput{Reply: reply, judged: judged}
	if judged.Verdict.Failed() {
		tried.isDropped, err = s.answerer.IsFalseAlarm(ctx, reply, s.program)
	}
	return tried, err
}

// judgeUnconfirmed finishes judging an input on which the program seemed to fail when the time ran out, if the
// rounds have found nothing else. It takes their error, and returns that of the whole search.
func (s *failureSearch) judgeUnconfirmed(ctx context.Context, roundsErr error) error {
	reply := s.confirmer.unconfirmed.Load()
	ranOutOfTime := roundsErr == nil || errors.Is(roundsErr, ErrNothingTried)
	if reply == nil || s.failing != nil || !ranOutOfTime {
		return roundsErr
	}
	judged, err := s.confirmer.full(ctx, *reply)
	if err != nil {
		return err
	}
	tried, err := s.newJudgedInput(ctx, *reply, judged)
	if err != nil {
		return err
	}
	s.result.Unjudged--
	s.record(0, tried)
	return nil
}

// requireSoundReference returns a fault if the outcome of the rounds cannot be trusted, because the reference is wrong on a
// case or has answered nothing. That the program crashes or goes over a limit does not depend on the reference.
func (s *failureSearch) requireSoundReference(ctx context.Context) error {
	var deadline time.Time
	switch {
	case s.failing == nil && s.answerer.usesReference() && s.result.Files == s.result.Unchecked:
		return s.nothingAnsweredError()
	case !s.options.ChecksReference:
		return nil
	case s.failing == nil:
		deadline = time.Now().Add(graceAfterCancel)
	case s.failing.Verdict != problem.WrongAnswer:
		return nil
	}
	_, err := interrupt.RunUntil(ctx, deadline, func(ctx context.Context) error { return s.answerer.checkAgainstCases(ctx) })
	return err
}

// record counts a file that was tried, and keeps its input if its round is the earliest to fail.
func (s *failureSearch) record(round int, tried judgedInput) {
	if tried.isDropped {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.result.Files++
	s.result.Tests += tried.size.tests
	if tried.Answer == nil {
		s.result.Unchecked++
	}
	s.prepared.Engine.Emit(engine.Searched{Tests: s.result.Tests})
	if tried.failed() && (s.failing == nil || round < s.failingRound) {
		s.failing = newExample(tried.Reply, tried.judged)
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
