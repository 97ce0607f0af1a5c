package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// choose picks a new value from the allowed range of a variable.
func (d *drawer) choose(v *format.Var, lo, hi bigint.Int) (x bigint.Int, ok bool) {
	if d.hasDomain(v) {
		return d.chooseInDomain(v, lo, hi)
	}
	if lo.Equal(hi) || d.budgets.fills(v, d.retries) {
		return hi, true
	}
	from, to := d.scaledRange(v, lo, hi, d.distinctNeeded)
	x = d.drawBetween(v, from, to)
	if v.IsSize {
		d.largestSize = max(d.largestSize, x.Sub(lo).Saturated())
	}
	return x, true
}

// drawBetween draws a number from lo to hi, in the manner that suits a variable.
func (d *drawer) drawBetween(v *format.Var, lo, hi bigint.Int) bigint.Int {
	switch {
	case d.inList:
		return d.styled(v, lo, hi)
	case v.IsSize && d.scale > 0 && d.random.OneIn(2):
		// Most bugs need a few elements to show, and the smallest sizes have few inputs to offer.
		return bigint.Max(d.random.Between(lo, hi), d.random.Between(lo, hi))
	}
	return d.random.BoundaryBiased(lo, hi)
}

// nearest returns the value of a variable from lo to hi that is nearest to x. If there is none, it fails.
// A size is rounded down where it can be, so that a list from which a part was cut does not grow back.
func (d *drawer) nearest(v *format.Var, x, lo, hi bigint.Int) (value bigint.Int, ok bool) {
	if v.Domain == nil {
		return x.Clamp(lo, hi), true
	}
	set := d.Allowed(v).Within(lo, hi)
	if v.IsSize {
		value, ok = set.AtMost(x)
	}
	if !ok {
		value, ok = set.Nearest(x)
	}
	if !ok || d.Fault != "" {
		return value, d.fail(v.Pos, "no value of %s suited the other rules", v.Name)
	}
	return value, true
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
	if d.direct {
		lo, hi = d.withinDirectBounds(v, lo, hi)
	}
	lo, hi = d.withinGraphSizes(v, lo, hi)
	pin := &d.pins[v.Slot]
	pin.drawn = true
	if pin.floor != nil {
		lo = bigint.Max(lo, *pin.floor)
	}
	for _, b := range d.budgets {
		hi = d.highestAffordable(b, b.most, v, lo, hi)
	}
	switch {
	case d.hasDomain(v):
		return d.pinnedInDomain(v, lo, hi)
	case pin.kind == inRange:
		lo, hi = bigint.Max(lo, pin.lo), bigint.Min(hi, pin.hi)
	case !hi.Less(lo):
		lo, hi = d.atPinnedBound(*pin, least, most, lo, hi)
	}
	if d.Fault != "" || hi.Less(lo) {
		return lo, hi, d.fail(v.Pos, "no value of %s suited the other rules", v.Name)
	}
	return lo, hi, true
}

// withinDirectBounds narrows a range by the bounds that count only when an input is built directly.
func (d *drawer) withinDirectBounds(v *format.Var, lo, hi bigint.Int) (from, to bigint.Int) {
	for _, e := range v.DirectFloors {
		lo = bigint.Max(lo, d.Eval(e))
	}
	for _, e := range v.DirectCeilings {
		hi = bigint.Min(hi, d.Eval(e))
	}
	return lo, hi
}

// atPinnedBound applies the pin min or max to lo..hi, which is what the rules leave of the declared least..most.
func (d *drawer) atPinnedBound(pin pinned, least, most, lo, hi bigint.Int) (from, to bigint.Int) {
	const dropPinAfter = 20 // retries of one element
	// The pins min and max ask for the declared bound itself. Once the first element of
	// a list has reached it, the others only need to come as near as the rules allow.
	nearest := d.relaxed || d.pastFirst
	switch {
	case d.pastFirst && d.retries > dropPinAfter:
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
	return lo, hi
}

// scaledRange cuts an allowed range down to the scale of this attempt, leaving room for that many different values.
func (d *drawer) scaledRange(v *format.Var, lo, hi bigint.Int, room int64) (from, to bigint.Int) {
	return d.withinScale(v, lo, d.fairTop(v, lo, hi), room, unitOf(v))
}

// fairTop returns the greatest value from lo to hi that takes no more than a fair share of any sum, or else lo.
func (d *drawer) fairTop(v *format.Var, lo, hi bigint.Int) bigint.Int {
	for _, b := range d.budgets {
		hi = bigint.Max(lo, d.highestAffordable(b, b.fair, v, lo, hi))
	}
	return hi
}

// unitOf returns the number 1 as a variable holds it.
func unitOf(v *format.Var) bigint.Int {
	if v.Places == 0 {
		return bigint.Of(1)
	}
	return bigint.PowerOfTen(v.Places)
}

// withinScale is the part of scaledRange that applies the scale, which it counts in some unit.
func (d *drawer) withinScale(v *format.Var, lo, hi bigint.Int, room int64, unit bigint.Int) (from, to bigint.Int) {
	const dropScaleAfter, smallRange = 12, 100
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
	width := bigint.Of(max(reach, room)).Mul(unit)
	origin := bigint.Int{}.Clamp(lo, hi)
	top := origin.Add(width)
	if origin.Equal(bigint.Of(1)) && reach > 1 && room == 0 {
		top = width // A scale of 6 means 1..6, not 1..7.
	}
	return bigint.Max(lo, origin.Sub(width)), bigint.Min(hi, top)
}
