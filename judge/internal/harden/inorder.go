package harden

import (
	"cmp"
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// inOrder calls work on the items in parallel, and calls record on each outcome in the order of the items. What
// is recorded therefore does not depend on the number of jobs. It stops at the first error of either.
// If ctx ends, it still records every outcome that there is, so that one slow item does not hide the rest.
func inOrder[Item any](
	ctx context.Context, e *engine.Engine, items []Item,
	work func(context.Context, Item) (*outcome, error),
	record func(context.Context, *outcome) error,
	stepDone func(),
) error {
	// Each item has a channel, which is closed without an outcome if its work fails or never starts.
	outcomes := make([]chan *outcome, len(items))
	for i := range outcomes {
		outcomes[i] = make(chan *outcome, 1)
	}
	working, cancel := context.WithCancel(ctx)
	defer cancel()
	workErr := make(chan error, 1)
	go func() {
		_, err := e.Each(working, len(items), func(ctx context.Context, i int) (bool, error) {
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

	for _, channel := range outcomes {
		o, ok := <-channel
		if !ok && ctx.Err() == nil {
			break // The work has failed.
		}
		if !ok {
			continue // This item was cut short, but later ones may have ended.
		}
		err := record(ctx, o)
		if err != nil && ctx.Err() == nil {
			cancel()
			<-workErr
			return err
		}
		stepDone()
	}
	return cmp.Or(<-workErr, ctx.Err())
}
