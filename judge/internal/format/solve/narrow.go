package solve

import "github.com/gavel-judge/gavel/judge/internal/format"

// narrow takes from the open variables of an expression the values with which it cannot be in an
// interval. It returns false if none are left.
func (s *Solver) narrow(e *format.Expr, wanted Interval) bool {
	possible := s.interval(e)
	wanted = wanted.Meet(possible)
	switch {
	case wanted.Empty():
		return false
	case wanted == possible:
		return true
	}
	switch e.Op {
	case format.OpVar:
		if s.open[e.Var.Slot] {
			s.ranges[e.Var.Slot] = wanted
			s.changed = true
		}
	case format.OpIn, format.OpCopies, format.OpSameText:
		if wanted.Lo > 0 || wanted.Hi == 0 {
			s.lookups = append(s.lookups, Lookup{Test: e, Holds: wanted.Lo > 0})
		}
	case format.OpIf:
		return s.narrowIf(e, wanted)
	case format.OpEqual:
		return s.narrowEquality(e.Args[0], e.Args[1], wanted.Lo == 1)
	case format.OpLess, format.OpAtMost:
		return s.narrowComparison(e, wanted.Lo == 1)
	case format.OpMin, format.OpAnd:
		return s.narrowExtreme(e, AtLeast(wanted.Lo), AtMost(wanted.Hi))
	case format.OpMax, format.OpOr:
		return s.narrowExtreme(e, AtMost(wanted.Hi), AtLeast(wanted.Lo))
	case format.OpAdd, format.OpSub, format.OpMul, format.OpDiv:
		return s.narrowArithmetic(e, wanted)
	}
	return true
}

func (s *Solver) narrowArithmetic(e *format.Expr, wanted Interval) bool {
	a, b := e.Args[0], e.Args[1]
	switch e.Op {
	case format.OpAdd:
		return s.narrow(a, wanted.sub(s.interval(b))) && s.narrow(b, wanted.sub(s.interval(a)))
	case format.OpSub:
		return s.narrow(a, wanted.add(s.interval(b))) && s.narrow(b, s.interval(a).sub(wanted))
	case format.OpMul:
		return s.narrow(a, wanted.factors(s.interval(b))) && s.narrow(b, wanted.factors(s.interval(a)))
	}
	divisor := s.interval(b)
	if divisor.Lo <= 0 {
		return true
	}
	remainders := interval(0, sum(divisor.Hi, -1))
	return s.narrow(a, wanted.mul(divisor).add(remainders))
}

// narrowExtreme narrows the arguments of min or max, of which both must be in one interval and at least one in another.
func (s *Solver) narrowExtreme(e *format.Expr, both, one Interval) bool {
	a, b := e.Args[0], e.Args[1]
	if !s.narrow(a, both) || !s.narrow(b, both) {
		return false
	}
	switch {
	case s.interval(a).Meet(one).Empty():
		return s.narrow(b, one)
	case s.interval(b).Meet(one).Empty():
		return s.narrow(a, one)
	}
	return true
}

func (s *Solver) narrowComparison(e *format.Expr, holds bool) bool {
	low, high := e.Args[0], e.Args[1]
	strict := e.Op == format.OpLess
	if !holds {
		low, high = high, low
		strict = !strict
	}
	gap := int64(0)
	if strict {
		gap = 1
	}
	return s.narrow(low, AtMost(sum(s.interval(high).Hi, -gap))) && s.narrow(high, AtLeast(sum(s.interval(low).Lo, gap)))
}

func (s *Solver) narrowEquality(a, b *format.Expr, holds bool) bool {
	if holds {
		return s.narrow(a, s.interval(b)) && s.narrow(b, s.interval(a))
	}
	return s.narrowAwayFrom(a, s.interval(b)) && s.narrowAwayFrom(b, s.interval(a))
}

// narrowAwayFrom makes an expression differ from another one. An interval can say so only if that is at one of its ends.
func (s *Solver) narrowAwayFrom(e *format.Expr, other Interval) bool {
	if !other.IsPoint() {
		return true
	}
	possible := s.interval(e)
	switch other.Lo {
	case possible.Lo:
		return s.narrow(e, AtLeast(other.Lo+1))
	case possible.Hi:
		return s.narrow(e, AtMost(other.Lo-1))
	}
	return true
}

func (s *Solver) narrowIf(e *format.Expr, wanted Interval) bool {
	test, then, otherwise := e.Args[0], e.Args[1], e.Args[2]
	result := s.interval(test)
	switch {
	case result == Point(1) || s.interval(otherwise).Meet(wanted).Empty():
		return s.narrow(test, Point(1)) && s.narrow(then, wanted)
	case result == Point(0) || s.interval(then).Meet(wanted).Empty():
		return s.narrow(test, Point(0)) && s.narrow(otherwise, wanted)
	}
	return true
}
