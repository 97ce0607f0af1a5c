package syntax

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// elementWithState reads the element of an array, and the rules that tie it to the elements before it.
func (p *arrayParser) elementWithState(index *format.Var) {
	a := p.array
	running := &p.parser.state
	ofLine := running.implied // These belong after the whole line that holds the array.
	running.implied = nil
	p.startRun(p.node, index)
	if _, taken := p.scope[a.Name]; !taken {
		p.hints[a.Name] = fmt.Sprintf("the element before this one is prev(%s, FIRST), where FIRST stands in for it at the start", a.Name)
	}
	a.Element = p.element()
	hasRules := p.state.Assert.Present() || p.state.Then.Present() || len(running.run.previous) > 0 || len(running.implied) > 0
	if hasRules {
		p.rulesOnElements()
	}
	running.implied = ofLine
	items := p.finishRun()
	a.Before = append(a.Before, items.before...)
	a.After = append(a.After, items.afterEach...)

	v := a.Element.Variable()
	if hasRules || slices.Contains(slices.Concat(v.Min.Vars(), v.Max.Vars()), index) {
		a.Index = index
	}
}

// rulesOnElements reads "assert" and "then", in which the name of the array stands for the current element.
func (p *arrayParser) rulesOnElements() {
	a := p.array
	if a.Rows != nil {
		p.reject(p.node, `write its rows as a "repeat" of arrays`, "a matrix cannot use prev")
	}
	if p.keys.Sum.Present() {
		p.reject(p.keys.Sum, `keep the sum in a counter, and "assert" it after the array`, `"sum" does not go with rules on each element`)
	}
	name := a.Name
	if _, taken := p.scope[name]; taken {
		name = "" // The clash is reported when the array itself gets its name.
	}
	p.declare(p.node, name, a.Element)
	a.After = p.stateRules(p.state)

	// The generator makes such an array an element at a time, so it needs the other rules in the same form.
	element := valueOf(a.Element)
	if a.Distinct {
		p.distinctByState(element)
	}
	if p.sorted.Present() {
		p.sortedByState(element)
	}
}

func (p *arrayParser) distinctByState(element *format.Expr) {
	a := p.array
	set, emptying := p.newSet(p.node, a.Name, false)
	reader := p.reader()
	isNew := negation(condition(reader.lookUp(format.OpIn, set, element)))
	isNew.Source = "distinct(" + a.Name + ")"
	a.Before = append(a.Before, emptying)
	a.After = append(a.After,
		&format.Assert{Pos: a.Pos, Condition: isNew},
		reader.onSet(&format.Update{Pos: a.Pos, Action: format.Add, Value: element}, set))
}

func (p *arrayParser) sortedByState(element *format.Expr) {
	a := p.array
	order := p.order(p.sorted, p.sorted.Word())
	if order == format.Unsorted {
		return
	}
	if element.Type == format.TypeText {
		p.reject(p.sorted, "", `"sorted" does not go with rules on each string or word`)
		return
	}
	r := p.parser.state.run
	low, high := r.remember(a.Name, format.Integer(0).Scaled(element.Places)), element
	if order == format.Descending {
		low, high = high, low
	}
	op := format.OpAtMost
	if a.Distinct {
		op = format.OpLess
	}
	inOrder := condition(format.Binary(op, low, high))
	inOrder.Source = "sorted(" + a.Name + ")"
	a.After = append(a.After, &format.Assert{Pos: a.Pos, Condition: r.exceptFirst(inOrder)})
}
