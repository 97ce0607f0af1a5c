package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// choose picks a new value from the allowed range of a variable.
func (d *drawer) choose(v *format.Var, lo, hi bigint.Int) (x bigint.Int, ok bool) {
	if lo.Equal(hi) || d.budgets.fills(v, d.retries) {
		return hi, true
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
	return x, true
}

// nearest returns the value of a variable from lo to hi that is nearest to x. If there is none, it fails.
func (d *drawer) nearest(_ *format.Var, x, lo, hi bigint.Int) (value bigint.Int, ok bool) {
	return x.Clamp(lo, hi), true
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
