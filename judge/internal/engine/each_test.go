package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
)

func openEngine(t *testing.T, jobs int) *Engine {
	e, err := Open(Options{Jobs: jobs, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func TestEachEndsAsAPlainLoopWould(t *testing.T) {
	e, random := openEngine(t, 4), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		type step struct {
			yields int
			stop   bool
			err    error
			calls  atomic.Int32
		}
		steps := make([]step, random.IntN(30))
		wantEnd, wantErr := len(steps), error(nil)
		for i := len(steps) - 1; i >= 0; i-- {
			s := &steps[i]
			s.yields, s.stop = random.IntN(20), random.IntN(25) == 0
			if random.IntN(25) == 0 {
				s.err = errors.New("failed")
			}
			if s.stop || s.err != nil {
				wantEnd, wantErr = i+1, s.err
			}
		}
		end, err := e.Each(t.Context(), len(steps), func(ctx context.Context, i int) (bool, error) {
			for range steps[i].yields {
				runtime.Gosched()
			}
			if ctx.Err() != nil {
				return false, ctx.Err()
			}
			steps[i].calls.Add(1)
			return steps[i].stop, steps[i].err
		})
		if end != wantEnd || !errors.Is(err, wantErr) {
			t.Fatalf("ended at %d with %v, want %d with %v", end, err, wantEnd, wantErr)
		}
		for i := range end {
			if calls := steps[i].calls.Load(); calls != 1 {
				t.Fatalf("step %d of %d was done %d times", i, end, calls)
			}
		}
	}
}

func TestEachCancelsTheCallsAfterOneThatStops(t *testing.T) {
	started := make(chan struct{})
	end, err := openEngine(t, 2).Each(t.Context(), 2, func(ctx context.Context, i int) (bool, error) {
		if i == 0 {
			<-started
			return true, nil
		}
		close(started)
		<-ctx.Done()
		return false, ctx.Err()
	})
	if end != 1 || err != nil {
		t.Errorf("ended at %d with %v", end, err)
	}
}

func TestEachReportsThatItWasCancelled(t *testing.T) {
	e := openEngine(t, 2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls atomic.Int32
	_, err := e.Each(ctx, 1000, func(context.Context, int) (bool, error) {
		cancel()
		calls.Add(1)
		return false, nil
	})
	if !errors.Is(err, context.Canceled) || int(calls.Load()) > e.Sandbox.Width() {
		t.Errorf("%d calls, and then %v", calls.Load(), err)
	}
}
