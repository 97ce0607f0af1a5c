package stress

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// SearchSlow searches for the valid input on which a program takes longest. It keeps the slowest few inputs, and
// tries mutations of them between new random inputs. It stops early if the program crashes or runs out of time.
func SearchSlow(ctx context.Context, prepared *engine.Prepared, p *program.Program, options Options) (*Result, error) {
	shared, err := newRounds(prepared, p, options)
	if err != nil {
		return nil, err
	}
	s := &slowSearch{rounds: shared}
	err = s.run(ctx, s)
	cancelledAfterRun := ctx.Err() != nil && len(s.slowest) > 0
	if err != nil && !cancelledAfterRun {
		return nil, err
	}
	graceful, cancel := interrupt.WithGrace(ctx, graceAfterCancel)
	defer cancel()
	s.result.Example, err = s.describeSlowest(graceful)
	if err != nil {
		return nil, err
	}
	s.result.Reference = s.answerer.Tally()
	s.result.MayBeInvalid = prepared.Problem.MayMakeInvalidInputs()
	return &s.result, ctx.Err()
}

// describeSlowest returns the example of the slowest input that does not seem to be invalid.
func (s *slowSearch) describeSlowest(ctx context.Context) (*Example, error) {
	for _, slow := range s.slowest {
		var reply Reply
		ask := func(ctx context.Context, input []byte) (_ Reply, err error) {
			reply, err = s.options.askForExample(s.answerer)(ctx, input)
			return reply, err
		}
		example := newExample(Reply{Input: slow.filled}, slow.result)
		err := example.describe(ctx, s.prepared.NewSubmission(s.program), ask, s.options.deadlines().programs)
		if err != nil {
			return nil, err
		}
		// A failure in the rounds has been checked already.
		isInDoubt := !slow.failed && (reply.Crashed() || example.Verdict == problem.WrongAnswer)
		if !isInDoubt || ctx.Err() != nil {
			return example, nil
		}
		if s.options.ChecksReference && example.Verdict == problem.WrongAnswer {
			if err := s.answerer.checkAgainstCases(ctx); err != nil {
				return nil, err
			}
		}
		isFalseAlarm, err := s.answerer.IsFalseAlarm(ctx, reply, s.program)
		if err != nil || !isFalseAlarm {
			return example, err
		}
	}
	return nil, &engine.Fault{
		Message: "the reference or an accepted solution fails on each of the slowest inputs, which seem to be invalid",
		Hint:    `declare the format under "input:" in the spec, or name a program with --generator`,
	}
}

// slowSearch is the state that the rounds of SearchSlow share.
type slowSearch struct {
	*rounds
	slowest ranking
}

// tryInput times the program on the input of a round, and reports whether it clearly fails.
func (s *slowSearch) tryInput(ctx context.Context, _ int, input []byte) (failed bool, err error) {
	filled, err := s.inputs.fill(ctx, input)
	if err != nil {
		return false, err
	}
	judged, err := judgeReply(ctx, s.timer, Reply{Input: filled})
	s.noteIfCutShort(err)
	if err != nil {
		return false, err
	}
	failed = clearlyFailed(judged.Verdict, judged.Stopped)
	if failed {
		isFalseAlarm, err := s.answerer.IsFalseAlarm(ctx, Reply{Input: filled}, s.program)
		if isFalseAlarm || err != nil {
			return false, err
		}
	}
	tests := max(len(splitTests(ctx, s.prepared.Problem.Format, input)), 1)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.result.Files++
	s.result.Tests += tests
	s.slowest.add(timedInput{input: input, filled: filled, time: judged.Time, result: judged, failed: failed})
	s.prepared.Engine.Emit(engine.Searched{Tests: s.result.Tests, Slowest: s.slowest[0].time})
	return failed, nil
}

// makeInput returns the input of a round, or nil if the validators reject it. Every fourth round goes to a
// generator. Of the others, the first few and then every third are random, and the rest mutate a slow input.
func (s *slowSearch) makeInput(ctx context.Context, round int) ([]byte, error) {
	in := s.inputs
	seed := roundSeed(s.options.Seed, round)
	if in.corpus != nil {
		return in.At(ctx, round)
	}
	if in.format == nil || (len(in.generators) > 0 && round%4 == 0) {
		return in.fromGenerator(ctx, round/4%len(in.generators), seed)
	}

	s.mu.Lock()
	input := s.slowest.pick(seed)
	s.mu.Unlock()

	const randomRounds = 30
	canMutate := input != nil && len(in.pins) == 0 // A mutation would not keep to the pins.
	if !canMutate || round < randomRounds || round%3 == 0 {
		return in.fromFormat(ctx, generate.Options{Seed: seed, Pins: in.pins, Tests: 1})
	}
	mutations := 1 + seed%3
	for i := range mutations {
		mutated, err := generate.Mutate(ctx, in.format, input, 4*seed+i)
		if err != nil {
			return nil, err
		}
		input = mutated
	}
	return in.ifValid(ctx, input)
}
