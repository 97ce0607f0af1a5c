package syntax

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// run is a repeat or an array while it is being read. It collects the state that lasts as long as it does:
// the values of prev, and the counts of kinds of line.
type run struct {
	table    *symbolTable
	node     yamlnode.Node
	index    *format.Var
	outer    *run
	hasEnded bool // the body has been read, and finishRun is reading the arguments of prev
	previous []previousValue
	tallies  []*format.Tally
}

// previousValue is one use of prev. Its argument is read when the run ends, since it may name values that come later on the line.
type previousValue struct {
	variable *format.Var
	source   string
	first    *format.Expr
}

// startRun begins the repeat or array that has an index.
func (t *symbolTable) startRun(n yamlnode.Node, index *format.Var) {
	t.state.run = &run{table: t, node: n, index: index, outer: t.state.run}
}

// runItems are the items that keep the state of a run.
type runItems struct {
	before    []format.Item
	afterEach []format.Item
	afterAll  []format.Item
}

// finishRun ends the innermost run. The names of its values must still be in scope.
func (t *symbolTable) finishRun() (items runItems) {
	r := t.state.run
	r.hasEnded = true
	for _, previous := range r.previous {
		items.before = append(items.before, initialize(previous.variable, previous.first))
		items.afterEach = append(items.afterEach, assign(previous.variable, r.readArgument(previous)))
	}
	for _, tally := range r.tallies {
		items.before = append(items.before, initialize(tally.Counter, format.Integer(0)))
		items.afterAll = append(items.afterAll, tally)
	}
	t.state.run = r.outer
	return items
}

// readArgument reads the argument of prev, as the end of a repetition sees it.
func (r *run) readArgument(previous previousValue) *format.Expr {
	t := r.table
	name := previous.variable.Name
	if _, inScope := t.scope[previous.source]; !inScope && t.hints[previous.source] != "" {
		t.reject(r.node, fmt.Sprintf(`keep it in a counter: declare "state: {last: 0}", and add "then: last = %s"`, previous.source),
			"%s needs a value that every repetition has", name)
		return previous.first
	}
	value := t.expr(r.node, previous.source, previous.first.Type)
	switch {
	case t.failed:
	case format.LastSlot(value) < r.index.Slot:
		t.reject(r.node, "prev looks back in the innermost repeat or array", "%s is the same every time", name)
	case value.Places > previous.variable.Places:
		t.reject(r.node, "give it a first value with as many, as in prev(x, 0.00)", "%s has decimal places", name)
	}
	return value.Scaled(previous.variable.Places)
}

// remember returns the expression for the value that another one had in the previous repetition.
func (r *run) remember(source string, first *format.Expr) *format.Expr {
	v := r.table.stateVar(r.node, "prev("+source+")", first.Places)
	r.previous = append(r.previous, previousValue{variable: v, source: source, first: first})
	if first.Type == format.TypeText {
		return &format.Expr{Op: format.OpVarText, Var: v, Type: format.TypeText}
	}
	return format.Reference(v)
}

// exceptFirst returns a condition that holds in the first repetition, and otherwise if the given one does.
func exceptFirst(index *format.Var, test *format.Expr) *format.Expr {
	isFirst := condition(format.Binary(format.OpEqual, format.Reference(index), format.Integer(1)))
	either := condition(format.Binary(format.OpOr, isFirst, test))
	either.Source = test.Source
	return either
}

// previous reads the arguments of prev: an expression, and perhaps its value for the first repetition.
func (p *exprParser) previous() *format.Expr {
	if p.state == nil || p.state.run == nil {
		return p.fail("", "prev has a value only inside a repeat or an array")
	}
	r := p.state.run
	if r.hasEnded {
		return p.fail(`keep older values in counters, as in "then: [older = old, old = x]"`, "the argument of prev cannot use prev")
	}
	source := p.argumentText()
	// The argument has a known type only if all its names are in scope already. Otherwise it is taken for a number.
	trial := exprParser{scope: p.scope, state: &runningState{elementTypes: p.state.elementTypes}}
	argument := trial.parse(source, anyValue)
	needAsNumber(argument.Var)
	first := format.Integer(0)
	switch {
	case p.accept(",") == "":
		p.skipsFirst = true
		if argument.Type == format.TypeText {
			first = &format.Expr{Op: format.OpText, Type: format.TypeText}
		}
	case argument.Type == format.TypeText:
		first = p.requireText(p.or())
	default:
		first = p.requireType(p.or(), format.TypeNumber)
	}
	p.expect(")")
	if slices.ContainsFunc(first.Vars(), func(v *format.Var) bool { return v.Slot >= r.index.Slot }) {
		return p.fail("", "the first value of prev is worked out before the repetitions, so it cannot use their values")
	}
	if p.fault != nil || !r.table.countPart(r.node) {
		return format.Integer(0)
	}
	return r.remember(source, first.Scaled(argument.Places))
}

// rejectChangingBounds refuses a "min", a "max" or a "sum" that uses state which the repetitions change. It would be unclear which value counts.
func (p *repeatParser) rejectChangingBounds() {
	r := p.repeat
	if p.failed {
		return
	}
	bounds := lists.Map(r.Totals, func(t *format.Total) *format.Expr { return t.Var.Max })
	if r.Times != nil {
		bounds = append(bounds, r.Times.Min, r.Times.Max)
	}
	for _, changed := range format.ChangedBy(r.Body) {
		if slices.ContainsFunc(bounds, func(e *format.Expr) bool { return slices.Contains(e.Vars(), changed) }) {
			p.reject(p.node, "change a copy of it", "the bounds of this repeat use %s, so its lines cannot change that", changed.Name)
		}
	}
}
