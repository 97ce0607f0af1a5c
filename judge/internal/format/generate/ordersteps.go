package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// orderPlan holds the values that a list is meant to have, for a variable that is drawn one value at a time.
type orderPlan struct {
	order   string
	targets []bigint.Int // by place

	place    int         // at which the latest value was handed out
	latest   *bigint.Int // nil before the first
	previous *bigint.Int // the last value that was handed out at an earlier place, or nil
}

// moveTo notes that the list has reached a place.
func (p *orderPlan) moveTo(place int) {
	if place != p.place {
		p.place = place
		p.previous = p.latest
	}
}

// wanted returns the target at the present place, or else the previous value if the target may not follow that.
func (p *orderPlan) wanted() bigint.Int {
	target := p.targets[p.place]
	if p.previous != nil && !sequence.MayFollow(p.order, p.place, *p.previous, target) {
		return *p.previous
	}
	return target
}

// planOrder plans the n values of a variable in a list that is about to start.
func (d *drawer) planOrder(v *format.Var, order string, n int) bool {
	var targets []bigint.Int
	var ok bool
	switch {
	case order == format.OrderRandom && (v.Arrangement.Varies || sumOf(v) == nil && !v.Arrangement.Distinct(v)):
		return true // Each value can be drawn when it is reached.
	case v.Arrangement.Varies:
		targets, ok = d.varyingTargets(v, order, n)
	default:
		targets, ok = d.sharedTargets(v, order, n)
	}
	if !ok {
		return false
	}
	if d.arranged.orders == nil {
		d.arranged.orders = map[*format.Var]*orderPlan{}
	}
	d.arranged.orders[v] = &orderPlan{order: order, targets: targets}
	return true
}

// sharedTargets plans values that share their bounds. An end of a range leaves room for the other end.
func (d *drawer) sharedTargets(v *format.Var, order string, n int) ([]bigint.Int, bool) {
	pin := d.pins[v.Slot]
	if v.Arrangement.Range != nil && !pin.atBound() {
		lo, hi := d.reach(v)
		d.pins[v.Slot] = pinned{kind: inRange, lo: lo, hi: hi}
		defer func() { d.pins[v.Slot] = pin }()
	}
	return d.orderedList(v, order, n, v.Arrangement.Distinct(v))
}

// varyingTargets plans ascending, descending or equal values whose bounds differ from place to place.
func (d *drawer) varyingTargets(v *format.Var, order string, n int) ([]bigint.Int, bool) {
	const fractionBits = 32
	floors, ceilings := d.reachByPlace(v, n)
	if order == format.OrderDescending {
		slices.Reverse(floors)
		slices.Reverse(ceilings)
	}
	// In an ascending list a floor holds for all later values too, and a ceiling for all earlier ones.
	for i := 1; i < n; i++ {
		floors[i] = bigint.Max(floors[i], floors[i-1])
		ceilings[n-1-i] = bigint.Min(ceilings[n-1-i], ceilings[n-i])
	}
	fractions := make([]int64, n)
	for i := range fractions {
		fractions[i] = int64(d.random.Next() >> (64 - fractionBits))
		if order == format.OrderEqual {
			floors[i], ceilings[i], fractions[i] = floors[n-1], ceilings[0], fractions[0]
		}
	}
	slices.Sort(fractions)
	targets := make([]bigint.Int, n)
	for i := range targets {
		d.Poller.Step()
		if ceilings[i].Less(floors[i]) || d.Fault != "" {
			return nil, d.failOrder(v, order)
		}
		from, to := d.scaledRange(v, floors[i], ceilings[i], 0)
		targets[i] = from.Add(to.Sub(from).Plus(1).Mul(bigint.Of(fractions[i])).ShiftRight(fractionBits))
	}
	if order == format.OrderDescending {
		slices.Reverse(targets)
	}
	return targets, true
}

// reachByPlace returns the reach of a variable at each of n places.
func (d *drawer) reachByPlace(v *format.Var, n int) (floors, ceilings []bigint.Int) {
	floors, ceilings = make([]bigint.Int, n), make([]bigint.Int, n)
	index := &d.Values[v.Arrangement.Index.Slot]
	present := *index
	for i := range n {
		d.Poller.Step()
		*index = bigint.Of(i + 1)
		floors[i], ceilings[i] = d.reach(v)
	}
	*index = present
	return floors, ceilings
}

// reach returns the values that a variable can have at the present place, if the others of its line give way to it.
func (d *drawer) reach(v *format.Var) (lo, hi bigint.Int) {
	lo, hi = d.lowestOnLine(v), d.highestOnLine(v)
	switch r := v.Arrangement.Range; {
	case r == nil:
	case v == r.Left:
		hi = bigint.Min(hi, d.highestOnLine(r.Right).Plus(-r.Gap))
	default:
		lo = bigint.Max(lo, d.lowestOnLine(r.Left).Plus(r.Gap))
	}
	return d.pinnedRange(v, lo, hi)
}

