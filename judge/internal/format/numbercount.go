package format

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Disjoint returns ranges for the same numbers that are in ascending order, not empty and do not overlap.
func (s NumberSet) Disjoint() (merged []Interval) {
	ranges := lists.Filter(s.Ranges, func(r Interval) bool { return !r.Empty() })
	slices.SortFunc(ranges, func(a, b Interval) int { return a.Lo.Cmp(b.Lo) })
	for _, r := range ranges {
		last := len(merged) - 1
		if last >= 0 && merged[last].Holds(r.Lo) {
			merged[last].Hi = bigint.Max(merged[last].Hi, r.Hi)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// Count returns how many numbers the set has. If they are primes that would take long to count, exact is
// false and the result is too great.
func (s NumberSet) Count() (count bigint.Int, exact bool) {
	const sievedBits, maxSieved, maxTested = 40, 1 << 24, 1 << 16
	exact = true
	for _, r := range s.Disjoint() {
		width := r.Hi.Sub(r.Lo)
		steps := width.Div(s.Step).Plus(1)
		switch {
		case !s.Prime:
			count = count.Add(steps)
		case r.Hi.BitLen() <= sievedBits && width.Saturated() <= maxSieved && steps.Saturated() > maxTested:
			count = count.Plus(countBySieve(r.Lo.Int64(), r.Hi.Int64(), s.Step.Int64()))
		case steps.Saturated() <= maxTested:
			for x := r.Lo; !r.Hi.Less(x); x = x.Add(s.Step) {
				count = count.Add(fromBool(x.IsPrime()))
			}
		default:
			count = count.Add(steps)
			exact = false
		}
	}
	return count, exact
}

// countBySieve counts the primes among lo, lo+step and so on, up to hi. lo is at least 2.
func countBySieve(lo, hi, step int64) (count int64) {
	composite := make([]bool, hi-lo+1)
	for factor := int64(2); factor*factor <= hi; factor++ {
		if !bigint.Of(factor).IsPrime() {
			continue
		}
		for x := max(factor, (lo+factor-1)/factor) * factor; x <= hi; x += factor {
			composite[x-lo] = true
		}
	}
	for x := lo; x <= hi; x += step {
		if !composite[x-lo] {
			count++
		}
	}
	return count
}

// Least returns the n least numbers of the set in ascending order, or all of them if it has fewer.
func (s NumberSet) Least(poller *interrupt.Poller, n int) (numbers []bigint.Int) {
	x, found := s.AtLeast(s.Hull().Lo)
	for found && len(numbers) < n {
		poller.Step()
		numbers = append(numbers, x)
		x, found = s.AtLeast(x.Plus(1))
	}
	return numbers
}
