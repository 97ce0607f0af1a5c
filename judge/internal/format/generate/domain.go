package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// hasDomain reports whether new values of a variable are drawn from its domain, and not from all between its bounds.
func (d *drawer) hasDomain(v *format.Var) bool {
	return v.Domain != nil && (d.direct || !v.Domain.OnlyCongruences)
}

// allowedSet returns the values of a variable from lo to hi that can be drawn. If there is none, it fails.
func (d *drawer) allowedSet(v *format.Var, lo, hi bigint.Int) (set format.NumberSet, ok bool) {
	set = format.NumbersBetween(lo, hi)
	if d.hasDomain(v) {
		set = d.Allowed(v).Within(lo, hi)
	}
	if d.Fault != "" || set.Hull().Empty() {
		return set, d.fail(v.Pos, "no value of %s suited the other rules", v.Name)
	}
	return set, true
}

// pinnedInDomain is the end of allowedRange for a variable with a domain. It applies the pin to the values
// from lo to hi that the other rules leave, and returns the least and the greatest that remain.
func (d *drawer) pinnedInDomain(v *format.Var, lo, hi bigint.Int) (least, most bigint.Int, ok bool) {
	pin := d.pins[v.Slot]
	declared := d.Allowed(v)
	if pin.inPart {
		// Once the first element of a list has been at an end of the part, the others may be outside it.
		part := declared.Part(pin.part)
		if !pin.atBound() || !d.pastFirst || !part.Within(lo, hi).Hull().Empty() {
			declared = part
		}
	}
	if pin.kind == inRange && !pin.inPart {
		lo, hi = bigint.Max(lo, pin.lo), bigint.Min(hi, pin.hi)
	}
	left := declared.Within(lo, hi).Hull()
	if !left.Empty() {
		whole := declared.Hull()
		left.Lo, left.Hi = d.atPinnedBound(pin, whole.Lo, whole.Hi, left.Lo, left.Hi)
	}
	if d.Fault != "" || left.Empty() {
		return lo, hi, d.fail(v.Pos, "no value of %s suited the other rules", v.Name)
	}
	return left.Lo, left.Hi, true
}

// chooseInDomain is choose for a variable with a domain.
func (d *drawer) chooseInDomain(v *format.Var, lo, hi bigint.Int) (x bigint.Int, ok bool) {
	set, ok := d.allowedSet(v, lo, hi)
	if !ok {
		return x, false
	}
	hull := set.Hull()
	if hull.Lo.Equal(hull.Hi) || d.budgets.fills(v, d.retries) {
		return hull.Hi, true
	}
	x = d.drawFromParts(v, set.Filter, d.scaledParts(v, set, d.distinctNeeded))
	if v.IsSize {
		d.largestSize = max(d.largestSize, x.Sub(lo).Saturated())
	}
	return x, true
}

// scaledParts is scaledRange for a set that is not empty. It returns ranges that each hold some of its numbers.
// A size stays small as a whole. Any other value stays small within each part, so that every part is drawn.
func (d *drawer) scaledParts(v *format.Var, set format.NumberSet, room int64) (parts []format.Interval) {
	hull := set.Hull()
	top := d.fairTop(v, hull.Lo, hull.Hi)
	if v.IsSize {
		// The next size above the least is always in reach, so that a small scale has more than one to offer.
		second, _ := set.AtLeast(hull.Lo.Plus(1))
		from, to := d.withinScale(v, hull.Lo, top, room, bigint.Of(1))
		if len(set.Ranges) == 1 && second.Saturated() <= 4*d.scale {
			to = bigint.Min(top, bigint.Max(to, second))
		}
		small := set.Within(from, to)
		if !small.Hull().Empty() {
			set = small
		}
	}
	for _, r := range set.Within(hull.Lo, top).Ranges {
		if r.Empty() {
			continue
		}
		if !v.IsSize {
			r.Lo, r.Hi = d.withinScale(v, r.Lo, r.Hi, room, spacing(v, set.Filter, r.Lo, room))
		}
		parts = append(parts, r)
	}
	return parts
}

