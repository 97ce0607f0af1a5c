package stress

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// This file finds the case that shrinking starts from, and gets its answer.

// startingPoint is a case that shrinking starts from.
type startingPoint struct {
	given problem.Case
	// casesTried counts this case and those that the program passed before it.
	casesTried int
	// stored has the case's input, and its answer if that is stored.
	stored Reply
	// judged has no verdict if the program has not been run on the case.
	judged engine.Result
	// prepared gives the smaller inputs the arguments and the files of the case.
	prepared *engine.Prepared
}

func findStartingPoint(ctx context.Context, prepared *engine.Prepared, p *program.Program, cases []problem.Case) (*startingPoint, error) {
	cases, err := prepared.Inputs().GenerateCases(ctx, cases)
	if err != nil {
		return nil, err
	}
	// The last case is chosen whatever its verdict, so it need not be run.
	last := len(cases) - 1
	index, judged, err := firstFailedCase(ctx, prepared, p, cases[:last])
	if err != nil {
		return nil, err
	}
	if index < 0 {
		index = last
	}
	chosen := cases[index]
	start, err := newStartingPoint(ctx, prepared, chosen, judged)
	if err != nil {
		return nil, err
	}
	start.casesTried = index + 1
	alike := start.prepared.Problem.CaseFor(chosen.Input)
	alike.HasNoInput = chosen.HasNoInput
	rejection, err := start.prepared.Inputs().Validate(ctx, alike, nil)
	if rejection != nil {
		located := chosen.Locate(*rejection)
		return nil, diag.Errorf(located.Pos, "%s", located.Message).WithHint("only a valid input can be shrunk")
	}
	return start, err
}

func newStartingPoint(ctx context.Context, prepared *engine.Prepared, c problem.Case, judged engine.Result) (_ *startingPoint, err error) {
	start := &startingPoint{given: c, casesTried: 1, judged: judged}
	likeCase := prepared.Problem.With(problem.Overrides{Defaults: &c.Settings})
	start.prepared, err = prepared.Engine.Prepare(ctx, likeCase, engine.PrepareOptions{})
	if err != nil {
		return nil, err
	}
	start.stored.Input, err = c.Input.WithContext(ctx).ReadAll()
	if err != nil || c.Answer == nil {
		return start, err
	}
	start.stored.Settings = &c.Settings
	answer, err := c.Answer.WithContext(ctx).ReadAll()
	start.stored.Answer = append([]byte{}, answer...)
	return start, err
}

// firstFailedCase returns the index and the result of the first case that a program fails, or else -1.
func firstFailedCase(
	ctx context.Context, prepared *engine.Prepared, p *program.Program, cases []problem.Case,
) (int, engine.Result, error) {
	prepared = prepared.WithCases(cases)
	results, err := prepared.RunCases(ctx, prepared.NewSubmission(p), engine.RunOptions{FailFast: true})
	failed := slices.IndexFunc(results, func(r engine.Result) bool { return r.Verdict.Failed() })
	if failed < 0 {
		return -1, engine.Result{}, err
	}
	return failed, results[failed], err
}

// shrink shrinks the case, for the duration of the options.
func (start *startingPoint) shrink(ctx context.Context, p *program.Program, options Options, answerer *Answerer) (*Result, error) {
	original := newExample(start.stored, start.judged)
	err := options.beforeSearch(ctx, "the program and the reference had finished on the input", func(ctx context.Context) error {
		if options.ChecksReference {
			if err := answerer.checkAgainstCases(ctx, start.given); err != nil {
				return err
			}
		}
		return start.answer(ctx, original, p, answerer)
	})
	if err != nil {
		return nil, err
	}
	result := &Result{Seed: options.Seed, Tests: start.casesTried, Settings: &start.prepared.Problem.Defaults}
	if slices.ContainsFunc(start.prepared.Problem.Cases, func(c problem.Case) bool { return c.Name == start.given.Name }) {
		result.FailedCase = start.given.Name
	}
	tried, err := shrinkInto(ctx, result, answerer, p, original, options)
	result.Tests += tried
	result.OriginalSize = len(start.stored.Input)
	isChanged := result.Example != nil && !bytes.Equal(result.Example.Input, start.stored.Input)
	result.MayBeInvalid = isChanged && start.prepared.Problem.MayMakeInvalidInputs()
	return result, cmp.Or(err, ctx.Err())
}

// answer completes the example of the case, in the first of these ways that works:
//  1. It takes the reference's answer, as the smaller inputs will, if that comes in a short time.
//  2. It keeps the stored answer.
//  3. It does without an answer, if the program crashes or goes over a limit.
//  4. It replaces the example by a part of the input that the reference can answer and the program gets wrong.
//  5. It gives the reference all its time.
func (start *startingPoint) answer(ctx context.Context, original *Example, p *program.Program, answerer *Answerer) error {
	reply, err := answerer.Ask(ctx, original.Input)
	if err != nil {
		return err
	}
	if reply.Answer == nil && start.stored.Answer != nil {
		return nil
	}
	original.setAnswer(reply)
	if reply.Answer != nil {
		return nil
	}
	original.Result, err = judgeReply(ctx, start.prepared.NewSubmission(p), reply)
	if err != nil || original.Verdict.Failed() {
		return err
	}
	part, err := wrongOnPart(ctx, answerer, p, original.Input)
	if part != nil {
		*original = *part
	}
	if part != nil || err != nil {
		return err
	}
	reply, err = answerer.askWithFullLimit(ctx, original.Input)
	if reply.Failure != nil {
		reply.Failure.Hint = `without its answer, nothing shows that the program fails; "gavel stress" tries inputs that the reference can answer`
		return reply.Failure
	}
	original.setAnswer(reply)
	return err
}

// wrongOnPart takes a few steps of shrinking from an input that has no answer. It returns the example of the first smaller
// input that the reference can answer and the program gets wrong, or nil.
func wrongOnPart(ctx context.Context, answerer *Answerer, p *program.Program, input []byte) (found *Example, err error) {
	const steps = 12
	shrinker := NewShrinker(answerer, p, engine.Result{Verdict: problem.WrongAnswer})
	shrinker.StepsLeft = steps
	shrinker.onSmaller = func(reply Reply, judged engine.Result) {
		found = newExample(reply, judged)
		shrinker.StepsLeft = 0
	}
	_, err = shrinker.Shrink(ctx, input)
	return found, err
}
