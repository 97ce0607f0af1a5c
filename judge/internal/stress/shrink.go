package stress

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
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
	cases, err := prepared.Inputs().GenerateCases(ctx, cases)
	if err != nil {
		return nil, err
	}
	index, err := firstFailedCase(ctx, prepared, p, cases)
	if err != nil {
		return nil, err
	}
	chosen := cases[index]
	// The smaller inputs get the arguments and the files of the case that they come from.
	likeChosen := prepared.Problem.With(problem.Overrides{Defaults: &chosen.Settings})
	prepared, err = prepared.Engine.Prepare(ctx, likeChosen, engine.PrepareOptions{})
	if err != nil {
		return nil, err
	}
	rejection, err := prepared.Inputs().Validate(ctx, prepared.Problem.CaseFor(chosen.Input), nil)
	if err != nil {
		return nil, err
	}
	if rejection != nil {
		located := chosen.Locate(*rejection)
		return nil, diag.Errorf(located.Pos, "%s", located.Message).WithHint("only a valid input can be shrunk")
	}

	input, err := chosen.Input.ReadAll()
	if err != nil {
		return nil, err
	}
	result := &Result{Tests: index + 1}
	tried, err := shrinkInto(ctx, result, prepared, p, input, options.Duration)
	if err != nil {
		return nil, err
	}
	result.Tests += tried
	return result, nil
}

// firstFailedCase returns the index of the first case that a program fails, or of the last case if it fails none.
func firstFailedCase(ctx context.Context, prepared *engine.Prepared, p *program.Program, cases []problem.Case) (int, error) {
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
		return last, err
	}
	return failed, err
}

// notRepeatable is the reason given when a program fails on an input in one run and not in another.
const notRepeatable = "the program does not behave the same on every run"

// shrinkInto shrinks an input for at most the given time, and makes it the example of a result. If the program
// passes the input, that is the example as it is. It returns how many smaller inputs were tried.
func shrinkInto(
	ctx context.Context, r *Result, prepared *engine.Prepared, p *program.Program, input []byte, limit time.Duration,
) (int, error) {
	start := time.Now()
	defer func() { r.ShrinkTime = time.Since(start) }()

	original, err := newExample(ctx, prepared, p, input)
	if err != nil {
		return 0, err
	}
	r.Example = original
	r.OriginalSize = len(input)
	if !original.Verdict.Failed() {
		return 0, nil
	}
	if !prepared.Problem.CanValidate() {
		r.NotMinimalReason = "the problem has no format or validator to tell which smaller inputs are valid"
		return 0, nil
	}

	shrinker := NewShrinker(prepared, p, original.Result)
	shrinker.onSmaller = func(size int) {
		prepared.Engine.Emit(engine.Searched{Tests: r.Tests + int(shrinker.tried.Load()), Size: size})
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	smallest, err := shrinker.Shrink(limited, input)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		r.NotMinimalReason = "shrinking was stopped after " + units.Duration(limit)
	} else if err != nil {
		return 0, err
	}

	shrunk, err := newExample(ctx, prepared, p, smallest)
	if err != nil {
		return 0, err
	}
	if shrunk.Verdict == original.Verdict {
		r.Example = shrunk
	} else {
		r.NotMinimalReason = notRepeatable
	}
	return int(shrinker.tried.Load()), nil
}
