package interrupt

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAPollerEndsEvenASort(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	comparisons := 0
	sort := func() (err error) {
		defer Catch(&err)
		poller := NewPoller(ctx)
		slices.SortFunc(make([]int, 10_000), func(a, b int) int {
			poller.Step()
			comparisons++
			if comparisons == 1000 {
				cancel()
			}
			return a - b
		})
		return nil
	}
	if err := sort(); !errors.Is(err, context.Canceled) || comparisons > 1000+stepsPerPoll {
		t.Errorf("it returned %v after %d comparisons", err, comparisons)
	}
}

func TestCatchPassesOnOtherPanics(t *testing.T) {
	defer func() {
		if caught := recover(); caught != "a bug" {
			t.Errorf("the panic became %v", caught)
		}
	}()
	var err error
	defer Catch(&err)
	panic("a bug")
}

func TestRunUntilTellsATimeOutFromAFailureAndACancellation(t *testing.T) {
	broken := errors.New("broken")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	past, future := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	fail := func(context.Context) error { return broken }
	for name, tc := range map[string]struct {
		ctx      context.Context
		deadline time.Time
		work     func(context.Context) error
		timedOut bool
		err      error
	}{
		"out of time":   {t.Context(), past, context.Context.Err, true, nil},
		"late but done": {t.Context(), past, func(context.Context) error { return nil }, false, nil},
		"no deadline":   {t.Context(), time.Time{}, context.Context.Err, false, nil},
		"failed":        {t.Context(), future, fail, false, broken},
		"cancelled":     {cancelled, past, context.Context.Err, false, context.Canceled},
	} {
		timedOut, err := RunUntil(tc.ctx, tc.deadline, tc.work)
		if timedOut != tc.timedOut || !errors.Is(err, tc.err) {
			t.Errorf("%s: got %t and %v", name, timedOut, err)
		}
	}
}

func TestWithGraceOutlastsItsParent(t *testing.T) {
	parent, cancel := context.WithCancel(t.Context())
	long, cancelLong := WithGrace(parent, time.Hour)
	defer cancelLong()
	short, cancelShort := WithGrace(parent, 0)
	defer cancelShort()
	cancel()
	<-short.Done()
	if long.Err() != nil {
		t.Error("it ended with its parent")
	}
}

func TestReaderFailsOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := Reader(ctx, strings.NewReader("abcd"))
	first, _ := io.ReadAll(io.LimitReader(r, 2))
	cancel()
	rest, err := io.ReadAll(r)
	if string(first) != "ab" || len(rest) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("it read %q, then %q and %v", first, rest, err)
	}
}
