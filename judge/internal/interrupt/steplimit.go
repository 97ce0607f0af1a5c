package interrupt

import (
	"context"
	"errors"
)

// ErrTooManySteps is the error of a computation that WithStepLimit has ended.
var ErrTooManySteps = errors.New("the work took too many steps")

// WithStepLimit returns a context that ends the work of Pollers after about some number of steps. Unlike a deadline,
// it ends the same work at the same place on every machine. It is for one goroutine, and its Done channel is that
// of the parent.
func WithStepLimit(parent context.Context, steps int) context.Context {
	return &stepLimit{Context: parent, pollsLeft: steps / stepsPerPoll}
}

type stepLimit struct {
	context.Context
	pollsLeft int
}

// Err counts one poll.
func (s *stepLimit) Err() error {
	if s.pollsLeft <= 0 {
		return ErrTooManySteps
	}
	s.pollsLeft--
	return s.Context.Err()
}
