package bigint

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"
)

// AllDigits reports whether s holds nothing but decimal digits. It is true of the empty string.
func AllDigits(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c < '0' || c > '9' })
}

// Parse reads decimal digits that may follow a minus sign. The caller has checked that s is of that form.
func Parse(s string) Int {
	n, err := strconv.ParseInt(s, 10, 64)
	if err == nil {
		return Of(n)
	}
	b, _ := new(big.Int).SetString(s, 10)
	return FromBig(b)
}

func (a Int) String() string { return string(a.AppendDecimal(nil, 0, 0)) }

// MaxDigits returns at least the number of decimal digits, and not many more.
func (a Int) MaxDigits() int { return a.BitLen()*31/100 + 1 }

// AppendDecimal writes a/10^places, dropping zeros at the end down to minPlaces.
func (a Int) AppendDecimal(out []byte, places, minPlaces int) []byte {
	if places == 0 {
		if a.large == nil {
			return strconv.AppendInt(out, a.small, 10)
		}
		return a.large.Append(out, 10)
	}
	if a.Sign() < 0 {
		out = append(out, '-')
	}
	digits := a.Abs().AppendDecimal(nil, 0, 0)
	digits = append(bytes.Repeat([]byte{'0'}, max(places+1-len(digits), 0)), digits...)
	point := len(digits) - places
	end := max(len(bytes.TrimRight(digits, "0")), point+minPlaces)
	out = append(out, digits[:point]...)
	if end > point {
		out = append(out, '.')
		out = append(out, digits[point:end]...)
	}
	return out
}

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' < 10 }
