package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// permute moves values to the places that an option of order(NAME) gives them.
func (d *drawer) permute(order string, values []bigint.Int) {
	switch order {
	case format.OrderAscending, format.OrderDescending:
		sortBy(d.Poller, values, format.OrderNamed(order), bigint.Int.Cmp)
	case format.OrderNearlySorted:
		d.nearlySort(values)
	case format.OrderAlternating:
		d.alternate(values)
	case format.OrderMountain:
		d.foldAroundMiddle(values, format.Ascending)
	case format.OrderValley:
		d.foldAroundMiddle(values, format.Descending)
	default:
		rng.Shuffle(d.Poller, &d.random, values)
	}
}

// nearlySort sorts values and then swaps up to one pair in two hundred. Unless all are equal, some end up out of order.
func (d *drawer) nearlySort(values []bigint.Int) {
	sortBy(d.Poller, values, format.Ascending, bigint.Int.Cmp)
	for range 1 + d.random.Below(len(values)/200) {
		d.Poller.Step()
		rng.SwapTwo(&d.random, values)
	}
	if !isInOrder(format.OrderAscending, values) {
		return
	}
	start := d.random.Below(len(values))
	for step := range values {
		i := (start + step) % len(values)
		if i > 0 && !values[i].Equal(values[i-1]) {
			values[i], values[i-1] = values[i-1], values[i]
			return
		}
	}
}

// alternate puts the lower half of some values at the first, third and so on of their places, and the upper half between.
func (d *drawer) alternate(values []bigint.Int) {
	sorted := slices.Clone(values)
	sortBy(d.Poller, sorted, format.Descending, bigint.Int.Cmp)
	high, low := sorted[:len(sorted)/2], sorted[len(sorted)/2:]
	// A value that is in both halves is kept away from itself only if they stay in descending order.
	if len(high) > 0 && !high[len(high)-1].Equal(low[0]) {
		rng.Shuffle(d.Poller, &d.random, low)
		rng.Shuffle(d.Poller, &d.random, high)
	}
	for i := range values {
		values[i] = [2][]bigint.Int{low, high}[i%2][i/2]
	}
}

// foldAroundMiddle makes values run in one direction and then back.
func (d *drawer) foldAroundMiddle(values []bigint.Int, first format.Order) {
	sorted := slices.Clone(values)
	sortBy(d.Poller, sorted, first, bigint.Int.Cmp)
	left, right := 0, len(values)-1
	for i, x := range sorted {
		d.Poller.Step()
		// The first two go to different ends, so that the list has both slopes.
		goesLeft := d.random.OneIn(2)
		if i == 1 {
			goesLeft = left == 0
		}
		if goesLeft {
			values[left] = x
			left++
		} else {
			values[right] = x
			right--
		}
	}
}

// isInOrder reports whether each of some values may follow the one before it.
func isInOrder(order string, values []bigint.Int) bool {
	for i := 1; i < len(values); i++ {
		if !mayFollow(order, i, values[i-1], values[i]) {
			return false
		}
	}
	return true
}

// mayFollow reports whether x, at a place counted from 0, may follow another value. Most orders allow any neighbours.
func mayFollow(order string, place int, previous, x bigint.Int) bool {
	step := x.Cmp(previous)
	switch order {
	case format.OrderAscending:
		return step >= 0
	case format.OrderDescending:
		return step <= 0
	case format.OrderEqual:
		return step == 0
	case format.OrderAlternating:
		return step == 2*(place%2)-1
	}
	return true
}
