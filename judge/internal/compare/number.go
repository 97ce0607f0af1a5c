package compare

import (
	"math"
	"math/big"
	"strconv"
)

// slack widens a tolerance, so that binary rounding cannot fail an error that
// is exactly on the bound.
const slack = 1 + 1e-9

// isDecimal reports whether token is [sign] digits [. digits] [e [sign] digits],
// with a digit on at least one side of the point, and whether it is an integer.
// This leaves out what strconv also takes: hex, underscores, inf and nan.
func isDecimal(token []byte) (decimal, integer bool) {
	i := 0
	accept := func(x, y byte) bool {
		if i < len(token) && (token[i] == x || token[i] == y) {
			i++
			return true
		}
		return false
	}
	digits := func() int {
		start := i
		for i < len(token) && token[i]-'0' <= 9 {
			i++
		}
		return i - start
	}
	accept('+', '-')
	n := digits()
	if n > 0 && i == len(token) {
		return true, true
	}
	if accept('.', '.') {
		n += digits()
	}
	if accept('e', 'E') {
		accept('+', '-')
		if digits() == 0 {
			return false, false
		}
	}
	return n > 0 && i == len(token), false
}

// number is a decimal token within the range of float64.
type number struct {
	token   []byte
	value   float64
	integer bool
}

func parseNumber(token []byte) (number, bool) {
	decimal, integer := isDecimal(token)
	if !decimal {
		return number{}, false
	}
	value, err := strconv.ParseFloat(string(token), 64)
	return number{token: token, value: value, integer: integer}, err == nil
}

// distance is |x - y|, subtracted before rounding, since float64 cannot tell
// 19-digit integers apart.
func distance(x, y number) float64 {
	d, _ := new(big.Rat).Sub(x.exact(), y.exact()).Float64()
	return math.Abs(d)
}

func (n number) exact() *big.Rat {
	// Zero also stands for 1e-999999999, which must not be expanded.
	if n.value != 0 {
		if r, ok := new(big.Rat).SetString(string(n.token)); ok {
			return r
		}
	}
	return new(big.Rat).SetFloat64(n.value)
}

// bound is the largest error allowed around the expected value.
func (o *Options) bound(expected float64) float64 {
	relative := o.Relative * math.Abs(expected)
	if relative > o.Absolute {
		return relative * slack
	}
	return o.Absolute * slack
}

// closeEnough reports whether both tokens are numbers within the tolerance.
func (o *Options) closeEnough(want, got []byte) bool {
	x, ok := parseNumber(want)
	isExact := x.integer && o.ExactIntegers
	if !ok || isExact && !o.IgnoreNotation {
		return false
	}
	y, ok := parseNumber(got)
	if !ok {
		return false
	}
	if isExact {
		return distance(x, y) == 0
	}
	estimate := math.Abs(x.value - y.value)
	bound := o.bound(x.value)
	if o.Doubles && estimate <= bound {
		return true
	}
	// Exact arithmetic is slow, so it is used only where rounding could change the result.
	rounding := max(math.Abs(x.value), math.Abs(y.value)) * 0x1p-50
	if math.Abs(estimate-bound) <= rounding {
		return distance(x, y) <= bound
	}
	return estimate <= bound
}
