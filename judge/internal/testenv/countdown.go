package testenv

import (
	"context"
	"sync/atomic"
	"testing"
)

// Countdown is a context that is cancelled when its Err has been called some number of times. It lets a test
// stop work at a known point, without a clock.
type Countdown struct {
	context.Context
	cancel context.CancelFunc
	limit  int64
	polls  atomic.Int64
}

// CancelAtPoll returns a context that is cancelled by call n of Err, counted from 1.
func CancelAtPoll(t testing.TB, n int) *Countdown {
	ctx, cancel := context.WithCancel(t.Context())
	return &Countdown{Context: ctx, cancel: cancel, limit: int64(n)}
}

// CountPolls returns a context that only counts the calls of Err. None of them cancels it.
func CountPolls(t testing.TB) *Countdown { return CancelAtPoll(t, 0) }

// Err counts a poll.
func (c *Countdown) Err() error {
	if c.polls.Add(1) == c.limit {
		c.cancel()
	}
	return c.Context.Err()
}

// Polls is how often Err has been called.
func (c *Countdown) Polls() int { return int(c.polls.Load()) }
