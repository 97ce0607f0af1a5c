// Package solve works out which values of a variable leave the conditions of a format possible.
//
// Derive runs once, when a format is parsed. It walks the format backward, carrying each condition up to
// the values that decide it, and leaves a format.Guide on each of those. A Solver then narrows the range of
// a variable by its guide, with interval arithmetic, just before the generator draws it.
//
// The reasoning errs on one side only. A value that it rules out cannot be part of a valid input,
// but one that it allows may still fail later, and the generator then tries again.
package solve

import "github.com/gavel-judge/gavel/judge/internal/format"

// Solver narrows ranges by guides, given the values in an Env.
type Solver struct {
	env    *format.Env
	limits func(v *format.Var) Interval

	open    []bool     // by slot, whether the variable has no value yet
	ranges  []Interval // by slot, the values that an open variable may still get
	changed bool       // the current condition has shrunk a range
	lookups []Lookup
	broken  *format.Assert
}

// Lookup is a test that intervals cannot decide, with the result that it must have. It
// asks whether a set holds an element, or whether two texts are the same.
type Lookup struct {
	Test  *format.Expr
	Holds bool
}

// New returns a Solver. Beyond the bounds of the format, each open variable stays within what limits returns for it.
func New(env *format.Env, limits func(v *format.Var) Interval) *Solver {
	n := len(env.Values)
	return &Solver{env: env, limits: limits, open: make([]bool, n), ranges: make([]Interval, n)}
}

// Given is a range for one of the open variables of a guide.
type Given struct {
	Var   *format.Var
	Range Interval
}

// Possible reports whether the conditions of a guide might hold, with some of its variables in the given
// ranges. If so, Range and Lookups say what that takes. It may overwrite the values of open variables.
func (s *Solver) Possible(g *format.Guide, given ...Given) bool {
	for _, v := range g.Open {
		s.open[v.Slot] = true
		s.ranges[v.Slot] = spanOf(v).Meet(s.limits(v))
	}
	for _, one := range given {
		s.open[one.Var.Slot] = true
		s.ranges[one.Var.Slot] = one.Range
	}
	possible := s.propagate(g)
	for _, v := range g.Open {
		s.open[v.Slot] = false
	}
	for _, one := range given {
		s.open[one.Var.Slot] = false
	}
	return possible
}

// propagate narrows the ranges by each condition in turn, until that changes nothing or has been done a few times.
func (s *Solver) propagate(g *format.Guide) bool {
	const maxPasses = 6
	for _, v := range g.Open {
		if s.ranges[v.Slot].Empty() {
			return false
		}
	}
	s.lookups = s.lookups[:0]
	n := len(g.Conditions)
	end := n
	for i := 0; i < min(end, maxPasses*n); i++ {
		condition := g.Conditions[i%n]
		s.changed = false
		if !s.narrow(condition.Test, Point(1)) {
			s.broken = condition.Assert
			return false
		}
		if s.changed {
			end = i + n // Each of the others gets another turn.
		}
	}
	return true
}

// Range returns the values that the latest call of Possible left to one of its variables.
func (s *Solver) Range(v *format.Var) Interval { return s.ranges[v.Slot] }

// Lookups returns the tests that the latest call of Possible found necessary. The next call overwrites them.
func (s *Solver) Lookups() []Lookup { return s.lookups }

// Broken returns the assert that last ruled something out, or nil if that was another rule.
func (s *Solver) Broken() *format.Assert { return s.broken }

func spanOf(v *format.Var) Interval {
	if !v.Span.Known {
		return All()
	}
	return Between(v.Span.Lo, v.Span.Hi)
}
