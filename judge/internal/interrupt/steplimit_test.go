package interrupt_test

import (
	"context"
	"errors"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// takeSteps counts some steps on a Poller, and returns how many it got to take.
func takeSteps(ctx context.Context, wanted int) (taken int, err error) {
	defer interrupt.Catch(&err)
	poller := interrupt.NewPoller(ctx)
	for taken < wanted {
		poller.Step()
		taken++
	}
	return taken, nil
}

func TestWithStepLimit(t *testing.T) {
	if _, err := takeSteps(interrupt.WithStepLimit(t.Context(), 10_000), 9_000); err != nil {
		t.Errorf("work within the limit ended with %v", err)
	}
	taken, err := takeSteps(interrupt.WithStepLimit(t.Context(), 10_000), 1_000_000)
	if !errors.Is(err, interrupt.ErrTooManySteps) || taken < 9_000 || taken > 11_000 {
		t.Errorf("work beyond the limit took %d steps and ended with %v", taken, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := takeSteps(interrupt.WithStepLimit(cancelled, 10_000), 100); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled work ended with %v", err)
	}
}
