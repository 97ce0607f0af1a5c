package sequence

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// Permute moves values to the places that an option of order(NAME) gives them.
func (m Maker) Permute(order string, values []bigint.Int) {
	switch order {
	case format.OrderAscending, format.OrderDescending:
		Sort(m.Poller, values, format.OrderNamed(order), bigint.Int.Cmp)
	case format.OrderNearlySorted:
		m.nearlySort(values)
	case format.OrderAlternating:
		m.alternate(values)
	case format.OrderMountain:
		m.foldAroundMiddle(values, format.Ascending)
	case format.OrderValley:
		m.foldAroundMiddle(values, format.Descending)
	default:
		rng.Shuffle(m.Poller, m.Random, values)
	}
}

// nearlySort sorts values and then swaps up to one pair in two hundred. Unless all are equal, some end up out of order.
func (m Maker) nearlySort(values []bigint.Int) {
	const valuesPerSwap = 200
	Sort(m.Poller, values, format.Ascending, bigint.Int.Cmp)
	for range 1 + m.Random.Below(len(values)/valuesPerSwap) {
		m.Poller.Step()
		rng.SwapTwo(m.Random, values)
	}
	if !IsInOrder(format.OrderAscending, values) {
		return
	}
	start := m.Random.Below(len(values))
	for step := range values {
		i := (start + step) % len(values)
		if i > 0 && !values[i].Equal(values[i-1]) {
			values[i], values[i-1] = values[i-1], values[i]
			return
		}
	}
}

// alternate puts the lower half of some values at the first, third and so on of their places, and the upper half between.
func (m Maker) alternate(values []bigint.Int) {
	sorted := slices.Clone(values)
	Sort(m.Poller, sorted, format.Descending, bigint.Int.Cmp)
	high, low := sorted[:len(sorted)/2], sorted[len(sorted)/2:]
	// A value that is in both halves is kept away from itself only if they stay in descending order.
	if len(high) > 0 && !high[len(high)-1].Equal(low[0]) {
		rng.Shuffle(m.Poller, m.Random, low)
		rng.Shuffle(m.Poller, m.Random, high)
	}
	for i := range values {
		values[i] = [2][]bigint.Int{low, high}[i%2][i/2]
	}
}

// foldAroundMiddle makes values run in one direction and then back.
func (m Maker) foldAroundMiddle(values []bigint.Int, first format.Order) {
	sorted := slices.Clone(values)
	Sort(m.Poller, sorted, first, bigint.Int.Cmp)
	left, right := 0, len(values)-1
	for i, x := range sorted {
		m.Poller.Step()
		// The first two go to different ends, so that the list has both slopes.
		goesLeft := m.Random.OneIn(2)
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

// IsInOrder reports whether each of some values may follow the one before it.
func IsInOrder(order string, values []bigint.Int) bool {
	for i := 1; i < len(values); i++ {
		if !MayFollow(order, i, values[i-1], values[i]) {
			return false
		}
	}
	return true
}

// MayFollow reports whether x, at a place counted from 0, may follow another value. Most orders allow any neighbours.
func MayFollow(order string, place int, previous, x bigint.Int) bool {
	step := x.Cmp(previous)
	switch order {
	case format.OrderAscending:
		return step >= 0
	case format.OrderDescending:
		return step <= 0
	case format.OrderEqual:
		return step == 0
	case format.OrderAlternating:
		if place%2 == 1 {
			return step > 0
		}
		return step < 0
	}
	return true
}

// SometimesSort leaves most lists alone, and makes the rest ascending, descending or ascending but for one swap.
func (m Maker) SometimesSort(values []bigint.Int) {
	r := m.Random
	switch r.Below(10) {
	case 0:
		Sort(m.Poller, values, format.Ascending, bigint.Int.Cmp)
	case 1:
		Sort(m.Poller, values, format.Descending, bigint.Int.Cmp)
	case 2:
		Sort(m.Poller, values, format.Ascending, bigint.Int.Cmp)
		rng.SwapTwo(r, values)
	}
}

// LowAndHigh returns n values, taken in turn from the lower and the upper half of the different values of a pool.
func (m Maker) LowAndHigh(pool []bigint.Int, n int) []bigint.Int {
	pool = slices.Clone(pool)
	Sort(m.Poller, pool, format.Ascending, bigint.Int.Cmp)
	pool = slices.CompactFunc(pool, bigint.Int.Equal)
	middle := (len(pool) + 1) / 2
	halves := [2][]bigint.Int{pool[:middle], pool[min(middle, len(pool)-1):]}
	values := make([]bigint.Int, n)
	for i := range values {
		m.Poller.Step()
		values[i] = rng.Pick(m.Random, halves[i%2])
	}
	return values
}
