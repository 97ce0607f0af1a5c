package declare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// interval is the integers from lo to hi.
type interval struct{ lo, hi int64 }

func (i interval) String() string { return number(i.lo) + ".." + number(i.hi) }

// number writes an integer as a statement would.
func number(value int64) string {
	const fewestZeros = 4
	digits := strconv.FormatInt(value, 10)
	head := strings.TrimRight(digits, "0")
	zeros := len(digits) - len(head)
	switch {
	case zeros < fewestZeros || len(strings.TrimPrefix(head, "-")) > 1:
		return digits
	case head == "1" || head == "-1":
		return fmt.Sprintf("%s0^%d", head, zeros)
	}
	return fmt.Sprintf("%s*10^%d", head, zeros)
}

// role says how freely the bounds of some integers may be widened.
type role struct {
	// isSize says that they count something.
	isSize bool
	// least is the value to which a positive lower bound may fall.
	least int64
	// keepsMax forbids widening the upper bound.
	keepsMax bool
}

var sizeRole = role{isSize: true, least: 1}

// widen returns the bounds to declare for some integers.
func (w *writer) widen(n *observe.Numbers, r role) interval {
	// So many values show their bounds, however few the cases are.
	const veryMany = 1000
	bounds := widenToNearest(n, r)
	if w.hasFewCases && n.Count < veryMany {
		bounds = widenSamples(n, r)
	}
	if r.keepsMax {
		bounds.hi = n.Max
	}
	return bounds
}

// leastUpperBound is what samples are taken to allow, however small their values are.
const leastUpperBound = 10

// widenSamples gives bounds for values that only a few samples show. Samples are chosen to be small and ordinary, so
// the real bounds almost surely reach from 1 to a round number, and include those of the result.
func widenSamples(n *observe.Numbers, r role) interval {
	seen := interval{n.Min, n.Max}
	if !r.isSize && showsItsBounds(n) {
		return seen
	}
	bounds := interval{lo: min(n.Min, r.least), hi: roundUp(max(n.Max, -n.Min, leastUpperBound))}
	// Sizes are often at least 2, and samples then like to show that one.
	if r.isSize && n.Min == 2 && n.Count > 2 {
		bounds.lo = n.Min
	}
	// A lone -1 usually stands for "none".
	if n.Min < -1 || n.Max < 0 {
		bounds.lo = -bounds.hi
	}
	if n.Max < 0 {
		bounds.hi = -1
	}
	return bounds
}

// showsItsBounds reports whether even a few cases have enough of some integers to say that no others are meant.
func showsItsBounds(n *observe.Numbers) bool {
	const several, many, fewDistinct, large = 3, 12, 6, 100
	isFlag := n.Min >= -1 && n.Min < n.Max && n.Max <= 1
	isFarFromOne := n.Min >= large && n.Min < n.Max && n.Max-n.Min < n.Min/5
	isDigit := n.Min == 0 && n.Max == 9
	repeatsFewValues := n.AtMax >= several && len(n.Distinct) <= fewDistinct
	return n.Count >= several && (isFlag || isFarFromOne) || n.Count >= many && (isDigit || repeatsFewValues)
}

// widenToNearest gives bounds for values that many cases show. Such cases try the bounds on purpose, so an end moves
// only if it does not look chosen, and then no farther than to the nearest value that does.
func widenToNearest(n *observe.Numbers, r role) interval {
	bounds := interval{lo: likelyLowerBound(n, r), hi: n.Max}
	if n.Max > 0 {
		bounds.hi = likelyEnd(n.Max, n)
	}
	if n.Min < 0 {
		bounds.lo = -likelyEnd(-n.Min, n)
	}
	// A number that could only be 2, say, would not be in the input.
	if n.Min == n.Max && n.Max > 1 && !r.isSize {
		bounds.hi = max(n.Max, leastUpperBound)
	}
	return bounds
}

// seldom is how often a bound is reached by chance, and not because the cases were made to reach it.
const seldom = 4

// likelyEnd returns the magnitude of the bound on one side of zero, given that of the outermost value there.
func likelyEnd(end int64, n *observe.Numbers) int64 {
	round := roundUp(end)
	// The outermost of some random values is seldom farther than this from the end of their range.
	const gaps = 4
	reach := max((n.Max-n.Min)/int64(max(n.Count/gaps, 1)), round/1000)
	if end <= leastUpperBound || isRound(end) || isEverydayBound(end) || round-end > reach {
		return end
	}
	return round
}

// isEverydayBound reports whether a number bounds months, hours, letters, days, cards, minutes or degrees.
func isEverydayBound(value int64) bool {
	return slices.Contains([]int64{12, 13, 23, 24, 26, 31, 52, 59, 359, 360, 365, 366}, value)
}

// likelyLowerBound returns the lower bound of some integers. Statements nearly always give 0, 1, 2 or 3.
func likelyLowerBound(n *observe.Numbers, r role) int64 {
	const (
		highestUsual = 3
		// No statement is taken to demand a larger size than this, unless it fixes the size.
		largestLeastSize = 12
		largestFixedSize = 100
		leastLarge       = 1000
	)
	isFixed := n.Min == n.Max && n.Min <= largestFixedSize
	switch {
	case n.Min < highestUsual || isFixed:
		return n.Min
	case r.isSize && n.Min > highestUsual && (n.Min > largestLeastSize || n.AtMin <= seldom):
		return max(r.least, highestUsual)
	case n.AtMin > seldom || n.Min == highestUsual && (n.AtMin > 1 || r.isSize):
		return n.Min
	case n.Min == highestUsual:
		return highestUsual - 1
	case n.Min >= leastLarge && n.Max/10 < n.Min:
		// These may be years, or all have to have so many digits.
		power := roundUp(n.Min) / 2
		if isPowerOfTen(power) && n.Min-power <= (n.Max-n.Min)/10 {
			return power
		}
		return n.Min
	}
	return min(n.Min, r.least)
}

func isPowerOfTen(value int64) bool {
	return strings.TrimRight(strconv.FormatInt(value, 10), "0") == "1"
}

// roundUp returns the least of 1, 2, 5, 10, 20, 50 and so on that is not below a value, or the value if it is huge.
func roundUp(value int64) int64 {
	for power := int64(1); power <= layout.MaxInteger/10; power *= 10 {
		for _, factor := range []int64{1, 2, 5, 10} {
			if factor*power >= value {
				return factor * power
			}
		}
	}
	return value
}

// isRound reports whether a positive value looks chosen, as 300, 999 and 255 do.
func isRound(value int64) bool {
	const leastTwoDigits = 1000
	head := strings.TrimRight(strconv.FormatInt(value, 10), "0")
	hasZeros := value%10 == 0 && (len(head) == 1 || len(head) == 2 && value >= leastTwoDigits)
	isNines := strings.Trim(strconv.FormatInt(value, 10), "9") == ""
	isPowerOfTwo := value&(value-1) == 0 || value&(value+1) == 0
	return hasZeros || isNines || isPowerOfTwo
}
