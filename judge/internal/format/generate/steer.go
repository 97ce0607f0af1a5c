package generate

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// A Repeat may find that an earlier value leaves it no room, as a count of 100 does for the ranges within 1..5.
// In direct generation it then steers: it pins that value, and the attempt is made again from the same random state.

// steering is an allowance of waste that ends an attempt at once, and asks for it to be made again.
const steering = math.MinInt32

// steeredAttempt makes one attempt at a test, and repeats it while it steers. The pins are restored afterwards.
func (g generator) steeredAttempt(makeTest func() bool) bool {
	const maxReplays = 4
	start := g.checkpoint()
	pins := slices.Clone(g.pins)
	random := g.random
	state := g.attemptState
	allowance := g.allowedWaste - g.waste
	ok := makeTest()
	for replays := 0; !ok && g.allowedWaste == steering && replays < maxReplays; replays++ {
		g.discard(start)
		g.random = random
		g.attemptState = state
		g.relaxed = true
		g.allowedWaste = g.waste + allowance
		ok = makeTest()
	}
	g.relaxed = state.relaxed
	for slot, pin := range pins {
		pin.drawn = g.pins[slot].drawn
		g.pins[slot] = pin
	}
	return ok
}

// steer pins a variable for the next try at this attempt.
func (b *builder) steer(v *format.Var, pin pinned) {
	pin.floor = b.pins[v.Slot].floor
	b.pins[v.Slot] = pin
	b.allowedWaste = steering
}

// raise steers to their maximum those of some variables that no pin holds, and reports whether there were any.
func (b *builder) raise(vars []*format.Var) bool {
	raised := false
	for _, v := range vars {
		if b.pins[v.Slot].kind == unpinned && v.Pinnable() && !v.Fixed() && !v.Unbounded && v.Name != "tests" {
			b.steer(v, pinned{kind: atMax})
			raised = true
		}
	}
	return raised
}

// openDirectBudgets opens the budgets, and steers if their sums cannot come out right with this count.
func (r *repeatBuilder) openDirectBudgets() bool {
	r.totals = r.openBudgets(r.repeat, r.asserted, r.random.Below(2))
	for _, b := range r.totals {
		if b.group == nil || b.inherited {
			continue
		}
		if b.least.Sign() > 0 && b.limit.Less(b.least.Mul(bigint.Of(r.count))) {
			r.fitCount(int(b.limit.Div(b.least).Saturated()), b.Var.Max.Vars())
			return r.fail(b.Var.Pos, "%s was too great", b.Var.Name)
		}
		if !b.reaches(int64(r.count)) && (r.makeRoomFor(b) || !r.relaxed || r.pins[b.Var.Slot].kind != atMax) {
			return r.fail(b.Var.Pos, "%s did not come out right", b.Var.Name)
		}
	}
	return true
}

// makeRoomFor steers toward more or larger repetitions, to bring a sum up to its pin. It reports whether it could.
func (r *repeatBuilder) makeRoomFor(b *budget) bool {
	if !r.maySteer {
		return false
	}
	times := r.repeat.Times
	if times != nil && times.Unbounded && r.pins[times.Slot].kind == unpinned && b.greatest.Sign() > 0 {
		enough := b.target.Plus(-1).Div(b.greatest).Plus(1)
		r.steer(times, pinned{kind: inRange, lo: enough, hi: enough})
		return true
	}
	return r.raise(slices.Concat(r.repeat.CountExpr().Vars(), b.group.outerLimits(r.repeat)))
}

// fitCount steers after finding room for only so many repetitions.
func (r *repeatBuilder) fitCount(room int, limits []*format.Var) {
	if r.maySteer {
		r.fitSize(r.repeat.CountExpr(), room, limits)
	}
}

// fitSize steers after finding room for only so many elements or repetitions. A pinned size first has the
// variables that limit the room raised. A size that is free, or pinned at max, is then lowered.
func (b *builder) fitSize(size *format.Expr, room int, limits []*format.Var) {
	v, plus := size.Linear()
	if v == nil || !v.Pinnable() {
		return
	}
	most := bigint.Of(room).Plus(-plus)
	pin := b.pins[v.Slot]
	switch {
	case pin.kind == unpinned && v.Span.Known:
		b.steer(v, pinned{kind: inRange, lo: v.Span.Lo, hi: most})
	case b.raise(limits):
		// The count may fit once there is more room.
	case pin.kind == atMax:
		b.steer(v, pinned{kind: inRange, lo: most, hi: most})
	case pin.kind == inRange && !most.Less(pin.lo):
		b.steer(v, pinned{kind: inRange, lo: pin.lo, hi: most})
	}
}

// fitDistinct steers toward a length for which an array has enough distinct values, if it is longer than that.
func (a *arrayBuilder) fitDistinct() {
	if !a.direct || a.isNested || a.array.Rows != nil || a.array.Permutation {
		return
	}
	allowed := a.Allowed(a.element)
	if pin := a.pins[a.element.Slot]; pin.kind == inRange {
		allowed = allowed.Within(pin.lo, pin.hi)
	}
	room := len(allowed.Least(a.Poller, a.cols))
	if a.TakeFault() == "" && room < a.cols {
		a.fitSize(a.array.Length, room, a.element.Max.Vars())
	}
}
