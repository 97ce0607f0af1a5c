package syntax

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// restatement says "distinct" and "sorted" again as running state. The generator usually meets those two by choosing all
// values beforehand, which it cannot do when the state constrains the same values. Checking skips the restated rules.
type restatement struct {
	*symbolTable
	runItems
	node  yamlnode.Node
	index *format.Var
}

// restateRules restates the rules of a repeat if they are about values that the running state constrains.
func (t *symbolTable) restateRules(n yamlnode.Node, r *format.Repeat) runItems {
	rules := restatement{symbolTable: t, node: n, index: r.Index}
	columns := r.Distinct
	if r.Sorted != nil {
		columns = append([]*format.Var{r.Sorted}, columns...)
	}
	r.RulesRestated = !t.failed && slices.ContainsFunc(columns, func(v *format.Var) bool { return dependsOnState(v, r.Body) })
	if !r.RulesRestated {
		return runItems{}
	}
	if len(r.Distinct) > 0 {
		rules.distinct(r.Distinct)
	}
	if r.Sorted != nil {
		rules.sorted(r.Sorted, r.Order, slices.Equal(r.Distinct, []*format.Var{r.Sorted}))
	}
	return rules.runItems
}

// dependsOnState reports whether the running state bounds a variable, or some items test or change the state with it.
func dependsOnState(v *format.Var, items []format.Item) bool {
	return v.Min.UsesState() || v.Max.UsesState() || slices.ContainsFunc(items, func(item format.Item) bool {
		switch item := item.(type) {
		case *format.Assert:
			return item.Condition.UsesState() && slices.Contains(item.Condition.Vars(), v)
		case *format.Update:
			return item.Value != nil && item.Action != format.Add && slices.Contains(item.Value.Vars(), v)
		}
		return false
	})
}

// distinct keeps the values of some variables so far in a set.
func (r *restatement) distinct(vars []*format.Var) {
	parts := lists.Map(vars, func(v *format.Var) *format.Expr {
		if v.Role == format.RoleValue {
			return format.Reference(v)
		}
		return &format.Expr{Op: format.OpVarText, Var: v, Type: format.TypeText}
	})
	element := parts[0]
	if len(parts) > 1 {
		element = &format.Expr{Op: format.OpTuple, Args: parts, Type: format.TypeTuple}
	}
	set, emptying := r.newSet(r.node, "distinct", false)
	reader := r.reader()
	isNew := negation(condition(reader.lookUp(format.OpIn, set, element)))
	isNew.Source = `"distinct"`
	adding := reader.onSet(&format.Update{Pos: r.node.Pos(), Action: format.Add, Value: element}, set)
	r.add(emptying, isNew, adding)
}

// sorted keeps the last value of a variable in a counter.
func (r *restatement) sorted(v *format.Var, order format.Order, strict bool) {
	if order == format.Unsorted {
		return
	}
	last := r.stateVar(r.node, "sorted", v.Places)
	low, high := format.Reference(last), format.Reference(v)
	if order == format.Descending {
		low, high = high, low
	}
	op := format.OpAtMost
	if strict {
		op = format.OpLess
	}
	inOrder := condition(format.Binary(op, low, high))
	inOrder.Source = `"sorted"`
	r.add(initialize(last, format.Integer(0)), exceptFirst(r.index, inOrder), assign(last, format.Reference(v)))
}

// add records the declaration of some state, the test that each repetition must pass, and the update that follows it.
func (r *restatement) add(declaration *format.Update, test *format.Expr, update *format.Update) {
	declaration.Restated = true
	update.Restated = true
	r.before = append(r.before, declaration)
	r.afterEach = append(r.afterEach, &format.Assert{Pos: r.node.Pos(), Condition: test, Restated: true}, update)
}
