package sequence

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// Ends are the two ends of a range. The gap that the range must have is taken off Right, so that Left <= Right is the only rule.
type Ends struct{ Left, Right bigint.Int }

// RangeBounds says which ranges a list may hold.
type RangeBounds struct {
	Shape       string // an option of the pin shape(l..r)
	Gap         int64  // how far the right end is above the left one, at least
	Least, Most Ends   // the bounds of each end
}

// Range draws a range that does not depend on the others.
func (m Maker) Range(b RangeBounds) Ends {
	const longestShort = 10
	r := m.Random
	switch b.Shape {
	case format.RangesPoint:
		x := r.Between(b.Least.Left, b.Most.Left)
		return Ends{x, x}
	case format.RangesShort:
		width := b.Most.Right.Sub(b.Least.Left).Div(bigint.Of(10)).Clamp(bigint.Of(1), bigint.Of(longestShort-1))
		firstLeft := b.Least.Right.Sub(width).Clamp(b.Least.Left, b.Most.Left)
		left := r.Between(firstLeft, b.Most.Left)
		lowest := bigint.Max(left, b.Least.Right)
		return Ends{left, r.Between(lowest, left.Add(width).Clamp(lowest, b.Most.Right))}
	}
	left, right := r.Between(b.Least.Left, b.Most.Left), r.Between(b.Least.Right, b.Most.Right)
	// If the two are the wrong way round, each lies within the bounds of the other end as well.
	return Ends{bigint.Min(left, right), bigint.Max(left, right)}
}

// NestedRanges returns n ranges, each within the one before it.
func (m Maker) NestedRanges(b RangeBounds, n int) []Ends {
	middle := b.Least.Left.Add(b.Most.Right).ShiftRight(1)
	lastLeft := bigint.Max(middle, b.Least.Right.Plus(-1)).Clamp(b.Least.Left, b.Most.Left)
	firstRight := lastLeft.Plus(1).Clamp(b.Least.Right, b.Most.Right)
	lefts := m.sortedPoints(b.Least.Left, lastLeft, n)
	rights := m.sortedPoints(firstRight, b.Most.Right, n)
	ranges := make([]Ends, n)
	for i := range ranges {
		ranges[i] = Ends{lefts[i], rights[n-1-i]}
	}
	return ranges
}

// DisjointRanges returns n ranges, each after the one before it, or nil if there is no room for them.
func (m Maker) DisjointRanges(b RangeBounds, n int) []Ends {
	step := b.Gap + 1 // from the right end of one range to the first place where the next can start
	top := b.Most.Right.Plus(-step * int64(n-1))
	if top.Less(b.Least.Left) {
		return nil
	}
	points := m.sortedPoints(b.Least.Left, top, 2*n)
	ranges := make([]Ends, n)
	for i := range ranges {
		shift := step * int64(i)
		ranges[i] = Ends{points[2*i].Plus(shift), points[2*i+1].Plus(shift)}
	}
	return ranges
}

// IndependentRanges draws n ranges, each on its own.
func (m Maker) IndependentRanges(b RangeBounds, n int) []Ends {
	ranges := make([]Ends, n)
	for i := range ranges {
		m.Poller.Step()
		ranges[i] = m.Range(b)
	}
	return ranges
}

// SpreadLeftEnds draws some ranges again so that their left ends differ, if there is room.
func (m Maker) SpreadLeftEnds(b RangeBounds, ranges []Ends) {
	for i, left := range m.shuffledPoints(b.Least.Left, b.Most.Left, len(ranges)) {
		one := b
		one.Least = Ends{left, bigint.Max(left, b.Least.Right)}
		one.Most.Left = left
		ranges[i] = m.Range(one)
	}
}

// SpreadRightEnds draws some ranges with one left end again so that their right ends differ, if there is room.
func (m Maker) SpreadRightEnds(b RangeBounds, ranges []Ends) {
	for i, right := range m.shuffledPoints(b.Least.Right, b.Most.Right, len(ranges)) {
		b.Least.Right = right
		b.Most.Right = right
		ranges[i] = m.Range(b)
	}
}

func (m Maker) shuffledPoints(lo, hi bigint.Int, n int) []bigint.Int {
	points := m.sortedPoints(lo, hi, n)
	rng.Shuffle(m.Poller, m.Random, points)
	return points
}
