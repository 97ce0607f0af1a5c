package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// declaredRange evaluates the bounds of a variable.
func (b *builder) declaredRange(v *format.Var) (lo, hi bigint.Int, ok bool) {
	lo, hi = b.Eval(v.Min), b.Eval(v.Max)
	if v.Role == format.RoleLength || v.IsSize && v.Role == format.RoleTally {
		lo = bigint.Max(lo, bigint.Int{})
	}
	return lo, hi, b.Fault == "" && !hi.Less(lo) || b.fail(v.Pos, "the range of %s was empty", v.Name)
}

// allowedRange gives the values of a variable that its bounds, its pin and the rules that follow allow.
func (b *builder) allowedRange(v *format.Var) (lo, hi bigint.Int, ok bool) {
	least, most, ok := b.declaredRange(v)
	if !ok {
		return lo, hi, false
	}
	lo, hi = least, most
	for _, e := range v.Floors {
		lo = bigint.Max(lo, b.Eval(e))
	}
	for _, e := range v.Ceilings {
		hi = bigint.Min(hi, b.Eval(e))
	}
	b.pins[v.Slot].drawn = true
	pin := b.pins[v.Slot]
	if pin.floor != nil {
		lo = bigint.Max(lo, *pin.floor)
	}
	for _, budget := range b.budgets {
		hi = b.highestAffordable(budget, budget.most, v, lo, hi)
	}
	const patience = 20
	switch {
	case pin.kind == inRange:
		lo, hi = bigint.Max(lo, pin.lo), bigint.Min(hi, pin.hi)
	case hi.Less(lo) || b.pastFirst && b.retries > patience:
	case pin.kind == atMin && (b.relaxed || b.pastFirst):
		hi = lo
	case pin.kind == atMin:
		hi = least
	case pin.kind == atMax && (b.relaxed || b.pastFirst):
		lo = hi
	case pin.kind == atMax:
		lo = most
	}
	return lo, hi, b.Fault == "" && !hi.Less(lo) || b.fail(v.Pos, "no value of %s suited the other rules", v.Name)
}

// scaledRange cuts a window down to the scale of this attempt, leaving room for some different values.
func (b *builder) scaledRange(v *format.Var, lo, hi bigint.Int, room int64) (bigint.Int, bigint.Int) {
	const patience, smallRange = 12, 100
	for _, budget := range b.budgets {
		hi = bigint.Max(lo, b.highestAffordable(budget, budget.share, v, lo, hi))
	}
	reach := b.scale
	switch {
	case v.Role == format.RoleOption:
		return lo, hi
	case v.IsSize && v.Unbounded && reach == 0:
		reach = 1000
	case v.IsSize && reach == 0:
		return lo, bigint.Min(hi, lo.Plus(max(b.sizeCap, room)))
	case v.IsSize:
		reach = min(reach, b.sizeCap)
	case reach == 0 || b.extreme || b.retries > patience || b.style(v, 1)%2 == 0 && hi.Sub(lo).Less(bigint.Of(smallRange)):
		return lo, hi
	}
	width := bigint.Of(max(reach, room))
	if v.Places > 0 {
		width = width.Mul(bigint.PowerOfTen(v.Places))
	}
	origin := bigint.Int{}.Clamp(lo, hi)
	top := origin.Add(width)
	if origin.Equal(bigint.Of(1)) && reach > 1 && room == 0 {
		top = width
	}
	return bigint.Max(lo, origin.Sub(width)), bigint.Min(hi, top)
}

// style is a random number that is the same for a variable all through an attempt.
func (b *builder) style(v *format.Var, purpose uint64) uint64 {
	r := random{b.styleSeed + uint64(v.Slot)<<8 + purpose}
	return r.next() >> 1
}

// draw chooses the value of a variable, and stores it.
func (b *builder) draw(v *format.Var, model *format.Node) (x bigint.Int, ok bool) {
	var lo, hi bigint.Int
	switch {
	case b.planned[v.Slot] != nil:
		x, ok = *b.planned[v.Slot], true
	case model != nil:
		lo, hi, ok = b.declaredRange(v)
		x = model.Value.Clamp(lo, hi)
	default:
		if lo, hi, ok = b.allowedRange(v); ok {
			x = b.choose(v, lo, hi)
		}
	}
	if ok {
		b.Values[v.Slot] = x
	}
	return x, ok
}

func (b *builder) choose(v *format.Var, lo, hi bigint.Int) (x bigint.Int) {
	if lo.Equal(hi) {
		return lo
	}
	if b.fills(v) {
		return hi
	}
	from, to := b.scaledRange(v, lo, hi, b.distinctNeeded)
	switch {
	case b.inList:
		x = b.styled(v, from, to)
	case v.IsSize && b.scale > 0 && b.random.oneIn(2):
		// Most faults need a few elements, and the smallest sizes have few inputs to offer.
		x = bigint.Max(b.random.between(from, to), b.random.between(from, to))
	default:
		x = b.random.boundaryBiased(from, to)
	}
	if v.IsSize {
		b.largestSize = max(b.largestSize, x.Sub(lo).Saturated())
	}
	return x
}

// styled draws an element of a list, in the style that the list has in this attempt.
func (b *builder) styled(v *format.Var, lo, hi bigint.Int) bigint.Int {
	r := &b.random
	if b.retries > 0 || b.distinctNeeded > 0 && !b.random.oneIn(8) {
		return r.between(lo, hi)
	}
	fewValues := func(n int) bigint.Int {
		fixed := random{b.style(v, uint64(2+r.below(n)))}
		return fixed.boundaryBiased(lo, hi)
	}
	style := b.style(v, 0) % 20
	if v.Role == format.RoleOption && r.oneIn(8) {
		style = 19 // a list of one kind of query seldom prints anything
	}
	switch style {
	case 0:
		return lo
	case 1, 2:
		return hi
	case 3:
		return fewValues(1)
	case 4, 5:
		return fewValues(3)
	case 6:
		return [...]bigint.Int{lo, hi}[r.below(2)]
	case 7:
		return r.between(hi.Sub(hi.Sub(lo).ShiftRight(4)), hi)
	case 8:
		return r.anyMagnitude(lo, hi)
	case 9, 10:
		return r.boundaryBiased(lo, hi)
	}
	return r.between(lo, hi)
}
