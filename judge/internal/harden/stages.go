package harden

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// startStage announces a stage of some steps, and returns the function to call after each.
func (r *run) startStage(name string, steps int) (stepDone func()) {
	r.stage = name
	return r.engine.StartStage(name, steps)
}

// withinShare gives some work a share of the time that is left, so that the later steps get the rest however slow it
// is. If that cuts the work short, it says so in the result.
func (r *run) withinShare(ctx context.Context, share float64, work func(context.Context) error) error {
	timedOut, err := interrupt.RunUntil(ctx, afterShare(ctx, share), work)
	if timedOut {
		r.result.Unfinished = r.stage
	}
	return err
}

// afterShare returns when a share of the time that is left will have passed.
func afterShare(ctx context.Context, share float64) time.Time {
	end, _ := ctx.Deadline() // Run always sets one.
	return time.Now().Add(time.Duration(share * float64(time.Until(end))))
}

// Each user of random numbers has a stream of its own, so that how many it draws does not affect the others.
const (
	mutantStream = iota
	largestStream
	boundsStream
	everyShapeStream
	// firstPoolStream is that of the first scope's pool. Those of the other scopes follow.
	firstPoolStream
)

func newRandom(seed uint64, stream int) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(stream)))
}

// shortSeed draws the seed of a recipe. It is short, because it may be saved in a case set for people to read.
func shortSeed(random *rand.Rand) uint64 { return random.Uint64N(1_000_000) }
