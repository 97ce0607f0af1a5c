package stress

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Shrink takes the first of some cases that a program fails, and reduces its input to one that is locally
// minimal, is still valid, and fails with the same verdict. If the program passes them all, the result's example
// is the last case. The problem must have a reference.
func Shrink(
	ctx context.Context, prepared *engine.Prepared, p *program.Program, cases []problem.Case, options Options,
) (*Result, error) {
	var start startingPoint
	err := options.beforeSearch(ctx, "there was a valid input to start from", func(ctx context.Context) (err error) {
		start, err = findStartingPoint(ctx, prepared, p, cases)
		return err
	})
	if err != nil {
		return nil, err
	}
	result := &Result{Tests: start.index + 1, Settings: &start.prepared.Problem.Defaults}
	tried, err := shrinkInto(ctx, result, start.prepared, p, newExample(start.input, start.judged), options)
	result.Tests += tried
	return result, cmp.Or(err, ctx.Err())
}

// startingPoint is the case that Shrink starts from.
type startingPoint struct {
	index int
	input []byte
	// judged has no verdict if the program has not been run on the case.
	judged engine.Result
	// prepared gives the smaller inputs the arguments and the files of the case.
	prepared *engine.Prepared
}

func findStartingPoint(
	ctx context.Context, prepared *engine.Prepared, p *program.Program, cases []problem.Case,
) (start startingPoint, err error) {
	cases, err = prepared.Inputs().GenerateCases(ctx, cases)
	if err != nil {
		return start, err
	}
	start.index, start.judged, err = firstFailedCase(ctx, prepared, p, cases)
	if err != nil {
		return start, err
	}
	chosen := cases[start.index]
	likeChosen := prepared.Problem.With(problem.Overrides{Defaults: &chosen.Settings})
	start.prepared, err = prepared.Engine.Prepare(ctx, likeChosen, engine.PrepareOptions{})
	if err != nil {
		return start, err
	}
	rejection, err := start.prepared.Inputs().Validate(ctx, start.prepared.Problem.CaseFor(chosen.Input), nil)
	if err != nil {
		return start, err
	}
	if rejection != nil {
		located := chosen.Locate(*rejection)
		return start, diag.Errorf(located.Pos, "%s", located.Message).WithHint("only a valid input can be shrunk")
	}
	start.input, err = chosen.Input.WithContext(ctx).ReadAll()
	return start, err
}

// firstFailedCase returns the index and the result of the first case that a program fails. If it fails none before
// the last case, it returns the index of that one, and no result.
func firstFailedCase(
	ctx context.Context, prepared *engine.Prepared, p *program.Program, cases []problem.Case,
) (int, engine.Result, error) {
	last := len(cases) - 1
	// The last case is chosen whatever its verdict, so it need not be run.
	earlier := slices.Clone(cases[:last])
	for i := range earlier {
		earlier[i].Answer = nil // The reference gives the answers, as it will for the smaller inputs.
	}
	prepared = prepared.WithCases(earlier)
	results, err := prepared.RunCases(ctx, prepared.NewSubmission(p), engine.RunOptions{FailFast: true})
	failed := slices.IndexFunc(results, func(r engine.Result) bool { return r.Verdict.Failed() })
	if failed < 0 {
		return last, engine.Result{}, err
	}
	return failed, results[failed], err
}

// notRepeatable is the reason given when a program fails on an input in one run and not in another.
const notRepeatable = "the program does not behave the same on every run"

// shrinkingFailed is the reason given when an error ends the shrinking.
const shrinkingFailed = "shrinking ended with an error"

// shrinkInto shrinks an example for the duration of the options, and puts the smallest in a result. If the program
// passes the original, that is the example as it is. It returns how many smaller inputs were tried.
func shrinkInto(
	ctx context.Context, r *Result, prepared *engine.Prepared, p *program.Program, original *Example, options Options,
) (int, error) {
	start := time.Now()
	defer func() { r.ShrinkTime = time.Since(start) }()
	ends := options.deadlines()
	graceful, cancel := interrupt.WithGrace(ctx, graceAfterCancel)
	defer cancel()

	if err := original.describe(graceful, prepared, p, ends.programs); err != nil {
		return 0, err
	}
	if original.Verdict == "" {
		return 0, cmp.Or(ctx.Err(), NothingTriedError("the program and the reference had finished on the input"))
	}
	r.Example = original
	r.OriginalSize = len(original.Input)
	if !original.Verdict.Failed() {
		return 0, nil
	}
	if !prepared.Problem.CanValidate() {
		r.NotMinimalReason = "the problem has no format or validator to tell which smaller inputs are valid"
		return 0, nil
	}

	shrinker := NewShrinker(prepared, p, original.Result)
	shrunk := original
	shrinker.onSmaller = func(input []byte, judged engine.Result) {
		shrunk = newExample(input, judged)
		prepared.Engine.Emit(engine.Searched{Tests: r.Tests + int(shrinker.tried.Load()), Size: len(input)})
	}
	timedOut, err := interrupt.RunUntil(ctx, ends.newWork, func(ctx context.Context) error {
		_, err := shrinker.Shrink(ctx, original.Input)
		return err
	})
	switch {
	case timedOut:
		r.NotMinimalReason = "shrinking was stopped after " + units.Duration(options.Duration)
	case err != nil && ctx.Err() != nil:
		r.NotMinimalReason = "shrinking was interrupted"
	case err != nil:
		r.NotMinimalReason = shrinkingFailed
	}
	tried := int(shrinker.tried.Load())

	again := new(*shrunk) // This is a copy, because shrunk may still be the original, which must not change.
	describeErr := again.describe(graceful, prepared, p, ends.programs)
	if describeErr != nil {
		r.NotMinimalReason = shrinkingFailed
		return tried, cmp.Or(err, describeErr)
	}
	if again.Verdict == original.Verdict {
		r.Example = again
	} else {
		r.NotMinimalReason = notRepeatable
	}
	return tried, err
}
