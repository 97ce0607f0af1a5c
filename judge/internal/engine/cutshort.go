package engine

import (
	"context"
	"errors"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// CutShortError is the error of a run that a deadline has ended. It wraps context.DeadlineExceeded.
type CutShortError struct {
	Program *program.Program
	// Wall is how long the program had run. The time that it waited for a free job does not count.
	Wall time.Duration
}

func (e *CutShortError) Error() string { return e.Unwrap().Error() }

func (e *CutShortError) Unwrap() error { return context.DeadlineExceeded }

// errorOfRun returns the sandbox's error about a run, as a *CutShortError if it is that of a deadline.
func errorOfRun(err error, call invocation, facts sandbox.Facts) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return &CutShortError{Program: call.program, Wall: facts.Wall}
	}
	return err
}
