package stress

import (
	"bytes"
	"context"
	"sync/atomic"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// tleConfirmer judges the inputs of a search whose runs a deadline may cut short. To be sure of a TLE takes up to
// three times the time limit, so a program that never ends would pass a short search. The confirmer therefore
// first runs it only up to the limit, which tells whether an input is worth judging after the deadline.
type tleConfirmer struct {
	// quick runs the program once, and stops it at the time limit. Its TLE is only a suspicion.
	quick func(ctx context.Context, reply Reply) (engine.Result, error)
	// full judges the program as a submission is judged.
	full func(ctx context.Context, reply Reply) (engine.Result, error)
	// unconfirmed is the first input that seemed to fail and whose full judging was cut short, or nil.
	unconfirmed atomic.Pointer[Reply]
}

func newTLEConfirmer(full *engine.Submission) *tleConfirmer {
	quick := full.Prepared.NewSubmission(full.Program)
	quick.Overtime = 0
	quick.NoRetry = true
	return &tleConfirmer{
		quick: func(ctx context.Context, reply Reply) (engine.Result, error) { return judgeReply(ctx, quick, reply) },
		full:  func(ctx context.Context, reply Reply) (engine.Result, error) { return judgeReply(ctx, full, reply) },
	}
}

// judge gives an input a quick run, and a full one if that is over the limit. It is safe for concurrent use.
func (c *tleConfirmer) judge(ctx context.Context, reply Reply) (engine.Result, error) {
	judged, err := c.quick(ctx, reply)
	if err != nil || judged.Verdict != problem.TimeLimit {
		return judged, err
	}
	judged, err = c.full(ctx, reply)
	if err != nil {
		c.unconfirmed.CompareAndSwap(nil, &reply)
	}
	return judged, err
}

// willConfirm reports whether the input of a reply is the one that is judged after the deadline.
func (c *tleConfirmer) willConfirm(reply Reply) bool {
	unconfirmed := c.unconfirmed.Load()
	return unconfirmed != nil && bytes.Equal(unconfirmed.Input, reply.Input)
}
