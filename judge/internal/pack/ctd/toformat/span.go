package toformat

import (
	"math/big"
	"slices"
)

// span holds bounds on all values that a number can have. Either may be nil, for none.
type span struct{ low, high *big.Rat }

func (s span) isAtLeast(n int64) bool { return s.low != nil && s.low.Cmp(big.NewRat(n, 1)) >= 0 }

// always reports whether a comparison holds between every value of a span and every value of another.
func (s span) always(op string, other span) bool {
	switch op {
	case "<":
		return s.high != nil && other.low != nil && s.high.Cmp(other.low) < 0
	case "<=":
		return s.high != nil && other.low != nil && s.high.Cmp(other.low) <= 0
	case "==":
		return s.always("<=", other) && s.always(">=", other)
	case "!=":
		return s.always("<", other) || s.always(">", other)
	}
	return other.always(mirrored(op), s)
}

func spanOf(t *term) span {
	switch {
	case t == nil:
		return span{}
	case t.value != nil:
		return span{t.value, t.value}
	case t.variable != nil:
		return t.variable.span
	}
	switch t.op {
	case "len", opElement:
		return spanOf(t.args[0])
	case opNegate:
		return spanOf(t.args[0]).negated()
	case "+":
		return spanOf(t.args[0]).plus(spanOf(t.args[1]))
	case "-":
		return spanOf(t.args[0]).plus(spanOf(t.args[1]).negated())
	case "*":
		return spanOfProduct(t.args[0], t.args[1])
	case "/", "%":
		dividend := spanOf(t.args[0])
		if dividend.isAtLeast(0) {
			return span{new(big.Rat), dividend.high}
		}
	case "abs":
		return span{low: new(big.Rat)}
	case "if", "min", "max":
		a, b := spanOf(t.args[len(t.args)-2]), spanOf(t.args[len(t.args)-1])
		return hull(a.low, a.high, b.low, b.high)
	}
	return span{}
}

func (s span) negated() span {
	minusOne := big.NewRat(-1, 1)
	return span{bound((*big.Rat).Mul, s.high, minusOne), bound((*big.Rat).Mul, s.low, minusOne)}
}

func (s span) plus(other span) span {
	return span{bound((*big.Rat).Add, s.low, other.low), bound((*big.Rat).Add, s.high, other.high)}
}

func spanOfProduct(x, y *term) span {
	a, b := spanOf(x), spanOf(y)
	times := func(p, q *big.Rat) *big.Rat { return bound((*big.Rat).Mul, p, q) }
	product := hull(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high))

	// A product such as n*(n-1) is never negative, though one of its factors may be.
	xBase, xOffset := splitOffset(x)
	yBase, yOffset := splitOffset(y)
	areNeighbours := same(xBase, yBase) && !xBase.isFloat && max(xOffset-yOffset, yOffset-xOffset) <= 1
	if areNeighbours && !product.isAtLeast(0) {
		product.low = new(big.Rat)
	}
	return product
}

// bound applies an operation to two bounds. The result is nil if either is, or if it is too large to be of use.
func bound(operation func(z, x, y *big.Rat) *big.Rat, x, y *big.Rat) *big.Rat {
	const maxBoundBits = 4096
	if x == nil || y == nil {
		return nil
	}
	result := operation(new(big.Rat), x, y)
	if result.Num().BitLen()+result.Denom().BitLen() > maxBoundBits {
		return nil
	}
	return result
}

// hull returns the least span that holds some numbers. If one is nil, it has no bounds.
func hull(numbers ...*big.Rat) span {
	if slices.Contains(numbers, nil) {
		return span{}
	}
	return span{slices.MinFunc(numbers, (*big.Rat).Cmp), slices.MaxFunc(numbers, (*big.Rat).Cmp)}
}
