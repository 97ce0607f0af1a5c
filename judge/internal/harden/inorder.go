package harden

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// inOrder calls work on the items in parallel, and calls record on each outcome in the order of the items. What
// is recorded therefore does not depend on the number of jobs. It stops at the first error of either.
//
// Every call of work gets ctx itself and not a context of its own, because the calls share the results of
// stressInputs, and to cancel one of them would fail the others.
func inOrder[Item any](
	ctx context.Context, prepared *engine.Prepared, stage *currentStage, items []Item,
	work func(context.Context, Item) (*outcome, error),
	record func(context.Context, *outcome) error,
) error {
	// Each item has a channel, which is closed without an outcome if its work fails or never starts.
	outcomes := make([]chan *outcome, len(items))
	for i := range outcomes {
		outcomes[i] = make(chan *outcome, 1)
	}
	starting, stopStarting := context.WithCancel(ctx)
	defer stopStarting()
	workErr := make(chan error, 1)
	go func() {
		_, err := prepared.Engine.Each(starting, len(items), func(_ context.Context, i int) (bool, error) {
			o, err := work(ctx, items[i])
			if err != nil {
				return false, err
			}
			outcomes[i] <- o
			return false, nil
		})
		for _, channel := range outcomes {
			close(channel)
		}
		workErr <- err
	}()

	for i, channel := range outcomes {
		o, ok := <-channel
		if !ok {
			break
		}
		if err := record(ctx, o); err != nil {
			stopStarting()
			<-workErr
			return err
		}
		stage.reach(i + 1)
	}
	return <-workErr
}
