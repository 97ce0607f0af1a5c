// Package interrupt lets long work in gavel's own process stop soon after its context ends.
//
// A computation counts its steps on a [Poller]. A copy reads through a [Reader]. [RunUntil] gives work a deadline.
// [WithGrace] gives a little more time to what must still be done after a stop.
package interrupt

import (
	"context"
	"io"
)

// stepsPerPoll is how many steps pass between two looks at the context. It is large enough that polling costs
// nothing, and small enough that work stops soon even if each step computes with a huge number.
const stepsPerPoll = 64

// Poller looks at a context once every few dozen steps of a computation. If the context has ended, it ends the
// computation with a panic, so that inner loops and the comparisons of a sort need no error result. The function
// that makes a Poller must therefore defer [Catch]. A Poller is not safe for concurrent use.
type Poller struct {
	ctx   context.Context
	steps int // since the last poll
}

// NewPoller returns a Poller that polls at its first step.
func NewPoller(ctx context.Context) *Poller { return &Poller{ctx: ctx, steps: stepsPerPoll} }

// Step counts one small piece of work, such as a value or a comparison.
func (p *Poller) Step() { p.Steps(1) }

// Steps counts n small pieces of work.
func (p *Poller) Steps(n int) {
	p.steps += n
	if p.steps > stepsPerPoll {
		p.Poll()
	}
}

// Poll looks at the context now. It is not inlined, so that Step stays small enough to be.
//
//go:noinline
func (p *Poller) Poll() {
	p.steps = 0
	if err := p.ctx.Err(); err != nil {
		Stop(err)
	}
}

// Stop ends a computation at once, and has [Catch] return err.
func Stop(err error) { panic(stop{err}) }

// stop is the value of the panic of Stop.
type stop struct{ err error }

// Catch must be deferred. It recovers from [Stop], and stores its error.
func Catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case stop:
		*err = caught.err
	default:
		panic(caught)
	}
}

// Reader returns a reader that fails with the error of ctx once that has ended. It cannot end a read that blocks.
func Reader(ctx context.Context, r io.Reader) io.Reader { return reader{ctx: ctx, r: r} }

type reader struct {
	ctx context.Context
	r   io.Reader
}

func (r reader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.r.Read(p)
}
