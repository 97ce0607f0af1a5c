package stress

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
	"github.com/gavel-judge/gavel/judge/internal/format/textchange"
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
	answerer *Answerer
	original engine.Result
	// onSmaller is told of each smaller input that still fails.
	onSmaller func(reply Reply, judged engine.Result)
	tried     atomic.Int64
	// unanswered counts the candidates that were too much for the reference, since the last one that failed.
	unanswered atomic.Int64
	// keptLayout says that no format fits the input, so that only the few changes were tried that seem safe without one.
	keptLayout bool
}

// NewShrinker returns a Shrinker that keeps the verdict of a failed run.
func NewShrinker(answerer *Answerer, p *program.Program, failed engine.Result) *Shrinker {
	submission := answerer.prepared.NewSubmission(p.ForShrinking())
	submission.NoRetry = true
	return &Shrinker{
		StepsLeft:  math.MaxInt,
		Submission: submission,
		prepared:   answerer.prepared,
		answerer:   answerer,
		original:   failed,
		onSmaller:  func(Reply, engine.Result) {},
	}
}

// errOutOfSteps ends the shrinking when no steps are left.
var errOutOfSteps = errors.New("enough steps were taken")

// Shrink returns the smallest failing input that it finds. It returns that input even with an error.
func (s *Shrinker) Shrink(ctx context.Context, input []byte) (smallest []byte, err error) {
	smallest, err = s.shrinkByRules(ctx, input)
	if errors.Is(err, errOutOfSteps) {
		return smallest, nil
	}
	return smallest, err
}

// shrinkByRules chooses how smaller inputs are made. To drop any lines and tokens is safe only if a validator sees the result.
func (s *Shrinker) shrinkByRules(ctx context.Context, input []byte) ([]byte, error) {
	p := s.prepared.Problem
	if p.Format != nil && !p.FormatIsInferred {
		return shrink.Input(ctx, p.Format, input, s.step)
	}
	fits, err := fitsFormat(ctx, p.Format, input)
	if fits {
		input, err = shrink.Input(ctx, p.Format, input, s.step)
	}
	switch {
	case err != nil:
		return input, err
	case p.CanValidate():
		return shrink.Text(ctx, input, s.step) // It may go below the bounds that the cases suggest.
	case fits:
		return input, nil
	}
	s.keptLayout = true
	return shrink.Among(ctx, input, textchange.New(p.Originals).Simpler, s.step)
}

// fitsFormat is false if the format is nil.
func fitsFormat(ctx context.Context, f *format.Format, input []byte) (bool, error) {
	if f == nil {
		return false, nil
	}
	return check.Valid(ctx, f, input)
}

// step returns the index of the first candidate on which the program still fails, or -1 if there is none.
func (s *Shrinker) step(ctx context.Context, candidates [][]byte) (int, error) {
	if s.StepsLeft == 0 {
		return -1, errOutOfSteps
	}
	s.StepsLeft--
	failures := make([]*judgedInput, len(candidates))
	_, err := s.prepared.Engine.Each(ctx, len(candidates), func(ctx context.Context, i int) (_ bool, err error) {
		s.tried.Add(1)
		failures[i], err = s.failureOn(ctx, candidates[i])
		if isCheckerFaultOnGuess(s.prepared.Problem, err) {
			return false, nil
		}
		return failures[i] != nil, err
	})
	first := slices.IndexFunc(failures, func(failure *judgedInput) bool { return failure != nil })
	if first >= 0 {
		s.unanswered.Store(0)
		s.onSmaller(failures[first].Reply, failures[first].judged) // It is of use even if the step was cut short.
	}
	if err != nil {
		return -1, err
	}
	return first, nil
}

// failureOn judges an input. It returns nil unless that is valid, and the program fails on it as it did on the original.
func (s *Shrinker) failureOn(ctx context.Context, input []byte) (*judgedInput, error) {
	rejection, err := s.prepared.Inputs().RunValidators(ctx, s.prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil || rejection != nil {
		return nil, err
	}
	reply, err := s.replyTo(ctx, input)
	if err != nil {
		return nil, err
	}
	if reply.Answer == nil && s.original.Verdict == problem.WrongAnswer {
		return nil, nil
	}
	judged, err := judgeReply(ctx, s.Submission, reply)
	if err != nil || !isSameFailure(s.original, judged, s.Submission.Limits.Time) {
		return nil, err
	}
	isFalseAlarm, err := s.answerer.IsFalseAlarm(ctx, reply, s.Submission.Program)
	if err != nil || isFalseAlarm {
		return nil, err
	}
	return &judgedInput{Reply: reply, judged: judged}, nil
}

// replyTo asks the reference about an input, if the verdict of the original can depend on the answer. An MLE can, since
// it may be a wrong answer that a full heap caused.
func (s *Shrinker) replyTo(ctx context.Context, input []byte) (Reply, error) {
	isWrong := s.original.Verdict == problem.WrongAnswer
	if !isWrong && s.original.Verdict != problem.MemoryLimit {
		return Reply{Input: input}, nil
	}
	reply, err := s.answerer.Ask(ctx, input)
	if reply.Crashed() && reply.size.isTiny() && !s.prepared.Problem.GuessesInputs() {
		return reply, reply.Failure
	}
	if err == nil && isWrong && reply.Answer == nil && !reply.Crashed() {
		s.unanswered.Add(1)
	}
	return reply, err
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
