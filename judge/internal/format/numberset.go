package format

import (
	"math"
	"math/big"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Interval is the numbers from Lo to Hi.
type Interval struct{ Lo, Hi bigint.Int }

// Empty reports whether the range holds no number.
func (r Interval) Empty() bool { return r.Hi.Less(r.Lo) }

// Holds reports whether x is in the range.
func (r Interval) Holds(x bigint.Int) bool { return !x.Less(r.Lo) && !r.Hi.Less(x) }

func emptyInterval() Interval { return Interval{Lo: bigint.Of(1)} }

// Filter passes the numbers that leave Remainder when divided by Step, and if Prime is set only the primes among them.
type Filter struct {
	Step, Remainder bigint.Int
	Prime           bool
	contradictory   bool // no number passes
}

func anyNumber() Filter { return Filter{Step: bigint.Of(1)} }

// withCongruence also requires a number to differ from remainder by a multiple of step, which is not zero.
// It joins that to the filter's own congruence by the Chinese remainder theorem.
func (f Filter) withCongruence(step, remainder bigint.Int) Filter {
	step = step.Abs()
	if f.Step.Equal(bigint.Of(1)) {
		f.Step = step
		f.Remainder = remainder.Mod(step)
		return f
	}
	var factor big.Int // f.Step times this is gcd, modulo step
	gcd := bigint.FromBig(new(big.Int).GCD(&factor, nil, f.Step.Big(), step.Big()))
	difference := remainder.Sub(f.Remainder)
	f.contradictory = f.contradictory || difference.Mod(gcd).Sign() != 0
	steps := difference.Div(gcd).Mul(bigint.FromBig(&factor))
	both := f.Step.Div(gcd).Mul(step)
	f.Remainder = f.Remainder.Add(f.Step.Mul(steps)).Mod(both)
	f.Step = both
	return f
}

// setOf returns the numbers in some ranges that pass the filter. It takes over the slice.
func (f Filter) setOf(ranges []Interval) NumberSet {
	for i, r := range ranges {
		if f.Prime {
			r = f.whereCanBePrime(r)
		}
		ranges[i] = f.trim(r)
	}
	return NumberSet{Ranges: ranges, Filter: f}
}

// whereCanBePrime cuts a range to where primes pass the filter, so that a search for one soon ends.
func (f Filter) whereCanBePrime(r Interval) Interval {
	r.Lo = bigint.Max(r.Lo, bigint.Of(2))
	if !r.Hi.IsInt64() {
		r.Hi = bigint.Min(r.Hi, bigint.FromBig(new(big.Int).SetUint64(math.MaxUint64)))
	}
	if f.Step.Equal(bigint.Of(1)) {
		return r
	}
	divisor := bigint.GCD(f.Step, f.Remainder) // It divides every number that passes.
	if !divisor.Equal(bigint.Of(1)) {
		r.Hi = bigint.Min(r.Hi, divisor)
	}
	return r
}

// trim returns the range from the first to the last number of r that passes.
func (f Filter) trim(r Interval) Interval {
	lo, found := f.First(r)
	if !found || f.contradictory {
		return emptyInterval()
	}
	hi, _ := f.Last(Interval{Lo: lo, Hi: r.Hi})
	return Interval{Lo: lo, Hi: hi}
}

// First returns the least number of a range that passes.
func (f Filter) First(r Interval) (x bigint.Int, found bool) {
	for x = r.Lo.Add(f.Remainder.Sub(r.Lo).Mod(f.Step)); !r.Hi.Less(x); x = x.Add(f.Step) {
		if !f.Prime || x.IsPrime() {
			return x, true
		}
	}
	return x, false
}

// Last returns the greatest number of a range that passes.
func (f Filter) Last(r Interval) (x bigint.Int, found bool) {
	for x = r.Hi.Sub(r.Hi.Sub(f.Remainder).Mod(f.Step)); !x.Less(r.Lo); x = x.Sub(f.Step) {
		if !f.Prime || x.IsPrime() {
			return x, true
		}
	}
	return x, false
}

// NumberSet is the numbers in Ranges that pass Filter: a Domain with its expressions evaluated. It has a range
// for each part of the domain. Both ends of a range are in the set, unless that range is empty.
type NumberSet struct {
	Ranges []Interval
	Filter
}

// NumbersBetween returns the set of all numbers from lo to hi.
func NumbersBetween(lo, hi bigint.Int) NumberSet {
	return NumberSet{Ranges: []Interval{{Lo: lo, Hi: hi}}, Filter: anyNumber()}
}

// Hull returns the range from the least number of the set to the greatest. It is empty if the set is.
func (s NumberSet) Hull() Interval {
	hull := emptyInterval()
	for _, r := range s.Ranges {
		switch {
		case r.Empty():
		case hull.Empty():
			hull = r
		default:
			hull = Interval{Lo: bigint.Min(hull.Lo, r.Lo), Hi: bigint.Max(hull.Hi, r.Hi)}
		}
	}
	return hull
}

// Within returns the numbers of the set from lo to hi.
func (s NumberSet) Within(lo, hi bigint.Int) NumberSet {
	hull := s.Hull()
	if !hull.Lo.Less(lo) && !hi.Less(hull.Hi) {
		return s
	}
	s.Ranges = slices.Clone(s.Ranges)
	for i, r := range s.Ranges {
		found := !r.Empty()
		if found && r.Lo.Less(lo) {
			r.Lo, found = s.First(Interval{Lo: lo, Hi: r.Hi})
		}
		if found && hi.Less(r.Hi) {
			r.Hi, found = s.Last(Interval{Lo: r.Lo, Hi: hi})
		}
		if !found {
			r = emptyInterval()
		}
		s.Ranges[i] = r
	}
	return s
}

// Congruent returns the numbers of the set that differ from remainder by a multiple of step, which is not zero.
func (s NumberSet) Congruent(step, remainder bigint.Int) NumberSet {
	return s.withCongruence(step, remainder).setOf(slices.Clone(s.Ranges))
}

// Part returns the numbers of the set that are in range i.
func (s NumberSet) Part(i int) NumberSet {
	return NumberSet{Ranges: s.Ranges[i : i+1], Filter: s.Filter}
}

// Has reports whether x is in the set.
func (s NumberSet) Has(x bigint.Int) bool {
	if !slices.ContainsFunc(s.Ranges, func(r Interval) bool { return r.Holds(x) }) {
		return false
	}
	_, found := s.First(Interval{Lo: x, Hi: x})
	return found
}

// AtLeast returns the least number of the set that is not less than x.
func (s NumberSet) AtLeast(x bigint.Int) (least bigint.Int, found bool) {
	for _, r := range s.Ranges {
		if r.Empty() || r.Hi.Less(x) {
			continue
		}
		next := r.Lo
		if next.Less(x) {
			next, _ = s.First(Interval{Lo: x, Hi: r.Hi})
		}
		if !found || next.Less(least) {
			least, found = next, true
		}
	}
	return least, found
}

// AtMost returns the greatest number of the set that is not greater than x.
func (s NumberSet) AtMost(x bigint.Int) (greatest bigint.Int, found bool) {
	for _, r := range s.Ranges {
		if r.Empty() || x.Less(r.Lo) {
			continue
		}
		next := r.Hi
		if x.Less(next) {
			next, _ = s.Last(Interval{Lo: r.Lo, Hi: x})
		}
		if !found || greatest.Less(next) {
			greatest, found = next, true
		}
	}
	return greatest, found
}

// Nearest returns the number of the set that is nearest to x. Of two, it takes the one nearer to zero, or else the positive.
func (s NumberSet) Nearest(x bigint.Int) (nearest bigint.Int, found bool) {
	below, hasBelow := s.AtMost(x)
	if hasBelow && below.Equal(x) {
		return x, true
	}
	above, hasAbove := s.AtLeast(x)
	if !hasAbove {
		return below, hasBelow
	}
	order := x.Sub(below).Cmp(above.Sub(x))
	if hasBelow && (order < 0 || order == 0 && x.Sign() > 0) {
		return below, true
	}
	return above, true
}
