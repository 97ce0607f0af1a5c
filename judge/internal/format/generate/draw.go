package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// drawer chooses the values of variables. It works in three steps: declaredRange is what the format
// says, allowedRange narrows that to what pins and later rules allow, and scaledRange to what is wanted.
type drawer struct {
	format.Env
	random  random
	pins    []pinned      // by slot
	planned []*bigint.Int // by slot, the next value of a column whose values were chosen together
	budgets budgets       // of all the enclosing repeats
	failure failure       // the latest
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
	return drawer{
		Env:          format.NewEnv(poller, f),
		random:       newRandom(seed),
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
	case model != nil:
		lo, hi, ok := d.declaredRange(v)
		if !ok {
			return x, false
		}
		x = model.Value.Clamp(lo, hi)
	default:
		lo, hi, ok := d.allowedRange(v)
		if !ok {
			return x, false
		}
		x = d.choose(v, lo, hi)
	}
	d.Values[v.Slot] = x
	return x, true
}

// choose picks a new value from the allowed range of a variable.
func (d *drawer) choose(v *format.Var, lo, hi bigint.Int) (x bigint.Int) {
	if lo.Equal(hi) || d.budgets.fills(v, d.retries) {
		return hi
	}
	from, to := d.scaledRange(v, lo, hi, d.distinctNeeded)
	switch {
	case d.inList:
		x = d.styled(v, from, to)
	case v.IsSize && d.scale > 0 && d.random.oneIn(2):
		// Most bugs need a few elements to show, and the smallest sizes have few inputs to offer.
		x = bigint.Max(d.random.between(from, to), d.random.between(from, to))
	default:
		x = d.random.boundaryBiased(from, to)
	}
	if v.IsSize {
		d.largestSize = max(d.largestSize, x.Sub(lo).Saturated())
	}
	return x
}

// declaredRange evaluates the bounds of a variable.
func (d *drawer) declaredRange(v *format.Var) (lo, hi bigint.Int, ok bool) {
	lo, hi = d.Eval(v.Min), d.Eval(v.Max)
	if v.Role == format.RoleLength || v.IsSize && v.Role == format.RoleTally {
		lo = bigint.Max(lo, bigint.Int{})
	}
	if d.Fault != "" || hi.Less(lo) {
		return lo, hi, d.fail(v.Pos, "the range of %s was empty", v.Name)
	}
	return lo, hi, true
}

// allowedRange returns the values of a variable that its bounds, its pin and the later rules allow.
func (d *drawer) allowedRange(v *format.Var) (lo, hi bigint.Int, ok bool) {
	const dropPinAfter = 20 // retries of one element
	least, most, ok := d.declaredRange(v)
	if !ok {
		return lo, hi, false
	}
	lo, hi = least, most
	for _, e := range v.Floors {
		lo = bigint.Max(lo, d.Eval(e))
	}
	for _, e := range v.Ceilings {
		hi = bigint.Min(hi, d.Eval(e))
	}
	pin := &d.pins[v.Slot]
	pin.drawn = true
	if pin.floor != nil {
		lo = bigint.Max(lo, *pin.floor)
	}
	for _, b := range d.budgets {
		hi = d.highestAffordable(b, b.most, v, lo, hi)
	}
	// The pins min and max ask for the declared bound itself. Once the first element of
	// a list has reached it, the others only need to come as near as the rules allow.
	nearest := d.relaxed || d.pastFirst
	switch {
	case pin.kind == inRange:
		lo, hi = bigint.Max(lo, pin.lo), bigint.Min(hi, pin.hi)
	case hi.Less(lo) || d.pastFirst && d.retries > dropPinAfter:
		// The pin is not applied.
	case pin.kind == atMin && nearest:
		hi = lo
	case pin.kind == atMin:
		hi = least
	case pin.kind == atMax && nearest:
		lo = hi
	case pin.kind == atMax:
		lo = most
	}
	if d.Fault != "" || hi.Less(lo) {
		return lo, hi, d.fail(v.Pos, "no value of %s suited the other rules", v.Name)
	}
	return lo, hi, true
}

// scaledRange cuts an allowed range down to the scale of this attempt, leaving room for that many different values.
func (d *drawer) scaledRange(v *format.Var, lo, hi bigint.Int, room int64) (from, to bigint.Int) {
	const dropScaleAfter, smallRange = 12, 100
	for _, b := range d.budgets {
		hi = bigint.Max(lo, d.highestAffordable(b, b.fair, v, lo, hi))
	}
	reach := d.scale
	switch {
	case v.Role == format.RoleOption:
		return lo, hi
	case v.IsSize && v.Unbounded && reach == 0:
		reach = 1000
	case v.IsSize && reach == 0:
		return lo, bigint.Min(hi, lo.Plus(max(d.sizeCap, room)))
	case v.IsSize:
		reach = min(reach, d.sizeCap)
	case reach == 0 || d.extreme || d.retries > dropScaleAfter:
		return lo, hi
	case d.style(v, 1)%2 == 0 && hi.Sub(lo).Less(bigint.Of(smallRange)):
		return lo, hi
	}
	width := bigint.Of(max(reach, room))
	if v.Places > 0 {
		width = width.Mul(bigint.PowerOfTen(v.Places))
	}
	origin := bigint.Int{}.Clamp(lo, hi)
	top := origin.Add(width)
	if origin.Equal(bigint.Of(1)) && reach > 1 && room == 0 {
		top = width // A scale of 6 means 1..6, not 1..7.
	}
	return bigint.Max(lo, origin.Sub(width)), bigint.Min(hi, top)
}
