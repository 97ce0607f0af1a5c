package solve

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// either is the interval of a condition that may hold or not.
func either() Interval { return Interval{0, 1} }

// truth returns the interval of a condition.
func truth(always, never bool) Interval {
	switch {
	case always:
		return Point(1)
	case never:
		return Point(0)
	}
	return either()
}

// interval returns the values that a number or a condition may have.
func (s *Solver) interval(e *format.Expr) Interval {
	switch {
	case e.Op == format.OpConst:
		return Point(e.Value.Saturated())
	case e.Op == format.OpVar && s.open[e.Var.Slot]:
		return s.ranges[e.Var.Slot]
	case e.Op == format.OpVar:
		return Point(s.env.Values[e.Var.Slot].Saturated())
	case e.Op == format.OpSetSize:
		return Point(s.env.Members(e.Set).Size())
	case e.Op == format.OpIf:
		return s.intervalOfIf(e)
	case e.Op < format.OpAnd: // It reads lists, texts or sets, or has no rule for intervals.
		return s.exactOr(e, s.roughInterval(e))
	}
	a := s.interval(e.Args[0])
	if e.Op == format.OpOr && a.Lo == 1 || e.Op == format.OpAnd && a.Hi == 0 {
		return a
	}
	if isSquare(e) {
		return a.pow(Point(2))
	}
	return apply(e.Op, a, s.interval(e.Args[1]))
}

func isSquare(e *format.Expr) bool { return e.Op == format.OpMul && e.Args[0] == e.Args[1] }

func apply(op format.Op, a, b Interval) Interval {
	switch op {
	case format.OpAdd:
		return a.add(b)
	case format.OpSub:
		return a.sub(b)
	case format.OpMul:
		return a.mul(b)
	case format.OpDiv:
		return a.div(b)
	case format.OpPow:
		return a.pow(b)
	case format.OpMin, format.OpAnd:
		return Interval{min(a.Lo, b.Lo), min(a.Hi, b.Hi)}
	case format.OpMax, format.OpOr:
		return Interval{max(a.Lo, b.Lo), max(a.Hi, b.Hi)}
	case format.OpEqual:
		return truth(a.IsPoint() && a == b, a.Meet(b).Empty())
	case format.OpLess:
		return truth(a.Hi < b.Lo, b.Hi <= a.Lo)
	case format.OpAtMost:
		return truth(a.Hi <= b.Lo, b.Hi < a.Lo)
	}

	// What remains is a remainder or a greatest common divisor.
	if a.IsPoint() && b.IsPoint() {
		x, fault := format.Apply(op, bigint.Of(a.Lo), bigint.Of(b.Lo))
		if fault == "" {
			return Between(x, x)
		}
	}
	if op == format.OpMod && b.Lo > 0 {
		return interval(0, sum(b.Hi, -1))
	}
	return All()
}

func (s *Solver) intervalOfIf(e *format.Expr) Interval {
	switch s.interval(e.Args[0]) {
	case Point(1):
		return s.interval(e.Args[1])
	case Point(0):
		return s.interval(e.Args[2])
	}
	return s.interval(e.Args[1]).hull(s.interval(e.Args[2]))
}

// roughInterval returns what is known of an operation on lists, texts or sets without its arguments.
func (s *Solver) roughInterval(e *format.Expr) Interval {
	switch {
	case (e.Op == format.OpIn || e.Op == format.OpCopies) && s.env.Members(e.Set).Len() == 0:
		return Point(0)
	case e.Type == format.TypeCondition:
		return either()
	case e.Op == format.OpCopies:
		return AtLeast(0)
	}
	return All()
}

// exactOr returns the value of an expression if that is determined, and otherwise an interval that holds it.
func (s *Solver) exactOr(e *format.Expr, otherwise Interval) Interval {
	if !s.determined(e) {
		return otherwise
	}
	x := s.env.Eval(e)
	if s.env.TakeFault() != "" {
		return otherwise
	}
	return Between(x, x)
}

// determined reports whether an expression can be evaluated. An open number or word counts if one value is
// left to it, which it is then given.
func (s *Solver) determined(e *format.Expr) bool {
	if v := e.Var; v != nil && s.open[v.Slot] {
		isSingle := e.Op == format.OpVar || e.Op == format.OpVarText && v.Role == format.RoleOption
		if !isSingle || !s.ranges[v.Slot].IsPoint() {
			return false
		}
		s.env.Values[v.Slot] = bigint.Of(s.ranges[v.Slot].Lo)
	}
	for _, arg := range e.Args {
		if !s.determined(arg) {
			return false
		}
	}
	return true
}
