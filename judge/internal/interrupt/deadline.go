package interrupt

import (
	"context"
	"time"
)

// RunUntil calls work with a context that ends at the deadline. If the deadline cuts the work short, it returns
// timedOut and no error. If the work fails or ctx ends, it returns the work's error. A zero deadline means none.
func RunUntil(ctx context.Context, deadline time.Time, work func(context.Context) error) (timedOut bool, err error) {
	if deadline.IsZero() {
		return false, work(ctx)
	}
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err = work(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return true, nil
	}
	return false, err
}

// WithGrace returns a context that ends some time after its parent does. If the parent has ended already,
// the time counts from now.
func WithGrace(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	forget := context.AfterFunc(parent, func() { time.AfterFunc(grace, cancel) })
	return ctx, func() {
		forget()
		cancel()
	}
}
