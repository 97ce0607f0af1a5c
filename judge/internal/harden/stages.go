package harden

import (
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// These are the stages of a run, in the words that the user sees.
const (
	stagePreparing       = "preparing"
	stageExploring       = "exploring small inputs"
	stageLargest         = "making the largest inputs"
	stageChoosing        = "choosing cases"
	stageTrying          = "trying programs"
	stageTryingMutants   = "trying mutants"
	stageSearchingLonger = "searching longer for differences"
	stageStressing       = "stress testing the programs that pass"
)

// These are the shares of the time that is left when a step starts, after which the step is cut short.
const (
	exploringShare = 0.25
	// firstBatchesShare is for the first batch of each pool, which is worth more time than any other.
	firstBatchesShare = 0.6
	largestShare      = 0.35
	choosingShare     = 0.6
	// searchingShare is for all the suspects. It leaves a little time in which to close the last gaps.
	searchingShare = 0.95
	// The mutants get the first share if a person's program passes all the cases and has no witness yet, and the second if
	// one passes only some groups.
	mutantsBesideUndecided = 0.4
	mutantsBesideDoubtful  = 0.75
	// Within the time of the mutants, these are for each of their two searches and for shrinking the witnesses that are shown.
	mutantStepShare = 0.88
	shrinkingShare  = 0.7
	// longerStepShare is for each step of the longer search that comes before stress testing.
	longerStepShare = 0.4
)

// startStage announces a stage of some steps, and returns the function to call after each.
func (r *run) startStage(name string, steps int) (stepDone func()) {
	r.stage = name
	return r.engine.StartStage(name, steps)
}

// withinShare gives some work a share of the time that is left, so that the later steps get the rest however slow it
// is. If that cuts the work short, it says so in the result.
func (r *run) withinShare(ctx context.Context, share float64, work func(context.Context) error) error {
	return r.until(ctx, afterShare(ctx, share), work)
}

// until is withinShare for work that must end by a deadline.
func (r *run) until(ctx context.Context, deadline time.Time, work func(context.Context) error) error {
	timedOut, err := interrupt.RunUntil(ctx, deadline, work)
	if timedOut {
		r.noteCutShort()
	}
	return err
}

// noteCutShort records that the current stage has not reached its end.
func (r *run) noteCutShort() {
	r.result.Unfinished = lists.Unique(append(r.result.Unfinished, r.stage))
}

// afterShare returns when a share of the time that is left will have passed.
func afterShare(ctx context.Context, share float64) time.Time {
	end, _ := ctx.Deadline() // Run always sets one.
	return time.Now().Add(time.Duration(share * float64(time.Until(end))))
}
