package ctd

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// arithmetic has the operations on values. They end the check with a fault if a value is of the wrong kind or too large.
type arithmetic struct{ *control }

// text returns v, which must be a string.
func (ar arithmetic) text(v value) string {
	if v.kind != kindText {
		ar.fault("expected a string, found %s", v)
	}
	return v.box.text
}

// number returns v, which must be a number.
func (ar arithmetic) number(v value) value {
	if v.kind == kindText {
		ar.fault("expected a number, found %s", v)
	}
	return v
}

// count returns v, which must be an integer that is not negative.
func (ar arithmetic) count(v value, what string) int64 {
	if v.box != nil || v.small < 0 {
		ar.fault("%s must be an integer from 0 to 2^63-1, not %s", what, v)
	}
	return v.small
}

func (ar arithmetic) compare(x, y value) int {
	switch {
	case x.box == nil && y.box == nil:
		return cmp.Compare(x.small, y.small)
	case x.kind == kindText && y.kind == kindText:
		return strings.Compare(x.box.text, y.box.text)
	}
	// Rounding never reverses an order, so only a tie needs the exact values.
	order := cmp.Compare(ar.number(x).approximate(), ar.number(y).approximate())
	if order != 0 {
		return order
	}
	ar.Poll()
	return x.exact().Cmp(y.exact())
}

// computeSmall is the fast path of compute. It returns false if the result may overflow, or needs the general path.
func computeSmall(operator byte, a, b int64) (int64, bool) {
	switch {
	case operator == '+':
		return a + b, (a+b > a) == (b > 0)
	case operator == '-':
		return a - b, (a-b < a) == (b > 0)
	case operator == '*':
		return a * b, math.Abs(float64(a)*float64(b)) < 1<<62
	case operator == '/' && b > 0:
		return a / b, true
	case operator == '%' && b > 0:
		return a % b, true
	}
	return 0, false
}

func (ar arithmetic) compute(operator byte, x, y value) value {
	if x.box == nil && y.box == nil {
		n, ok := computeSmall(operator, x.small, y.small)
		if ok {
			return integer(n)
		}
	}
	ar.Poll()
	a, b := ar.number(x).exact(), ar.number(y).exact()
	whole := x.kind == kindInteger && y.kind == kindInteger
	result := new(big.Rat)
	switch {
	case operator == '+':
		result.Add(a, b)
	case operator == '-':
		result.Sub(a, b)
	case operator == '*':
		result.Mul(a, b)
	case operator == '^':
		result = ar.power(x, ar.count(y, "an exponent"))
	case b.Sign() == 0:
		ar.fault("%s is divided by zero", x)
	case operator == '%' && !whole:
		ar.fault("%% needs two integers, not %s and %s", x, y)
	case operator == '%':
		result.SetInt(new(big.Int).Rem(a.Num(), b.Num()))
	case whole:
		result.SetInt(new(big.Int).Quo(a.Num(), b.Num()))
	default:
		result.Quo(a, b)
	}
	if result.Denom().BitLen() > exactBits {
		new(big.Float).SetPrec(roundedBits).SetRat(result).Rat(result)
	}
	ar.checkBits(float64(max(result.Num().BitLen(), result.Denom().BitLen())))
	if whole {
		return bigInteger(result.Num())
	}
	return boxed(kindFloat, result)
}

func (ar arithmetic) checkBits(bits float64) {
	if bits > syntax.MaxBits {
		ar.fault("a result would have more than %d binary digits", syntax.MaxBits)
	}
}

func (ar arithmetic) power(base value, exponent int64) *big.Rat {
	ar.checkBits(float64(base.bits()-1) * float64(exponent))
	r, e := base.exact(), big.NewInt(exponent)
	// Powers of coprime numbers are coprime, so this skips SetFrac's slow reduction.
	result := new(big.Rat).SetInt(new(big.Int).Exp(r.Num(), e, nil))
	result.Denom().Exp(r.Denom(), e, nil)
	return result
}
