package stress

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

const (
	// overrun is how long work that is under way when the time is up may still take.
	overrun = 700 * time.Millisecond
	// graceAfterCancel is how long it may take to describe an example after the search was cancelled.
	graceAfterCancel = 300 * time.Millisecond
)

// deadlines are the times at which a search, or shrinking, ends.
type deadlines struct {
	// starting is the time after which nothing new is tried.
	starting time.Time
	// making ends the generating and validating of inputs.
	making time.Time
	// all ends builds and runs too. It is zero unless Options.Started is set.
	all time.Time
}

// deadlines counts the duration from Started, or else from now.
func (o Options) deadlines() deadlines {
	if o.Started.IsZero() {
		end := time.Now().Add(o.Duration)
		return deadlines{starting: end, making: end.Add(overrun)}
	}
	end := o.Started.Add(o.Duration)
	return deadlines{starting: end, making: end.Add(overrun), all: end.Add(overrun)}
}

// WithRemainingTime returns a context for work that follows a search. If the duration is strict, it ends with that,
// but leaves a moment even if shrinking has used all the time.
func (o Options) WithRemainingTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Started.IsZero() {
		return context.WithCancel(ctx)
	}
	const moment = 200 * time.Millisecond
	return context.WithTimeout(ctx, max(o.Duration-time.Since(o.Started), moment))
}

// ErrNothingTried is the error of a search whose time ran out before it had a result, good or bad.
var ErrNothingTried = errors.New("nothing was tried")

// NothingTriedError returns ErrNothingTried, with what there was no time for.
func NothingTriedError(before string) error {
	return fmt.Errorf("%w: the time ran out before %s; give a longer --duration", ErrNothingTried, before)
}

// Prepare does work that must come before a search, such as a build. If the time runs out, the error says that
// this was before the goal was reached.
func (o Options) Prepare(ctx context.Context, goal string, work func(context.Context) error) error {
	timedOut, err := interrupt.At(ctx, o.deadlines().all, work)
	if timedOut {
		return NothingTriedError(goal)
	}
	return err
}
