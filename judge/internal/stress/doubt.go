package stress

import (
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// This file finds out whether a guess is wrong as a whole. A reference does not crash on every input that breaks a rule,
// so if it crashes on many, those that it answers cannot be trusted either.

// fairSample is how many inputs are enough to tell how often the reference crashes.
const fairSample = 24

// Doubt is the evidence that most guessed inputs are invalid: the reference crashed on so many of those it was tried on.
type Doubt struct{ Crashed, Tried int }

// NewDoubt returns the doubt that follows from what a reference did on guessed inputs, or nil if it rarely crashed.
func NewDoubt(crashed, answered int) *Doubt {
	const leastCrashes = 3
	tried := crashed + answered
	if crashed < leastCrashes || 3*crashed < tried {
		return nil
	}
	return &Doubt{Crashed: crashed, Tried: tried}
}

// DoubtGuess sets the Doubt of a result, if its inputs were guessed and no validator has checked them.
func DoubtGuess(ctx context.Context, prepared *engine.Prepared, result *Result, options Options) {
	p := prepared.Problem
	isGivenInput := result.Example != nil && !result.MayBeInvalid
	if !p.MayMakeInvalidInputs() || p.Reference == nil || isGivenInput {
		return
	}
	// The inputs of shrinking are no fair sample, and a search that ends at once has too few.
	tally := result.beforeShrinking
	if result.Example != nil && tally.Crashed+tally.Answered < fairSample {
		if result.Found() {
			options = options.forShrinking() // Only a failure gets extra time.
		}
		probing, cancel := options.WithRemainingTime(ctx)
		defer cancel()
		tally = probeGuess(probing, prepared, options, result.Reference.Crashed > 0)
	}
	result.Doubt = NewDoubt(tally.Crashed, tally.Answered)
}

// probeGuess runs the reference on the inputs of the first rounds. It stops after a few, unless a crash has been seen.
// An error only ends it early, because the example must be reported all the same.
func probeGuess(ctx context.Context, prepared *engine.Prepared, options Options, hasCrashed bool) Tally {
	const few, mostTime = 6, 2 * time.Second
	inputs, err := NewInputs(prepared, options)
	if err != nil {
		return Tally{}
	}
	answerer := NewAnswerer(prepared, 0)
	tryRound := func(ctx context.Context, round int) (stop bool, err error) {
		if round >= few && !hasCrashed && answerer.Tally().Crashed == 0 {
			return true, nil
		}
		input, err := inputs.At(ctx, round)
		if input != nil && err == nil {
			_, err = answerer.Ask(ctx, input)
		}
		return false, err
	}
	_, _ = interrupt.RunUntil(ctx, time.Now().Add(mostTime), func(ctx context.Context) error {
		_, err := prepared.Engine.Each(ctx, fairSample, tryRound)
		return err
	})
	return answerer.Tally()
}