func (d *drawer) lowestOnLine(v *format.Var) bigint.Int {
	var lo bigint.Int
	if earlier, plus := v.Arrangement.EarlierOnLine(v.Min); earlier != nil {
		lo = d.lowestOnLine(earlier).Plus(plus)
	} else {
		lo = d.Eval(v.Min)
	}
	if pin := d.pins[v.Slot]; pin.kind == inRange {
		return bigint.Max(lo, pin.lo)
	}
	return lo
}

func (d *drawer) highestOnLine(v *format.Var) bigint.Int {
	var hi bigint.Int
	if earlier, plus := v.Arrangement.EarlierOnLine(v.Max); earlier != nil {
		hi = d.highestOnLine(earlier).Plus(plus)
	} else {
		hi = d.Eval(v.Max)
	}
	if pin := d.pins[v.Slot]; pin.kind == inRange {
		return bigint.Min(hi, pin.hi)
	}
	return hi
}

// tiedRange narrows the range of a variable so that the ordered values of its line can be as they are planned.
func (d *drawer) tiedRange(v *format.Var, lo, hi bigint.Int) (from, to bigint.Int) {
	a := v.Arrangement
	if r := a.Range; r != nil && v == r.Right && d.orderOf(r.Left) != "" {
		lo = d.Values[r.Left.Slot].Plus(r.Gap).Clamp(lo, hi)
	}
	for _, tie := range a.Ties {
		plan := d.planAt(tie.Later)
		if plan == nil {
			continue
		}
		limit := plan.wanted().Plus(-tie.Gap).Clamp(lo, hi)
		if tie.IsCeiling {
			lo = limit
		} else {
			hi = limit
		}
	}
	return lo, hi
}

// planAt returns the plan of a variable, moved to the present place. It returns nil if no plan covers that place.
func (d *drawer) planAt(v *format.Var) *orderPlan {
	plan := d.arranged.orders[v]
	place := d.placeOf(v)
	if plan == nil || place < 0 || place >= len(plan.targets) {
		return nil
	}
	plan.moveTo(place)
	return plan
}

// nextInOrder returns the value from lo to hi that a variable with an order is to have at the present place.
func (d *drawer) nextInOrder(v *format.Var, lo, hi bigint.Int) (x bigint.Int, ok bool) {
	a := v.Arrangement
	startsArray := a.Array != nil && d.placeOf(v) == 0 && d.retries == 0
	if startsArray && !d.planOrder(v, d.orderOf(v), int(d.Eval(a.Index.Max).Int64())) {
		return x, false
	}
	plan := d.planAt(v)
	if plan == nil {
		return d.uniformValue(v, lo, hi)
	}
	x = plan.wanted()
	if d.retries > 0 {
		x = d.insteadOf(plan, lo, hi)
	}
	value, ok := d.nearest(v, x, lo, hi)
	mayMove := format.OrderNamed(plan.order) != format.Unsorted || plan.order == format.OrderRandom || plan.previous == nil
	switch {
	case !ok:
		return x, false
	case !value.Equal(x) && !mayMove, plan.previous != nil && !sequence.MayFollow(plan.order, plan.place, *plan.previous, value):
		return x, d.failOrder(v, plan.order)
	}
	plan.latest = &value
	return value, true
}

// insteadOf proposes another value for a place whose line has been refused, if the order leaves a choice.
func (d *drawer) insteadOf(plan *orderPlan, lo, hi bigint.Int) bigint.Int {
	r := &d.random
	wanted := plan.wanted()
	switch plan.order {
	case format.OrderAscending, format.OrderDescending:
		// The proposals spread from the previous value, further with each retry.
		direction := int64(format.OrderNamed(plan.order))
		near := wanted.Plus(-direction * int64(d.retries))
		if plan.previous != nil {
			near = *plan.previous
		}
		far := plan.targets[min(plan.place+d.retries/8, len(plan.targets)-1)]
		if !sequence.MayFollow(plan.order, plan.place, wanted, far) {
			far = wanted
		}
		far = far.Plus(direction * int64(d.retries))
		return r.Between(bigint.Min(near, far), bigint.Max(near, far))
	case format.OrderFew:
		return rng.Pick(r, plan.targets)
	case format.OrderAlternating:
		sameSide := (len(plan.targets) + 1 - plan.place%2) / 2
		return plan.targets[2*r.Below(sameSide)+plan.place%2]
	case format.OrderRandom:
		return r.Between(lo, hi)
	case format.OrderEqual:
		if plan.previous == nil && d.retries%2 == 0 {
			return r.Between(lo, hi)
		}
	}
	return wanted
}
