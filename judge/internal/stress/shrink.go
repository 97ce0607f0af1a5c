package stress

import (
	"context"
	"errors"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Shrink takes the first of some cases that a program fails, and reduces its input to one that is locally
// minimal, is still valid, and fails with the same verdict. If the program passes them all, the result's example
// is the last case. The problem must have a reference.
func Shrink(ctx context.Context, judge *grade.Judge, p *program.Program, cases []problem.Case, options Options) (*Result, error) {
	if _, err := judge.Materialise(ctx, cases); err != nil {
		return nil, err
	}
	index, err := firstFailedCase(ctx, judge, p, cases)
	if err != nil {
		return nil, err
	}
	input, err := cases[index].Input.ReadAll()
	if err != nil {
		return nil, err
	}
	result := &Result{Tests: index + 1}
	tried, err := shrinkInto(ctx, result, judge, p, input, options)
	if err != nil {
		return nil, err
	}
	result.Tests += tried
	return result, nil
}

// firstFailedCase returns the index of the first case that a program fails, or of the last case if it fails none.
// It returns an error if it meets an invalid input on the way.
func firstFailedCase(ctx context.Context, judge *grade.Judge, p *program.Program, cases []problem.Case) (int, error) {
	contestant := judge.Enter(p)
	reached, err := judge.Each(ctx, len(cases), func(ctx context.Context, i int) (bool, error) {
		rejection, err := judge.Validate(ctx, cases[i].Input, nil)
		if err != nil {
			return false, err
		}
		if rejection != nil {
			located := cases[i].Locate(*rejection)
			return false, diag.Errorf(located.Pos, "%s", located.Message).WithHint("only a valid input can be shrunk")
		}
		if len(cases) == 1 {
			return true, nil // The only case is chosen whatever its verdict, so a run can be saved.
		}
		input, err := cases[i].Input.ReadAll()
		if err != nil {
			return false, err
		}
		judged, err := judgeInput(ctx, contestant, input)
		return judged.Verdict.Failed(), err
	})
	return reached - 1, err
}

// notRepeatable is the reason given when a program fails on an input in one run and not in another.
const notRepeatable = "the program does not behave the same on every run"

// shrinkInto shrinks an input for at most options.Duration, and makes it the example of a result. If the program
// passes the input, that is the example as it is. It returns how many smaller inputs were tried.
func shrinkInto(ctx context.Context, r *Result, judge *grade.Judge, p *program.Program, input []byte, options Options) (int, error) {
	start := time.Now()
	defer func() { r.ShrinkTime = time.Since(start) }()

	original, err := newExample(ctx, judge, p, input)
	if err != nil {
		return 0, err
	}
	r.Example = original
	r.OriginalSize = len(input)
	if !original.Verdict.Failed() {
		return 0, nil
	}
	if !judge.Problem.CanValidate() {
		r.Unshrunk = "the problem has no format or validator to tell which smaller inputs are valid"
		return 0, nil
	}

	shrinker := NewShrinker(judge, p, original.Result)
	shrinker.onSmaller = func(size int) {
		options.report(Progress{Tests: r.Tests + int(shrinker.tried.Load()), Size: size})
	}
	limited, cancel := context.WithTimeout(ctx, options.Duration)
	defer cancel()
	smallest, err := shrinker.Shrink(limited, input)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		r.Unshrunk = "shrinking was stopped after " + units.Duration(options.Duration)
	} else if err != nil {
		return 0, err
	}

	shrunk, err := newExample(ctx, judge, p, smallest)
	if err != nil {
		return 0, err
	}
	if shrunk.Verdict == original.Verdict {
		r.Example = shrunk
	} else {
		r.Unshrunk = notRepeatable
	}
	return int(shrinker.tried.Load()), nil
}
