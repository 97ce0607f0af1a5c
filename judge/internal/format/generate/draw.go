package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// drawer chooses the values of variables. It works in three steps: declaredRange is what the format
// says, allowedRange narrows that to what pins and later rules allow, and scaledRange to what is wanted.
type drawer struct {
	format.Env
	random  rng.Source
	pins    []pinned                 // by slot
	planned []*bigint.Int            // by slot, the next value of a column whose values were chosen together
	budgets budgets                  // of all the enclosing repeats
	failure failure                  // the latest
	shapes  map[*format.Shape]string // the option that a pin has chosen
	// direct is set when rules are met by construction. Without it, the rules of format version 1 are met by
	// trying again, because the seeds of that version must keep their inputs.
	direct   bool
	arranged arrangeState
	runs     map[*format.Var]*format.Run
	guidance

	graphSizes []*graphSize
	attemptState
	listState
}

// attemptState is what a generator sets before each attempt at a test.
type attemptState struct {
	scale       int64  // as Options.Scale
	extreme     bool   // values that are not sizes ignore the scale
	styleSeed   uint64 // decides the style of each list
	relaxed     bool   // the pins min and max mean "as far as the other rules allow"
	sizeCap     int64  // how far above its minimum a size may be drawn
	largestSize int64  // the furthest that a size has been drawn in this attempt
}

// listState describes the innermost array or repeat that is being made.
type listState struct {
	inList         bool
	isNested       bool  // the list is within another
	pastFirst      bool  // this is not the first element
	retries        int   // how often this element has been refused
	distinctNeeded int64 // how many different values a variable should have room for
}

// failure is why something could not be made. Most failures are retried, so the message is put together only when it is shown.
type failure struct {
	pos             diag.Pos
	reason, subject string // the subject stands for %s in the reason
	tooLarge        bool
}

func newDrawer(poller *interrupt.Poller, f *format.Format, seed uint64) drawer {
	env := format.NewEnv(poller, f)
	env.StartUndoing()
	return drawer{
		Env:          env,
		runs:         f.Runs,
		random:       rng.New(seed),
		pins:         make([]pinned, len(f.Vars)),
		planned:      make([]*bigint.Int, len(f.Vars)),
		attemptState: attemptState{sizeCap: maxElements / 4},
	}
}

// fail records a failure and returns false. A fault of an expression takes the place of the reason.
func (d *drawer) fail(pos diag.Pos, reason, subject string) bool {
	d.failure = failure{pos: pos, reason: reason, subject: subject}
	if fault := d.TakeFault(); fault != "" {
		d.failure = failure{pos: pos, reason: "an expression has no value: %s", subject: fault}
	}
	return false
}

// tooLarge records that the input has outgrown its limit, and returns false.
func (d *drawer) tooLarge(pos diag.Pos) bool {
	d.failure = failure{pos: pos, reason: "it would be larger than 256 MiB, or hold a list of over 33 million", tooLarge: true}
	return false
}

// enterList makes draws follow the style of a list, until the function that it returns is called.
func (d *drawer) enterList() (leave func()) {
	outer := d.listState
	outerBudgets := len(d.budgets)
	d.isNested = d.inList
	d.inList = true
	d.retries = 0
	return func() {
		d.listState = outer
		d.budgets = d.budgets[:outerBudgets]
	}
}

// draw chooses the value of a variable, and stores it.
func (d *drawer) draw(v *format.Var, model *format.Node) (x bigint.Int, ok bool) {
	switch {
	case d.planned[v.Slot] != nil:
		x = *d.planned[v.Slot]
	case v.Guide != nil && d.followsGuides():
		x, ok = d.drawGuided(v, model)
		if !ok {
			return x, false
		}
	case model != nil:
		lo, hi, ok := d.declaredRange(v)
		if !ok {
			return x, false
		}
		x, ok = d.nearest(v, model.Value, lo, hi)
		if !ok {
			return x, false
		}
	default:
		lo, hi, ok := d.allowedRange(v)
		if !ok {
			return x, false
		}
		lo, hi = d.arrangedRange(v, lo, hi)
		if hi.Less(lo) {
			return x, false
		}
		x, ok = d.choose(v, lo, hi)
		if !ok {
			return x, false
		}
	}
	d.Values[v.Slot] = x
	return x, true
}
