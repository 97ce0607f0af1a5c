package declare

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// decimalKeys declares numbers that are not all ordinary integers: those with a point, or with very many digits.
func (w *writer) decimalKeys(name string, c *observe.Column) []entry {
	seen := withIntegers(c.Decimals, c.Integers)
	d := seen
	if w.hasFewCases {
		d = widenDecimals(d)
	}
	lo := wholeBound(d.Min, d.MaxDigits, math.Floor)
	hi := wholeBound(d.Max, d.MaxDigits, math.Ceil)
	// A value that never reached a whole number may be one that must not, as a length of 0 or a probability of 1.
	// Beyond so many places, the value that was kept may be rounded.
	const exactPlaces = 15
	if lo == "0" && d.Min > 0 && d.MaxPlaces <= exactPlaces {
		lo = strconv.FormatFloat(d.Min, 'f', d.MaxPlaces, 64)
	}
	if hi == "1" && d.Max < 1 && d.MaxPlaces <= exactPlaces {
		hi = strconv.FormatFloat(d.Max, 'f', d.MaxPlaces, 64)
	}
	if reached := fmt.Sprintf("%.6g..%.6g", seen.Min, seen.Max); reached != lo+".."+hi {
		w.noteWidened(name, reached)
	}
	values := entry{"values", plain("%s..%s", lo, hi)}
	switch {
	case d.MaxPlaces == 0:
		return []entry{values}
	case d.MinPlaces == d.MaxPlaces:
		return []entry{values, {"decimals", plain("%d", d.MaxPlaces)}}
	}
	return []entry{values, {"decimals", plain("%d..%d", d.MinPlaces, d.MaxPlaces)}}
}

// withIntegers returns the facts of some decimals together with some integers.
func withIntegers(d observe.Decimals, n *observe.Numbers) observe.Decimals {
	if n.Count == 0 {
		return d
	}
	d.Min = min(d.Min, float64(n.Min))
	d.Max = max(d.Max, float64(n.Max))
	d.MinPlaces = 0
	d.MaxDigits = max(d.MaxDigits, len(strconv.FormatInt(max(n.Max, -n.Min), 10)))
	return d
}

// largestExact is the magnitude up to which a float64 tells all whole numbers apart, with room to spare.
const largestExact = 1e15

// widenDecimals does for decimals what widenSamples does for integers. Those up to 1 stay so, as probabilities must.
func widenDecimals(d observe.Decimals) observe.Decimals {
	magnitude := max(d.Max, -d.Min)
	switch {
	case magnitude >= largestExact/10:
		d.Min = min(d.Min, 1)
		return d
	case magnitude <= 1:
		d.Min = min(d.Min, 0.1)
		d.Max = max(d.Max, 0.9)
		return d
	}
	d.Min = min(d.Min, 1)
	d.Max = float64(roundUp(max(int64(math.Ceil(magnitude)), leastUpperBound)))
	if d.Min < 0 {
		d.Min = -d.Max
	}
	return d
}

// wholeBound rounds an end of a range outward to a whole number. One that a float64 cannot hold exactly becomes the
// last number with as many digits, or 1 if outward is toward zero.
func wholeBound(end float64, digits int, outward func(float64) float64) string {
	isAwayFromZero := outward(math.Copysign(0.5, end)) != 0
	switch {
	case math.Abs(end) < largestExact:
		return number(int64(outward(end)))
	case !isAwayFromZero:
		return number(int64(math.Copysign(1, end)))
	case end < 0:
		return fmt.Sprintf("-10^%d+1", digits)
	}
	return fmt.Sprintf("10^%d-1", digits)
}