// spacing returns about how far apart the first so many numbers from lo are that pass a filter.
func spacing(v *format.Var, f format.Filter, lo bigint.Int, count int64) bigint.Int {
	switch {
	case f.Prime: // The average gap between primes is less than their number of bits.
		return f.Step.Mul(bigint.Of(lo.Plus(4*count).BitLen() + 1))
	case f.Step.Equal(bigint.Of(1)):
		return unitOf(v)
	}
	return f.Step
}

// drawFromParts draws a number that passes a filter from one of some ranges. Each range is as likely as
// another, however narrow. One list in four keeps to one of them.
func (d *drawer) drawFromParts(v *format.Var, f format.Filter, parts []format.Interval) bigint.Int {
	const keepsToOnePart, whichPart = 8, 9 // purposes of style
	part := parts[0]
	switch {
	case len(parts) == 1:
	case d.inList && d.retries == 0 && d.distinctNeeded == 0 && d.style(v, keepsToOnePart)%4 == 0:
		part = parts[d.style(v, whichPart)%uint64(len(parts))]
	default:
		part = rng.Pick(&d.random, parts)
	}
	// The draw is among the multiples of the step, so that the styles favour values that are allowed.
	first := f.Remainder.Sub(part.Lo).Div(f.Step).Neg()
	last := part.Hi.Sub(f.Remainder).Div(f.Step)
	x := f.Remainder.Add(d.drawBetween(v, first, last).Mul(f.Step))
	if !f.Prime {
		return x
	}
	prime, found := f.First(format.Interval{Lo: x, Hi: part.Hi})
	if !found {
		prime, _ = f.Last(format.Interval{Lo: part.Lo, Hi: x})
	}
	return prime
}

// fillFromDomain is the part of drawList that draws the values, for a variable with a domain.
func (d *drawer) fillFromDomain(v *format.Var, values []bigint.Int, lo, hi bigint.Int, distinct bool) bool {
	set, ok := d.allowedSet(v, lo, hi)
	if !ok {
		return false
	}
	if distinct {
		return d.fillDistinctFromSet(v, values, set)
	}
	parts := d.scaledParts(v, set, 0)
	for i := range values {
		d.Poller.Step()
		values[i] = d.drawFromParts(v, set.Filter, parts)
		if v.IsSize {
			d.largestSize = max(d.largestSize, values[i].Sub(lo).Saturated())
		}
	}
	return true
}

// fillDistinctFromSet fills values with different numbers of a set. It draws places in the ranges, and then
// moves each to the nearest free number, so that it needs to know neither how many primes there are nor where.
func (d *drawer) fillDistinctFromSet(v *format.Var, values []bigint.Int, set format.NumberSet) bool {
	r := &d.random
	n := int64(len(values))
	parts := d.scaledParts(v, set, n)
	// A part is drawn in proportion to how many of the values it could hold.
	var weightsUpTo []int64
	total := int64(0)
	for _, part := range parts {
		total += min(part.Hi.Sub(part.Lo).Div(set.Step).Plus(1).Saturated(), n)
		weightsUpTo = append(weightsUpTo, total)
	}
	const styles, allLowest, allHighest = 8, 0, 1
	style := r.Below(styles)
	for i := range values {
		d.Poller.Step()
		at, _ := slices.BinarySearch(weightsUpTo, r.Between(bigint.Of(1), bigint.Of(total)).Int64())
		part := parts[at]
		switch style {
		case allLowest:
			values[i] = part.Lo
		case allHighest:
			values[i] = part.Hi
		default:
			values[i] = r.Between(part.Lo.Sub(set.Step).Plus(1), part.Hi)
			values[i] = bigint.Max(values[i], part.Lo)
		}
	}
	if d.pins[v.Slot].atBound() {
		set = d.Allowed(v) // Only one value can be at the bound, so the others go beside it.
	}
	if !d.sequences().SpreadOut(values, set) {
		return d.fail(v.Pos, "there were not enough distinct values of %s", v.Name)
	}
	rng.Shuffle(d.Poller, r, values)
	return true
}
