package forecast

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// knownSpans holds spans of some variables that are narrower than those of the format, since they take the pins into account.
type knownSpans struct {
	values  map[*format.Var]format.Span
	lengths map[*format.Var]format.Span // of the lists
}

// of returns a range that holds every value of an expression.
func (k knownSpans) of(e *format.Expr) format.Span { return k.narrowed(e).Span() }

// narrowed returns a copy of an expression whose variables have the narrower spans.
func (k knownSpans) narrowed(e *format.Expr) *format.Expr {
	span, known := k.values[e.Var]
	switch {
	case known && e.Op == format.OpVar:
		return standIn(span)
	case known && (e.Op == format.OpElement || e.Op == format.OpLeast || e.Op == format.OpGreatest):
		return standIn(span)
	case known && e.Op == format.OpSum:
		return format.Binary(format.OpMul, standIn(k.lengths[e.Var]), standIn(span))
	case e.Op >= format.OpAdd:
		return format.Binary(e.Op, k.narrowed(e.Args[0]), k.narrowed(e.Args[1]))
	case e.Op == format.OpAnd || e.Op == format.OpOr:
		return &format.Expr{Op: e.Op, Args: []*format.Expr{k.narrowed(e.Args[0]), k.narrowed(e.Args[1])}}
	}
	return e
}

// standIn returns an expression that has a span.
func standIn(s format.Span) *format.Expr {
	if isExact(s) {
		return format.Constant(s.Lo)
	}
	return format.Reference(&format.Var{Span: s})
}

func exactly(x bigint.Int) format.Span { return format.Span{Lo: x, Hi: x, Known: true} }

func isExact(s format.Span) bool { return s.Known && s.Lo.Equal(s.Hi) }

// Empty returns a span that holds no value.
func Empty() format.Span { return format.Span{Lo: bigint.Of(1), Known: true} }

// isEmpty reports whether a span is known to hold no value.
func isEmpty(s format.Span) bool { return s.Known && s.Hi.Less(s.Lo) }
