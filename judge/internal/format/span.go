package format

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Span is a range that holds every value an expression can take, and perhaps more. Lo and Hi mean nothing unless Known.
type Span struct {
	Lo, Hi bigint.Int
	Known  bool
}

// Above reports whether every value of s is greater than every value of t.
func (s Span) Above(t Span) bool { return s.Known && t.Known && t.Hi.Less(s.Lo) }

// Span returns a range for the expression that holds in every input.
func (e *Expr) Span() Span {
	switch e.Op {
	case OpConst:
		return Span{Lo: e.Value, Hi: e.Value, Known: true}
	case OpVar, OpElement, OpLeast, OpGreatest:
		return e.Var.Span
	case OpSize, OpSum, OpOccurs, OpText, OpVarText, OpChar, OpCell, OpGCD:
		return Span{}
	case OpCountWhere, OpFactorial, OpTuple, OpEdge, OpCopies, OpSetSize, OpSetLeast, OpSetGreatest:
		return Span{}
	case OpIf:
		a, b := e.Args[1].Span(), e.Args[2].Span()
		return Span{Lo: bigint.Min(a.Lo, b.Lo), Hi: bigint.Max(a.Hi, b.Hi), Known: a.Known && b.Known}
	case OpSameText, OpPrime, OpIn, OpAll:
		return Span{Lo: bigint.Int{}, Hi: bigint.Of(1), Known: true}
	}
	a, b := e.Args[0].Span(), e.Args[1].Span()
	if !a.Known || !b.Known {
		return Span{}
	}
	op := e.Op
	switch op {
	case OpAnd:
		op = OpMin
	case OpOr:
		op = OpMax
	case OpEqual:
		always := a.Lo.Equal(b.Hi) && a.Hi.Equal(b.Lo)
		return Span{Lo: fromBool(always), Hi: fromBool(!a.Above(b) && !b.Above(a)), Known: true}
	case OpMod:
		return Span{Lo: bigint.Int{}, Hi: b.Hi.Plus(-1), Known: b.Lo.Sign() > 0}
	case OpDiv:
		if b.Lo.Sign() <= 0 {
			return Span{}
		}
	case OpPow:
		if a.Lo.Sign() < 0 {
			return Span{}
		}
	}
	return corners(op, a, b)
}

// corners returns the span of an operation that is monotonic in each argument, from its values at their bounds.
func corners(op Op, a, b Span) Span {
	var values [4]bigint.Int
	for i, corner := range [4][2]bigint.Int{{a.Lo, b.Lo}, {a.Lo, b.Hi}, {a.Hi, b.Lo}, {a.Hi, b.Hi}} {
		value, fault := Apply(op, corner[0], corner[1])
		if fault != "" {
			return Span{}
		}
		values[i] = value
	}
	return Span{Lo: slices.MinFunc(values[:], bigint.Int.Cmp), Hi: slices.MaxFunc(values[:], bigint.Int.Cmp), Known: true}
}
