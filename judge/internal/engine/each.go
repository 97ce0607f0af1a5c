package engine

import (
	"context"
	"sync"
)

// Step is one call of a parallel loop. It returns true to end the loop after itself.
type Step func(ctx context.Context, i int) (stop bool, err error)

// Each calls step for 0 to n-1, on enough goroutines to keep the sandbox busy. The calls start in
// order. When one stops or fails, the later ones are cancelled and the earlier ones finish, so
// the outcome is that of a plain loop. Each returns how many calls that loop would have made.
func (e *Engine) Each(ctx context.Context, n int, step Step) (int, error) {
	return each(ctx, e.Sandbox.Width(), n, step)
}

// EachSubmission is Each for steps that mostly wait for Prepared.Run. With a Remote it keeps far
// more of them going, to feed all the workers.
func (e *Engine) EachSubmission(ctx context.Context, n int, step Step) (int, error) {
	const mostInFlight = 2048
	if e.Remote != nil {
		return each(ctx, mostInFlight, n, step)
	}
	return e.Each(ctx, n, step)
}

func each(ctx context.Context, width, n int, step Step) (int, error) {
	state := &eachState{end: n, running: map[int]context.CancelFunc{}}
	var goroutines sync.WaitGroup
	for range min(width, n) {
		goroutines.Go(func() {
			for {
				i, stepCtx, ok := state.start(ctx)
				if !ok {
					return
				}
				stop, err := step(stepCtx, i)
				state.finish(i, stop, err)
			}
		})
	}
	goroutines.Wait()
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return state.end, state.err
}

// eachState is what the goroutines of one call of each share.
type eachState struct {
	mu   sync.Mutex
	next int
	// end is the number of calls that a plain loop would make, as far as that is known, and err is how it would end.
	end     int
	err     error
	running map[int]context.CancelFunc
}

// start hands out the next call, with a context of its own, unless there is none left.
func (s *eachState) start(ctx context.Context) (i int, stepCtx context.Context, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next >= s.end || ctx.Err() != nil {
		return 0, nil, false
	}
	i = s.next
	s.next++
	stepCtx, s.running[i] = context.WithCancel(ctx)
	return i, stepCtx, true
}

func (s *eachState) finish(i int, stop bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running[i]()
	delete(s.running, i)
	endsLoop := (stop || err != nil) && i < s.end
	if !endsLoop {
		return
	}
	s.end = i + 1
	s.err = err
	for other, cancel := range s.running {
		if other > i {
			cancel()
		}
	}
}
