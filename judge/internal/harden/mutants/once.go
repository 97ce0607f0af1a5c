package mutants

import (
	"context"
	"sync"
)

// once holds a value that is made on first need. Unlike sync.OnceValues it keeps no error, so that a cancelled
// caller leaves the work to the next, and a caller can stop waiting.
type once[T any] struct {
	setUp sync.Once
	// turn holds an element while a caller has the fields below.
	turn   chan struct{}
	isMade bool
	value  T
}

func (o *once[T]) get(ctx context.Context, create func() (T, error)) (T, error) {
	var none T
	o.setUp.Do(func() { o.turn = make(chan struct{}, 1) })
	select {
	case o.turn <- struct{}{}:
		defer func() { <-o.turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	if !o.isMade {
		value, err := create()
		if err != nil {
			return none, err
		}
		o.value = value
		o.isMade = true
	}
	return o.value, nil
}
