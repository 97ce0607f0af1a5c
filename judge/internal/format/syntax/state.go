package syntax

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// stateKeys are the keys that may stand beside a line, or in an array. The conditions see the state before the updates.
type stateKeys struct {
	Assert node `json:"assert,omitempty" value:"expressions" jsonschema:"A condition on the values so far, or a list of them."`
	Then   node `json:"then,omitempty" value:"expressions" jsonschema:"A change of the running state, or a list of them."`
}

// runningState is what the parser remembers about the counters and sets of a format.
type runningState struct {
	elementTypes map[*format.Set]elementType
	run          *run // the innermost repeat or array that is being read; may be nil
	// implied holds the conditions that the line being read states in passing, as in [2, x in S].
	implied []format.Item
}

// reader returns a parser for an expression over the names in scope.
func (t *symbolTable) reader() *exprParser {
	return &exprParser{scope: t.scope, hints: t.hints, table: t, state: &t.state}
}

// accepted records the fault of an expression at its node, and reports whether there was none.
func (t *symbolTable) accepted(n yamlnode.Node, reader *exprParser) bool {
	if fault := reader.fault; fault != nil {
		t.reject(n, fault.Hint, "%s", fault.Message)
	}
	return reader.fault == nil
}

// stateVar adds a variable of the running state to the format. It does not bring a name into scope.
func (t *symbolTable) stateVar(n yamlnode.Node, name string, places int) *format.Var {
	zero := format.Integer(0)
	v := t.newVar(n, name, format.RoleState, zero, zero)
	v.Places = places
	v.Span = format.Span{}
	return v
}

// newSet adds a set to the format, and returns the expression for it and the update that empties it.
func (t *symbolTable) newSet(n yamlnode.Node, name string, multi bool) (*format.Expr, *format.Update) {
	if t.state.elementTypes == nil {
		t.state.elementTypes = map[*format.Set]elementType{}
	}
	set := &format.Set{Var: t.stateVar(n, name, 0), Multi: multi}
	return &format.Expr{Var: set.Var, Set: set, Source: name, Type: format.TypeSet},
		&format.Update{Pos: n.Pos(), Source: name, Action: format.Clear, Target: set.Var, Set: set, Declares: true}
}

func assign(v *format.Var, value *format.Expr) *format.Update {
	return &format.Update{Pos: v.Pos, Source: v.Name, Action: format.Assign, Target: v, Value: value}
}

// initialize returns the update that gives a counter its first value.
func initialize(v *format.Var, value *format.Expr) *format.Update {
	u := assign(v, value)
	u.Declares = true
	return u
}

// declareState reads the value of "state:", and returns the updates that give each name its first value.
func (p *parser) declareState(n yamlnode.Node) (items []format.Item) {
	if n.IsNull() {
		p.reject(n, "as in {size: 0, S: set}", `"state" needs a counter or a set`)
	}
	for _, pair := range n.Pairs() {
		if !p.countPart(pair.Key) {
			break
		}
		if pair.Value.IsMapping() || pair.Value.IsList() {
			p.reject(pair.Value, `write "set", "multiset" or "set(1, 2)"`, "state is a number or a set")
			continue
		}
		reader := p.reader()
		reader.start(pair.Value.Word())
		kind := reader.accept("set", "multiset")
		if kind != "" {
			items = append(items, p.declareSet(pair, kind == "multiset", reader)...)
			continue
		}
		if word := pair.Value.Word(); p.isUnknownKindOfState(word) {
			p.reject(pair.Value, `state is a number, "set" or "multiset"; for a stack or a queue, keep its size in a number`,
				"unknown variable %s", format.Quote(word))
			continue
		}
		first := p.expr(pair.Value, pair.Value.Word(), format.TypeNumber)
		counter := p.stateVar(pair.Value, pair.Name, first.Places)
		p.define(pair.Key, pair.Name, symbol{value: format.Reference(counter)})
		items = append(items, initialize(counter, first))
	}
	return items
}

// isUnknownKindOfState reports whether the value of a declaration is a word such as "stack", and not a misspelt name.
func (p *parser) isUnknownKindOfState(word string) bool {
	_, isKnown := p.scope[word]
	return !isKnown && slices.Contains([]string{"stack", "queue", "deque", "list", "array", "map", "dict", "heap", "counter"}, word)
}

// declareSet declares a set. The reader is just after the word "set" or "multiset".
func (p *parser) declareSet(pair yamlnode.Pair, multi bool, reader *exprParser) []format.Item {
	set, emptying := p.newSet(pair.Value, pair.Name, multi)
	additions := reader.firstElements(set)
	reader.finish()
	p.define(pair.Key, pair.Name, symbol{value: set})
	items := []format.Item{emptying}
	if !p.accepted(pair.Value, reader) {
		return items
	}
	for _, u := range additions {
		u.Pos = pair.Value.Pos()
		u.Source = pair.Value.Word()
		items = append(items, u)
	}
	return items
}

// stateRules reads the keys "assert" and "then", and puts before them the conditions that their line implies.
func (p *parser) stateRules(keys stateKeys) (items []format.Item) {
	items = p.state.implied
	p.state.implied = nil
	for _, n := range keys.Assert.OneOrList() {
		if p.countPart(n) {
			items = append(items, p.assert(n))
		}
	}
	for _, n := range keys.Then.OneOrList() {
		if !p.countPart(n) {
			break
		}
		reader := p.reader()
		u := reader.update(n.Word())
		if p.accepted(n, reader) {
			u.Pos = n.Pos()
			p.noteTestCount(u.Value, u.Last, u.If)
			items = append(items, u)
		}
	}
	return items
}

// noteTestCount records whether any of some expressions, which may be nil, refers to the number of tests.
func (t *symbolTable) noteTestCount(exprs ...*format.Expr) {
	count := t.scope["tests"].value
	for _, e := range exprs {
		if count != nil && e != nil && slices.Contains(e.Vars(), count.Var) {
			t.format.UsesTestCount = true
		}
	}
}

// assert reads a condition. One that uses prev without a first value does not apply the first time.
func (p *parser) assert(n yamlnode.Node) *format.Assert {
	reader := p.reader()
	reader.maySkipFirst = true
	test := reader.limitSize(reader.parse(n.Word(), format.TypeCondition))
	p.noteTestCount(test)
	skipsFirst := p.accepted(n, reader) && reader.skipsFirst
	if skipsFirst {
		test = exceptFirst(p.state.run.index, test)
	}
	p.requireAtMost(n, format.Integer(1), test, "%s can never hold", format.Quote(test.Source))
	return &format.Assert{Pos: n.Pos(), Condition: test, SkipsFirst: skipsFirst}
}
