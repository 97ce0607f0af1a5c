package toformat

import (
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// value returns the term for an expression of the script, or nil if the format cannot say it.
func (t *translator) value(e *syntax.Expr) *term {
	switch e.Op {
	case syntax.Integer, syntax.Float:
		return number(e.Number, e.Op == syntax.Float)
	case syntax.Text:
		return textTerm(e.Text)
	case syntax.Variable:
		if len(e.Args) == 0 {
			return t.scope.scalars[e.Name]
		}
		return t.scope.arrays[e.Name].at(lists.Map(e.Args, t.value)...)
	case syntax.Length:
		return length(t.value(e.Args[0]))
	case syntax.Negate:
		return negate(t.value(e.Args[0]))
	case "+", "-", "*", "/", "%", "^":
		return arithmetic(string(e.Op), t.value(e.Args[0]), t.value(e.Args[1]))
	}
	return nil
}

// condition returns the term for a test of the script, or nil if the format cannot say it.
func (t *translator) condition(e *syntax.Expr) *term {
	switch {
	case e.Op == syntax.And:
		return and(t.condition(e.Args[0]), t.condition(e.Args[1]))
	case e.Op == syntax.Or:
		return or(t.condition(e.Args[0]), t.condition(e.Args[1]))
	case e.Op == syntax.Not:
		return not(t.condition(e.Args[0]))
	case e.Op == syntax.InArray:
		return t.inArray(t.value(e.Args[0]), e.Args[1].Name)
	case !e.Op.IsComparison():
		return nil
	}
	left, right := t.value(e.Args[0]), t.value(e.Args[1])
	if e.Args[0].Op == "%" && right.equals(0) && (e.Op == "==" || e.Op == "!=") {
		left = t.remainderOrZero(e.Args[0])
	}
	return compare(string(e.Op), left, right)
}

// remainderOrZero returns a term that is 0 exactly when a remainder is. For that, the way of rounding does not matter.
func (t *translator) remainderOrZero(e *syntax.Expr) *term {
	a, b := t.value(e.Args[0]), t.value(e.Args[1])
	if !a.isNumber() || !b.isNumber() || !spanOf(b).isAtLeast(1) || a.isFloat || b.isFloat {
		return nil
	}
	return computed("%", a, b)
}

// inArray asks whether a finished list holds a number.
func (t *translator) inArray(wanted *term, name string) *term {
	a := t.scope.arrays[name]
	if !wanted.isNumber() || !a.isList() || a.hasOthers {
		return nil
	}
	for _, known := range a.filler.stateAfter.variables {
		if same(known.first, a.column) {
			return apply("in", wanted, reference(known))
		}
	}
	values := t.declare(&variable{role: set, name: "all_" + name, first: a.column})
	a.filler.stateAfter.variables = append(a.filler.stateAfter.variables, values)
	return apply("in", wanted, reference(values))
}

func (t *translator) assign(target *syntax.Expr, value *term) {
	switch {
	case target == nil:
	case len(target.Args) == 0:
		t.scope.scalars[target.Name] = value
	default:
		t.scope.setCell(target.Name, lists.Map(target.Args, t.value), value)
	}
}

// set makes an assignment. A number that is set once and for all becomes a constant of the format.
func (t *translator) set(a syntax.Assignment) {
	value := t.value(a.Value)
	isOnlyOne := t.assignments[a.Target.Name] == 1 && len(a.Target.Args) == 0 && t.block.parent == nil && len(t.guards) == 0
	if isOnlyOne && value != nil && value.value != nil {
		named := t.declare(&variable{role: constant, name: a.Target.Name, first: value, isFloat: value.isFloat})
		named.decimals.most = value.places()
		t.constants = append(t.constants, named)
		value = reference(named)
	}
	t.assign(a.Target, value)
}
