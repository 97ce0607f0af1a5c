package stress

import (
	"cmp"
	"context"
	"time"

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
	var start *startingPoint
	err := options.beforeSearch(ctx, "there was a valid input to start from", func(ctx context.Context) (err error) {
		start, err = findStartingPoint(ctx, prepared, p, cases)
		return err
	})
	if err != nil {
		return nil, err
	}
	return start.shrink(ctx, p, options, NewAnswerer(start.prepared, options.Duration))
}

// notRepeatable is the reason given when a program fails on an input in one run and not in another.
const notRepeatable = "the program does not behave the same on every run"

// shrinkingFailed is the reason given when an error ends the shrinking.
const shrinkingFailed = "shrinking ended with an error"

// shrinkInto shrinks an example for the duration of the options, and puts the smallest in a result. If the program
// passes the original, that is the example as it is. It returns how many smaller inputs were tried.
func shrinkInto(
	ctx context.Context, r *Result, answerer *Answerer, p *program.Program, original *Example, options Options,
) (int, error) {
	start := time.Now()
	defer func() {
		r.ShrinkTime = time.Since(start)
		r.Reference = answerer.Tally()
	}()
	prepared := answerer.prepared
	ends := options.deadlines()
	graceful, cancel := interrupt.WithGrace(ctx, graceAfterCancel)
	defer cancel()

	var askIfFinal askFunc
	if !prepared.Problem.CanShrink() {
		askIfFinal = options.askForExample(answerer)
	}
	if err := original.describe(graceful, prepared.NewSubmission(p), askIfFinal, ends.programs); err != nil {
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
	if !prepared.Problem.CanShrink() {
		r.NotMinimalReason = "the problem has no format or validator to tell which smaller inputs are valid"
		return 0, nil
	}

	shrinker := NewShrinker(answerer, p, original.Result)
	shrunk := original
	shrinker.onSmaller = func(reply Reply, judged engine.Result) {
		shrunk = newExample(reply, judged)
		prepared.Engine.Emit(engine.Searched{Tests: r.Tests + int(shrinker.tried.Load()), Size: len(reply.Input)})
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
	case shrinker.unanswered.Load() > 0:
		r.NotMinimalReason = "the reference could not answer some of the smaller inputs"
	case shrinker.keptLayout:
		r.NotMinimalReason = "no format fits it, so only changes that keep its layout were tried"
	}
	tried := int(shrinker.tried.Load())

	again := new(*shrunk) // This is a copy, because shrunk may still be the original, which must not change.
	describeErr := again.describe(graceful, prepared.NewSubmission(p), options.askForExample(answerer), ends.programs)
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
