package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// applySum brings the sum of the values within its bounds, if it has any.
func (a *arrayBuilder) applySum() bool {
	sum := a.array.Sum
	if a.buildsDistinctStrings() {
		return a.fitLengths(a.array.Element.(*format.String))
	}
	if sum == nil {
		return true
	}
	least, most, ok := a.allowedRange(sum)
	if !ok {
		return false
	}
	// Shrinking and mutating keep no bytes of format version 1, so a model is always fitted directly.
	if a.hasDomain(a.element) || sum.Domain != nil || a.distinctValues() && (a.direct || a.model != nil) {
		return a.fitSum(least, most)
	}
	total := bigint.Sum(a.values)
	target := total.Clamp(least, most)
	if len(a.values) > 0 && !target.Equal(total) {
		total, ok = a.moveSum(total, target)
		if !ok {
			return false
		}
	}
	if !target.Equal(total) {
		return a.fail(sum.Pos, "%s could not be brought within its bounds", sum.Name)
	}
	if a.distinctValues() {
		sorted := slices.Clone(a.values)
		sortBy(a.Poller, sorted, format.Ascending, bigint.Int.Cmp)
		if len(slices.CompactFunc(sorted, bigint.Int.Equal)) < len(a.values) {
			return a.fail(a.array.Pos, "distinct values of %s did not add up right", a.array.Name)
		}
	}
	return true
}

// moveSum moves the values, within their bounds, from one sum toward another. It returns the sum that they reach.
func (a *arrayBuilder) moveSum(total, target bigint.Int) (reached bigint.Int, ok bool) {
	values := a.values
	pin := a.pins[a.element.Slot]
	lo, hi, ok := a.declaredRange(a.element)
	if ok && pin.kind == inRange {
		lo, hi, ok = a.allowedRange(a.element)
	}
	if !ok {
		return total, false
	}

	// New values are mostly scaled toward a bound first. That keeps them alike, where the
	// next step alone would leave a few with all of the sum.
	base := hi
	if target.Less(total) {
		base = lo
	}
	baseSum := base.Mul(bigint.Of(len(values)))
	if a.model == nil && !pin.atBound() && !total.Equal(baseSum) && !a.random.OneIn(4) {
		for i, x := range values {
			a.Poller.Step()
			distance := x.Sub(base).Mul(target.Sub(baseSum)).Div(total.Sub(baseSum))
			values[i] = base.Add(distance).Clamp(lo, hi)
		}
		total = bigint.Sum(values)
	}

	// The last values take up what remains, so that the first can stay at a pinned bound.
	first := values[0]
	for i, x := range slices.Backward(values) {
		a.Poller.Step()
		values[i] = x.Add(target.Sub(total)).Clamp(lo, hi)
		total = total.Add(values[i].Sub(x))
	}
	if pin.atBound() && !a.relaxed && !first.Equal(values[0]) {
		return total, a.fail(a.array.Sum.Pos, "%s left no element at its bound", a.array.Sum.Name)
	}
	return total, true
}
