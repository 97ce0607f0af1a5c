package solve

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// purpose says why a condition is carried backward.
type purpose uint8

const (
	required  purpose = iota // it must hold
	bound                    // it is a bound of a variable that another condition uses, and matters only beside that one
	suggested                // it is an element in a set, and makes a good test if it holds now and then
)

// condition is something that is to hold at one place of a format.
type condition struct {
	test    *format.Expr
	purpose purpose
	// These say what it comes from. Either or both are nil.
	assert *format.Assert
	tally  *format.Tally
}

// conditions are those of one place. A list is never changed, since the kinds of a choice share it.
type conditions []condition

// These limits keep the work on a large format small. Leaving a condition out only makes the generator try more often.
const (
	maxCarried = 64
	maxInGuide = 16
	maxNodes   = 200
)

// prepend returns the list with another condition in front, so that the nearest ones are the last to be left out.
func (all conditions) prepend(c condition) conditions {
	if c.test.Op != format.OpAnd {
		return slices.Concat(conditions{c}, all[:min(len(all), maxCarried-1)])
	}
	first, second := c, c
	first.test, second.test = c.test.Args[0], c.test.Args[1]
	return all.prepend(second).prepend(first)
}

// with is prepend for a condition that no item states.
func (all conditions) with(test *format.Expr, why purpose) conditions {
	return all.prepend(condition{test: test, purpose: why})
}

// without returns the conditions that use none of some variables.
func (all conditions) without(vars []*format.Var) conditions {
	return lists.Filter(all, func(c condition) bool { return !usesAny(c.test, vars) })
}

func (all conditions) use(v *format.Var) bool {
	return slices.ContainsFunc(all, func(c condition) bool { return uses(c.test, v) })
}

func uses(e *format.Expr, v *format.Var) bool {
	return e.Var == v || slices.ContainsFunc(e.Args, func(arg *format.Expr) bool { return uses(arg, v) })
}

func readsValue(e *format.Expr, v *format.Var) bool {
	isCharacters := e.Op == format.OpVarText && v.Role == format.RoleLength
	return e.Var == v && !isCharacters || slices.ContainsFunc(e.Args, func(arg *format.Expr) bool { return readsValue(arg, v) })
}

func usesAny(e *format.Expr, vars []*format.Var) bool {
	return slices.ContainsFunc(vars, func(v *format.Var) bool { return uses(e, v) })
}

// replaced returns the conditions with each part that matches replaced by an expression.
func (all conditions) replaced(matches func(*format.Expr) bool, by *format.Expr) (result conditions) {
	for _, c := range all {
		test := replace(c.test, matches, by)
		nodes := 0
		test.Walk(func(*format.Expr) { nodes++ })
		if test == c.test || nodes <= maxNodes {
			c.test = test
			result = append(result, c)
		}
	}
	return result
}

// replace returns e itself if no part of it matches.
func replace(e *format.Expr, matches func(*format.Expr) bool, by *format.Expr) *format.Expr {
	if matches(e) {
		return by
	}
	args := lists.Map(e.Args, func(arg *format.Expr) *format.Expr { return replace(arg, matches, by) })
	if slices.Equal(args, e.Args) {
		return e
	}
	changed := *e
	changed.Args = args
	return &changed
}

// openAfter lists the variables of an expression that have no value yet when the one in a slot is drawn.
func openAfter(slot int, e *format.Expr) []*format.Var {
	return lists.Filter(e.Vars(), func(v *format.Var) bool { return v.Slot >= slot && v.Role != format.RoleState })
}

// guideFor returns the guide for drawing v: the conditions that use it, and those that share open
// variables with them. It returns nil if they say no more than the bounds do.
func (all conditions) guideFor(v *format.Var) *format.Guide {
	g := &format.Guide{Open: []*format.Var{v}}
	taken := make([]bool, len(all))
	matters := false
	for next := 0; next < len(g.Open); next++ {
		for i, c := range all {
			if taken[i] || len(g.Conditions) == maxInGuide || !uses(c.test, g.Open[next]) {
				continue
			}
			taken[i] = true
			matters = matters || c.purpose != bound
			add(g, c, v.Slot)
			g.ReadsValue = g.ReadsValue || readsValue(c.test, v)
		}
	}
	if !matters {
		return nil
	}
	return g
}

// guideFrom returns a guide with all the conditions, in which the variables from a slot on are open.
func (all conditions) guideFrom(slot int) *format.Guide {
	g := &format.Guide{}
	for _, c := range all {
		add(g, c, slot)
	}
	return g
}

// add puts a condition into a guide in which the variables from a slot on are open.
func add(g *format.Guide, c condition, slot int) {
	if c.purpose == suggested {
		g.Suggested = append(g.Suggested, c.test)
		return
	}
	g.Conditions = append(g.Conditions, format.Condition{Test: c.test, Assert: c.assert})
	for _, v := range openAfter(slot, c.test) {
		if !slices.Contains(g.Open, v) {
			g.Open = append(g.Open, v)
		}
	}
}

func comparison(op format.Op, a, b *format.Expr) *format.Expr {
	return &format.Expr{Op: op, Args: []*format.Expr{a, b}, Type: format.TypeCondition}
}

func atMost(a, b *format.Expr) *format.Expr { return comparison(format.OpAtMost, a, b) }
