package sequence

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// FillDistinct fills values with different numbers from a range that has enough, by Floyd's sampling.
func (m Maker) FillDistinct(values []bigint.Int, lo, hi bigint.Int) {
	r := m.Random
	n := int64(len(values))
	switch r.Below(8) {
	case 0:
		hi = lo.Plus(n - 1)
	case 1:
		lo = hi.Plus(1 - n)
	}
	wholeRange := hi.Sub(lo).Equal(bigint.Of(n - 1))
	var taken seen.Values
	for i := range values {
		m.Poller.Step()
		top := hi.Plus(int64(i) + 1 - n)
		if wholeRange {
			values[i] = top
			continue
		}
		values[i] = r.Between(lo, top)
		_, repeated := taken.Number(values[i], 0)
		if repeated {
			values[i] = top
			taken.Number(top, 0)
		}
	}
	rng.Shuffle(m.Poller, r, values)
}

// SpreadOut sorts values and moves them to different numbers of a set: each up to the first that is free,
// and those that find none down again. It returns false if the set has too few.
func (m Maker) SpreadOut(values []bigint.Int, set format.NumberSet) bool {
	Sort(m.Poller, values, format.Ascending, bigint.Int.Cmp)
	placed := 0
	for i, x := range values {
		m.Poller.Step()
		if i > 0 {
			x = bigint.Max(x, values[i-1].Plus(1))
		}
		next, found := set.AtLeast(x)
		if !found {
			break
		}
		values[i] = next
		placed++
	}
	limit := set.Hull().Hi
	for i := len(values) - 1; i >= placed || i >= 0 && limit.Less(values[i]); i-- {
		m.Poller.Step()
		next, found := set.AtMost(limit)
		if !found {
			return false
		}
		values[i] = next
		limit = next.Plus(-1)
	}
	return true
}

// sortedPoints draws n numbers from lo to hi in ascending order. They are distinct if there is room.
func (m Maker) sortedPoints(lo, hi bigint.Int, n int) []bigint.Int {
	// Numbers that may repeat become distinct when each is raised by its place.
	raise := int64(0)
	if !hi.Sub(lo).Less(bigint.Of(n - 1)) {
		raise = 1
	}
	top := hi.Plus(-raise * int64(n-1))
	points := make([]bigint.Int, n)
	for i := range points {
		m.Poller.Step()
		points[i] = m.Random.Between(lo, top)
	}
	Sort(m.Poller, points, format.Ascending, bigint.Int.Cmp)
	for i := range points {
		points[i] = points[i].Plus(raise * int64(i))
	}
	return points
}

// AllDiffer reports whether no two of some values are equal.
func AllDiffer(poller *interrupt.Poller, values []bigint.Int) bool {
	sorted := slices.Clone(values)
	Sort(poller, sorted, format.Ascending, bigint.Int.Cmp)
	return len(slices.CompactFunc(sorted, bigint.Int.Equal)) == len(values)
}
