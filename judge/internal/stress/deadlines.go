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
	// newWork is the time after which no new input is tried.
	newWork time.Time
	// inputs ends the generating and validating of inputs.
	inputs time.Time
	// programs ends builds and runs. Unless the duration is strict it is zero, which means no deadline.
	programs time.Time
}

// isStrict reports whether the end of the duration cuts builds and runs short.
func (o Options) isStrict() bool { return !o.Started.IsZero() }

// deadlines counts the duration from Started, or else from now.
func (o Options) deadlines() deadlines {
	if !o.isStrict() {
		end := time.Now().Add(o.Duration)
		return deadlines{newWork: end, inputs: end.Add(overrun)}
	}
	end := o.Started.Add(o.Duration)
	return deadlines{newWork: end, inputs: end.Add(overrun), programs: end.Add(overrun)}
}

// WithRemainingTime returns a context for work that follows a search. If the duration is strict, the context ends
// when the duration does, but it lasts a moment even if shrinking has used all the time.
func (o Options) WithRemainingTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if !o.isStrict() {
		return context.WithCancel(ctx)
	}
	const moment = 200 * time.Millisecond
	return context.WithTimeout(ctx, max(o.Duration-time.Since(o.Started), moment))
}

// ErrNothingTried is the error of a search whose time ran out before it had a result, good or bad.
var ErrNothingTried = errors.New("nothing was tried")

// NothingTriedError wraps ErrNothingTried. Its argument completes the sentence "the time ran out before ...".
func NothingTriedError(before string) error {
	return fmt.Errorf("%w: the time ran out before %s; give a longer --duration", ErrNothingTried, before)
}

// beforeSearch does work that a search needs first, such as a build. If the time runs out, it returns the
// NothingTriedError of the goal.
func (o Options) beforeSearch(ctx context.Context, goal string, work func(context.Context) error) error {
	timedOut, err := interrupt.RunUntil(ctx, o.deadlines().programs, work)
	if timedOut {
		return NothingTriedError(goal)
	}
	return err
}
