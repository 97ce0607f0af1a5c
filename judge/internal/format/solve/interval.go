package solve

import (
	"math"
	"math/bits"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// infinity stands for any number that is too large for an int64.
const infinity = math.MaxInt64

// Interval is the numbers from Lo to Hi. Lo may be -infinity and Hi may be infinity. Arithmetic rounds
// outward, so larger numbers lose precision, but no value is ever left out.
type Interval struct{ Lo, Hi int64 }

// All returns the interval of every number.
func All() Interval { return Interval{-infinity, infinity} }

// Point returns the interval of one number.
func Point(x int64) Interval { return interval(x, x) }

// AtMost returns the interval of the numbers up to x.
func AtMost(x int64) Interval { return interval(-infinity, x) }

// AtLeast returns the interval of the numbers from x on.
func AtLeast(x int64) Interval { return interval(x, infinity) }

// Between returns an interval that holds the numbers from lo to hi.
func Between(lo, hi bigint.Int) Interval { return interval(lo.Saturated(), hi.Saturated()) }

// interval keeps each end from reaching the infinity on the other side, where it would pass for an exact number.
func interval(lo, hi int64) Interval {
	return Interval{min(max(lo, -infinity), infinity-1), max(hi, -infinity+1)}
}

// Empty reports whether the interval holds no number.
func (a Interval) Empty() bool { return a.Hi < a.Lo }

// IsPoint reports whether the interval holds exactly one number.
func (a Interval) IsPoint() bool { return a.Lo == a.Hi }

// HasLo reports whether the interval has a least number.
func (a Interval) HasLo() bool { return a.Lo > -infinity }

// HasHi reports whether the interval has a greatest number.
func (a Interval) HasHi() bool { return a.Hi < infinity }

// Meet returns the numbers that are in both intervals.
func (a Interval) Meet(b Interval) Interval { return Interval{max(a.Lo, b.Lo), min(a.Hi, b.Hi)} }

// Cut returns the part of lo..hi that is in the interval.
func (a Interval) Cut(lo, hi bigint.Int) (from, to bigint.Int) {
	if a.HasLo() {
		lo = bigint.Max(lo, bigint.Of(a.Lo))
	}
	if a.HasHi() {
		hi = bigint.Min(hi, bigint.Of(a.Hi))
	}
	return lo, hi
}

// Neg returns the negatives of the numbers.
func (a Interval) Neg() Interval { return Interval{-a.Hi, -a.Lo} }

func (a Interval) hull(b Interval) Interval { return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi)} }

func (a Interval) holdsZero() bool { return a.Lo <= 0 && a.Hi >= 0 }

func (a Interval) add(b Interval) Interval { return interval(sum(a.Lo, b.Lo), sum(a.Hi, b.Hi)) }

func (a Interval) sub(b Interval) Interval { return a.add(b.Neg()) }

func (a Interval) mul(b Interval) Interval { return corners(a, b, product) }

// div returns the quotients, rounded down.
func (a Interval) div(b Interval) Interval {
	switch {
	case b.Hi < 0:
		return a.Neg().div(b.Neg())
	case b.Lo <= 0:
		return All()
	}
	return interval(min(quotient(a.Lo, b.Lo), quotient(a.Lo, b.Hi)), max(quotient(a.Hi, b.Lo), quotient(a.Hi, b.Hi)))
}

// factors returns the whole numbers that give one of a when they are multiplied by one of b.
func (a Interval) factors(b Interval) Interval {
	switch {
	case b.Hi < 0:
		return a.Neg().factors(b.Neg())
	case b.Lo == 0 && b.Hi > 0 && !a.holdsZero():
		b.Lo = 1
	case b.Lo <= 0:
		return All()
	}
	// The least factor is the greatest one of the negated products, negated.
	return Interval{-a.Neg().div(b).Hi, a.div(b).Hi}
}

func (a Interval) abs() Interval { return Interval{max(a.Lo, -a.Hi, 0), max(a.Hi, -a.Lo)} }

// pow returns the powers, if the operation is monotonic on these intervals.
func (a Interval) pow(b Interval) Interval {
	if b.IsPoint() && b.Lo%2 == 0 {
		a = a.abs()
	}
	if b.Lo < 0 || a.Lo < 0 || a.Lo == 0 && !b.IsPoint() {
		return All()
	}
	return interval(power(a.Lo, b.Lo), power(a.Hi, b.Hi))
}

func corners(a, b Interval, op func(x, y int64) int64) Interval {
	p, q, r, s := op(a.Lo, b.Lo), op(a.Lo, b.Hi), op(a.Hi, b.Lo), op(a.Hi, b.Hi)
	return interval(min(p, q, r, s), max(p, q, r, s))
}

func isInfinite(x int64) bool { return x == infinity || x == -infinity }

// sum adds two lower ends or two upper ends, which are never opposite infinities.
func sum(x, y int64) int64 {
	switch {
	case isInfinite(x):
		return x
	case isInfinite(y):
		return y
	case y > 0 && x > infinity-y:
		return infinity
	case y < 0 && x < -infinity-y:
		return -infinity
	}
	return x + y
}

func product(x, y int64) int64 {
	high, low := bits.Mul64(uint64(max(x, -x)), uint64(max(y, -y)))
	size := int64(min(low, infinity))
	if high > 0 {
		size = infinity
	}
	if (x < 0) != (y < 0) {
		return -size
	}
	return size
}

// quotient divides by a positive number, and rounds down.
func quotient(x, y int64) int64 {
	if isInfinite(x) {
		return x
	}
	q := x / y
	if x%y < 0 {
		q--
	}
	return q
}

// power takes numbers that are not negative.
func power(x, n int64) int64 {
	result := int64(1)
	for range min(n, 64) { // By then the power is 0, 1 or infinite.
		result = product(result, x)
	}
	return result
}
