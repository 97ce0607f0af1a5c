package stress

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// rounds is what the searches for a failing and for a slow input have in common.
type rounds struct {
	prepared *engine.Prepared
	options  Options
	inputs   *Inputs
	answerer *Answerer
	program  *program.Program
	// timer measures the program's time, and does not check its output.
	timer *engine.Submission

	// mu guards the result, and what a search has found so far.
	mu     sync.Mutex
	result Result
}

// roundSteps is what a search does in each round.
type roundSteps interface {
	// makeInput returns the input of a round, or nil if the validators reject it.
	makeInput(ctx context.Context, round int) ([]byte, error)
	// tryInput runs the program on the input of a round, and reports whether that ends the search.
	tryInput(ctx context.Context, round int, input []byte) (failed bool, err error)
}

func newRounds(prepared *engine.Prepared, p *program.Program, options Options) (*rounds, error) {
	inputs, err := NewInputs(prepared, options)
	if err != nil {
		return nil, err
	}
	timer := prepared.NewSubmission(p)
	timer.Unchecked = true
	timer.NoRetry = true
	return &rounds{
		prepared: prepared, options: options, inputs: inputs, answerer: options.answerer(prepared),
		program: p, timer: timer, result: Result{Seed: options.Seed},
	}, nil
}

// run tries rounds in parallel until one stops the search or the time is up. It fails if no round had a result.
// If ctx is cancelled, what the rounds have recorded is still good.
func (r *rounds) run(ctx context.Context, steps roundSteps) error {
	if err := r.options.beforeSearch(ctx, "the problem's programs were built", r.buildOwnPrograms); err != nil {
		return err
	}
	start := time.Now()
	ends := r.options.deadlines()
	// The first round has the machine to itself. So even a short search with a slow reference has one result, and the
	// later rounds know how long the reference takes to start.
	failed, err := r.tryRound(ctx, steps, 0, ends)
	if err == nil && !failed {
		_, err = r.prepared.Engine.Each(ctx, math.MaxInt, func(ctx context.Context, i int) (bool, error) {
			if time.Now().After(ends.newWork) {
				return true, nil
			}
			return r.tryRound(ctx, steps, i+1, ends)
		})
	}
	err = cmp.Or(ctx.Err(), err)
	r.result.Elapsed = time.Since(start)
	switch {
	case err != nil || r.result.Files > 0:
		return err
	case r.answerer.Tally().Crash != nil:
		return r.nothingAnsweredError()
	case r.result.Unjudged > 0:
		return NothingTriedError("the program and the reference had finished on any input")
	}
	return r.inputs.noValidInputError()
}

// nothingAnsweredError is the error of a search that had no answer to check an output against.
func (r *rounds) nothingAnsweredError() error {
	tally := r.answerer.Tally()
	mayOnlyLackTime := tally.Crash == nil && r.result.Unjudged > 0
	if tally.Answered > 0 || mayOnlyLackTime {
		return NothingTriedError("any output was checked")
	}
	return r.answerer.NothingAnsweredFault()
}

func (r *rounds) buildOwnPrograms(ctx context.Context) error {
	if _, err := r.prepared.Builder.BuildOwn(ctx); err != nil {
		return err
	}
	for _, generator := range r.options.Generators {
		if _, err := r.prepared.Builder.Own(ctx, problem.GeneratorRole, generator.Source); err != nil {
			return err
		}
	}
	return nil
}

// tryRound takes the steps of a round, as far as the deadlines allow.
func (r *rounds) tryRound(ctx context.Context, steps roundSteps, round int, ends deadlines) (failed bool, err error) {
	var input []byte
	timedOut, err := interrupt.RunUntil(ctx, ends.inputs, func(ctx context.Context) (err error) {
		input, err = steps.makeInput(ctx, round)
		return err
	})
	if timedOut || err != nil || input == nil {
		return false, err
	}
	timedOut, err = interrupt.RunUntil(ctx, ends.programs, func(ctx context.Context) (err error) {
		failed, err = steps.tryInput(ctx, round, input)
		return err
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	if isCheckerFaultOnGuess(r.prepared.Problem, err) && r.result.Files > 0 {
		return false, nil
	}
	if timedOut {
		r.result.Unjudged++
	}
	return failed, err
}

// noteIfCutShort counts an error that says that the deadline has ended a long run of the program. Any run may be under way
// when the time is up, so a short one does not suggest that the program is too slow.
func (r *rounds) noteIfCutShort(err error) {
	const longEnough = 500 * time.Millisecond // This is less than the overrun, which a run gets even if it begins last.
	cut, isCutShort := errors.AsType[*engine.CutShortError](err)
	if !isCutShort || cut.Program != r.program || cut.Wall < min(r.timer.Limits.Time, longEnough) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.MaybeTooSlow++
}
