package toformat

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// unique translates UNIQUE, if one loop fills all its arrays. It reports whether it could.
func (t *translator) unique(c *syntax.Assert, names []*syntax.Expr) bool {
	first := t.scope.arrays[names[0].Name]
	l := first.filler
	if l == nil || !t.guardsHoldForTwoRounds(l) {
		return false
	}
	var columns []*term
	for _, name := range names {
		a := t.scope.arrays[name.Name]
		if a.filler != l || a.offset != first.offset {
			return false
		}
		column := t.columnOf(a, name.Name)
		if column == nil {
			return false
		}
		if a.hasOthers {
			t.leaveOut(c, "that "+name.Name+" also differs from the values that it held before")
		}
		columns = append(columns, column)
	}
	// UNIQUE fails on an array that was never set.
	if len(t.guards) == 0 && first.column != nil && !first.hasOthers && l.count != nil {
		t.require(compare(">=", l.count, integer(1)))
	}
	l.unique = append(l.unique, columns)
	return true
}

// columnOf returns what each round of its filler leaves in an array, if that is settled and the present rule always applies to it.
func (t *translator) columnOf(a array, name string) *term {
	switch {
	case a.filler.index.block == t.block:
		return a.column
	case a.filler == t.block.loop && t.assignments[name] == 1:
		return a.current()
	}
	return nil
}

// guardsHoldForTwoRounds reports whether the present guards hold whenever a loop has two rounds or more.
func (t *translator) guardsHoldForTwoRounds(l *loop) bool {
	return lists.All(t.guards, func(g guard) bool {
		if !isComparison(g.condition) {
			return false
		}
		base, offset := splitOffset(l.count)
		limit, isConstant := g.condition.args[1].asInteger()
		if !isConstant || !same(g.condition.args[0], base) {
			return false
		}
		op, count := g.condition.op, limit+offset
		return op == "!=" && count == 0 || op == ">" && count <= 1 || op == ">=" && count <= 2
	})
}

// settleUnique says each UNIQUE of a loop by the key "distinct" if it can, and otherwise by a set.
func (l *loop) settleUnique() {
	for _, columns := range l.unique {
		variables := lists.Map(columns, (*term).asVariable)
		if l.distinct == nil && lists.All(variables, l.hasColumn) {
			l.distinct = lists.Unique(variables)
			continue
		}
		seen := &variable{role: set, name: "seen"}
		l.stateBefore.variables = append(l.stateBefore.variables, seen)
		element := asElement(columns)
		end := slices.IndexFunc(l.body, func(it item) bool {
			_, isUpdate := it.(*update)
			return isUpdate
		})
		if end < 0 {
			end = len(l.body)
		}
		isNew := &term{op: "not in", args: []*term{element, reference(seen)}}
		l.body = slices.Insert(l.body, end, item(&assertion{condition: isNew}), item(&update{target: seen, value: element}))
	}
	l.unique = nil
}

// asElement returns the element of a set that stands for some values.
func asElement(values []*term) *term {
	if len(values) == 1 {
		return values[0]
	}
	a, b := values[0], values[1]
	areEnds := a.is("min") && b.is("max") || a.is("max") && b.is("min")
	if len(values) == 2 && areEnds && slices.EqualFunc(a.args, b.args, same) {
		return &term{op: "edge", args: a.args}
	}
	return &term{op: opTuple, args: values}
}
