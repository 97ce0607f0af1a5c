package stress

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// This file has what a search does about an input that the reference has not answered.

// followUnanswered makes up for an input that the reference has not answered. It gets an answer to the input or to a smaller
// one if it can, and reports whether the program then fails.
func (s *failureSearch) followUnanswered(ctx context.Context, round int, unanswered Reply) (failed bool, err error) {
	if unanswered.Crashed() && s.isTooSmallToCrashOn(round, unanswered.size) {
		return false, unanswered.Failure
	}
	if s.inputs.mayBeHuge(round) && !unanswered.Crashed() {
		failed, err := s.tryMoreHuge(ctx, round)
		if failed || err != nil {
			return failed, err
		}
	}
	reply, err := s.answerSubstitute(ctx, unanswered.Input)
	if err != nil {
		return false, err
	}
	if reply.Answer == nil {
		return false, s.errorIfOnlyCrashes()
	}
	tried, err := s.judge(ctx, reply)
	if err != nil {
		return false, err
	}
	s.record(round, tried)
	return tried.failed(), nil
}

// answerSubstitute looks for an answer in place of the one that an input did not get. If the reference has answered nothing
// yet, it may only be slow to start, so it is timed on one of the smallest inputs and then asked again.
func (s *failureSearch) answerSubstitute(ctx context.Context, input []byte) (Reply, error) {
	if s.answerer.Tally().Answered > 0 || s.triedSmallest.Swap(true) {
		return s.answerFirstTests(ctx, input)
	}
	smallest, err := s.answerSmallest(ctx)
	if err != nil || smallest.Answer == nil {
		return smallest, err
	}
	again, err := s.answerer.Ask(ctx, input)
	if again.Answer == nil {
		return smallest, err
	}
	return again, err
}

// isTooSmallToCrashOn reports whether the input of a round is known to be valid, and any reference must be fit for its size.
func (s *failureSearch) isTooSmallToCrashOn(round int, size inputSize) bool {
	const shortTest = 64
	if s.prepared.Problem.GuessesInputs() {
		return false
	}
	isEarlyAndSmall := s.inputs.hasSmallScale(round) && size.longestTest <= shortTest && !s.answerer.hasGreaterNumber(size)
	return size.isTiny() || isEarlyAndSmall
}

// tryMoreHuge reports whether the program fails on one of a few more large inputs. They make up for the rounds that a
// slow reference leaves no time for.
func (s *failureSearch) tryMoreHuge(ctx context.Context, round int) (failed bool, err error) {
	const inputs = 3
	for i := range inputs {
		input, err := s.inputs.extraHugeInput(ctx, round, i)
		if err != nil || input == nil {
			return false, err
		}
		tried, err := s.judge(ctx, s.answerer.newReply(ctx, input))
		if err != nil {
			return false, err
		}
		s.record(round, tried)
		if tried.failed() {
			return true, nil
		}
	}
	return false, nil
}

// answerSmallest gives the reference all its time for one of the smallest inputs, which shows how long it needs for any.
// To fail on that is a fault if the input is from a declared format and no pin makes it large.
func (s *failureSearch) answerSmallest(ctx context.Context) (Reply, error) {
	smallest, err := s.inputs.smallest(ctx)
	if err != nil || smallest == nil {
		return Reply{}, err
	}
	reply, err := s.answerer.askWithFullLimit(ctx, smallest)
	if reply.Failure != nil && s.inputs.hasDeclaredFormat() && len(s.options.Pins) == 0 {
		reply.Failure.Hint = "the input below is one of the smallest that the format allows"
		return reply, reply.Failure
	}
	return reply, err
}

// answerFirstTests asks about ever fewer of the tests of an input, until the reference answers. It leaves out the tests
// that are too large by themselves. If the reference never answers, the reply has no answer.
func (s *failureSearch) answerFirstTests(ctx context.Context, input []byte) (Reply, error) {
	const step = 8
	all := splitTests(ctx, s.inputs.format, input)
	tests := lists.Filter(all, s.answerer.mayAnswer)
	for most := len(all); most > 1 && len(tests) > 0; most = len(tests) {
		tests = tests[:min(max(most/step, 1), len(tests))]
		file, err := s.inputs.joinIfValid(ctx, tests)
		if err != nil || file == nil {
			return Reply{}, err
		}
		reply, err := s.answerer.Ask(ctx, file)
		if err != nil || reply.Answer != nil {
			return reply, err
		}
	}
	return Reply{}, nil
}

// errorIfOnlyCrashes returns an error once the reference has crashed so often that no answer is to be expected.
func (s *failureSearch) errorIfOnlyCrashes() error {
	const mostCrashes = 200
	tally := s.answerer.Tally()
	if tally.Answered == 0 && tally.Crashed >= mostCrashes {
		return s.nothingAnsweredError()
	}
	return nil
}
