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

// rounds is what the searches for a failing and for a slow input have in common.
type rounds struct {
	prepared *engine.Prepared
	options  Options
	inputs   *Inputs
	// timer measures the program's time, and does not check its output.
	timer *engine.Submission

	// mu guards the result, and what a search has found so far.
	mu     sync.Mutex
	result Result
}

func newRounds(prepared *engine.Prepared, p *program.Program, options Options) (*rounds, error) {
	inputs, err := NewInputs(prepared, options)
	if err != nil {
		return nil, err
	}
	timer := prepared.NewSubmission(p)
	timer.Unchecked = true
	timer.NoRetry = true
	return &rounds{prepared: prepared, options: options, inputs: inputs, timer: timer, result: Result{Seed: options.Seed}}, nil
}

// run tries rounds in parallel until one stops the search or the time is up. It fails if no round had a valid input.
// It first builds the problem's own programs, so that building them does not use up the time.
func (r *rounds) run(ctx context.Context, tryRound engine.Step) error {
	if _, err := r.prepared.Builder.BuildOwn(ctx); err != nil {
		return err
	}
	for _, generator := range r.options.Generators {
		if _, err := r.prepared.Builder.Own(ctx, problem.GeneratorRole, generator.Source); err != nil {
			return err
		}
	}
	start := time.Now()
	_, err := r.prepared.Engine.Each(ctx, math.MaxInt, func(ctx context.Context, round int) (bool, error) {
		// The deadline does not cancel a run that has begun, because that run could be the one that is too slow.
		if round > 0 && time.Since(start) > r.options.Duration {
			return true, nil
		}
		return tryRound(ctx, round)
	})
	if err != nil {
		return err
	}
	r.result.Elapsed = time.Since(start)
	if r.result.Files == 0 {
		return r.inputs.noValidInputError()
	}
	return nil
}
