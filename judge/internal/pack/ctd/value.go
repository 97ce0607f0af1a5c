package ctd

import (
	"math/big"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

const (
	// A computed fraction is exact until its denominator has more than exactBits.
	// It is then rounded to roundedBits, so that long sums stay quick.
	exactBits   = 4096
	roundedBits = 1024
)

type kind uint8

const (
	kindUnset kind = iota
	kindInteger
	kindFloat
	kindText
)

// value is a number or a string, and never changes. An integer that fits in an int64 is in small and has no box, so that
// the usual arithmetic allocates nothing.
type value struct {
	kind  kind
	small int64
	box   *box
}

// box holds a string, a float or a large integer.
type box struct {
	number      *big.Rat
	approximate float64 // the float64 nearest to number
	text        string
}

func integer(n int64) value { return value{kind: kindInteger, small: n} }

func textValue(s string) value { return value{kind: kindText, box: &box{text: s}} }

func boxed(k kind, r *big.Rat) value {
	approximate, _ := r.Float64()
	return value{kind: k, box: &box{number: r, approximate: approximate}}
}

func bigInteger(n *big.Int) value {
	if n.IsInt64() {
		return integer(n.Int64())
	}
	return boxed(kindInteger, new(big.Rat).SetInt(n))
}

func (v value) exact() *big.Rat {
	if v.box == nil {
		return new(big.Rat).SetInt64(v.small)
	}
	return v.box.number
}

func (v value) approximate() float64 {
	if v.box == nil {
		return float64(v.small)
	}
	return v.box.approximate
}

func (v value) bits() int { return max(v.exact().Num().BitLen(), v.exact().Denom().BitLen()) }

func (v value) String() string {
	switch {
	case v.kind == kindText:
		return `"` + syntax.Clip(v.box.text) + `"`
	case v.box == nil:
		return strconv.FormatInt(v.small, 10)
	case v.kind == kindInteger:
		return syntax.Clip(v.box.number.Num().String())
	}
	return new(big.Float).SetPrec(128).SetRat(v.box.number).Text('g', 30)
}

// appendKey appends bytes that two values share exactly if they are equal. 2 and 2.0 are equal.
func (v value) appendKey(key []byte) []byte {
	switch {
	case v.kind == kindText:
		key = strconv.AppendQuote(key, v.box.text)
	case v.box == nil:
		key = strconv.AppendInt(key, v.small, 10)
	default:
		key = append(key, v.box.number.RatString()...)
	}
	return append(key, ',')
}
