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
		p.rulesOnElements(index)
	}
	running.implied = ofLine
	if len(ofLine) > 0 && p.state.Then.Present() {
		p.reject(p.state.Then, "put it beside the line", "an array cannot change the state after a value from a set on the same line")
	}
	items := p.finishRun()
	a.Before = append(a.Before, items.before...)
	a.After = append(a.After, items.afterEach...)

	v := a.Element.Variable()
	if hasRules || slices.Contains(slices.Concat(v.Min.Vars(), v.Max.Vars()), index) {
		a.Index = index
	}
}

// rulesOnElements reads "assert" and "then", in which the name of the array stands for the current element.
func (p *arrayParser) rulesOnElements(index *format.Var) {
	a := p.array
	if a.Rows != nil {
		p.reject(p.node, `write its rows as a "repeat" of arrays`, "a matrix cannot use prev or take its values from a set")
	}
	if p.keys.Sum.Present() {
		p.reject(p.keys.Sum, `keep the sum in a counter, and "assert" it after the array`, `"sum" does not go with rules on each element`)
	}
	if v := a.Element.Variable(); a.Permutation && (v.Min.UsesState() || v.Max.UsesState()) {
		p.reject(p.keys.Permutation, `put the rule in an "assert"`, "the values of a permutation are the same for all its elements")
	}
	name := a.Name
	if _, taken := p.scope[name]; taken {
		name = "" // The clash is reported when the array itself gets its name.
	}
	p.declare(p.node, name, a.Element)
	a.After = p.stateRules(p.state)

	rules := restatement{symbolTable: &p.symbolTable, node: p.node, index: index}
	element := a.Element.Variable()
	if a.Distinct {
		rules.distinct([]*format.Var{element})
	}
	if p.sorted.Present() {
		if element.Role == format.RoleLength {
			p.reject(p.sorted, "", `"sorted" does not go with rules on each string`)
		}
		rules.sorted(element, p.order(p.sorted, p.sorted.Word()), a.Distinct)
	}
	a.Before = rules.before
	a.After = append(a.After, rules.afterEach...)
}
