package syntax

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// repeatParser reads the keys of one Repeat. The tests of a file and the edges of a graph are Repeats too.
type repeatParser struct {
	*parser
	node   yamlnode.Node
	keys   repeatKeys
	repeat *format.Repeat
}

func (p *parser) newRepeat(n yamlnode.Node, keys repeatKeys) (*format.Repeat, *repeatParser) {
	r := &format.Repeat{Pos: n.Pos()}
	return r, &repeatParser{parser: p, node: n, keys: keys, repeat: r}
}

// tests reads the value of "tests:", which repeats all the lines of the format.
func (p *parser) tests(n, lines yamlnode.Node) {
	keys, _ := decode[testsKeys](p, n)
	r, rules := p.newRepeat(n, repeatKeys{loopKeys: keys.loopKeys})
	end := oneOf(p, n, keys, keys.Count, keys.Until)
	if end == keys.Count {
		p.forbid(`beside "count", which takes a range`, keys.Min, keys.Max)
		if _, bounds, named := strings.Cut(keys.Count.Word(), " in "); named {
			hint := fmt.Sprintf(`write "count: %s"; expressions call it "tests"`, bounds)
			p.reject(keys.Count, hint, "the number of tests takes no name")
			return
		}
		lo, hi := p.counts(keys.Count)
		count := p.newVar(keys.Count, "tests", format.RoleValue, lo, hi)
		count.IsSize = true
		r.Count = format.Reference(count)
		p.scope["tests"] = symbol{value: r.Count}
		p.format.Body = append(p.format.Body, lineOf(&format.Number{Var: count}))
	} else {
		rules.until("tests")
	}
	rules.bodyAndRules(func() []format.Item { return p.items(lines) })
	p.format.Body = append(p.format.Body, r)
	p.format.Tests = r
	p.format.Columns = r.Columns
}

// repeat reads the value of "repeat:". It returns the Repeat among the items that keep its state, or nil if there is no body.
func (p *parser) repeat(n yamlnode.Node, keys repeatKeys) []format.Item {
	r, rules := p.newRepeat(n, keys)
	end := oneOf(p, n, keys, keys.Count, keys.Until)
	if end == keys.Count {
		p.forbid(`beside "count"`, keys.Min, keys.Max)
		r.Count = p.size(keys.Count)
	} else {
		rules.until("repeats")
	}
	if r.ToEOF && p.depth > 0 {
		p.reject(keys.Until, "", `"until: eof" cannot be inside tests or other lines`)
	}
	body := oneOf(p, n, keys, keys.Line, keys.Lines, keys.Choice)
	if !body.Present() {
		return nil
	}
	var state runItems
	rules.bodyAndRules(func() []format.Item {
		p.startRun(n, r.Index)
		items := p.body(body, keys.stateKeys)
		implyBounds(r.CountExpr(), p.state.run.fewestLines(), nil)
		state = p.finishRun()
		return append(items, state.afterEach...)
	})
	p.ended = r.ToEOF
	rules.rejectChangingBounds()
	restated := p.restateRules(n, r)
	r.Body = append(r.Body, restated.afterEach...)
	return slices.Concat(state.before, restated.before, []format.Item{r}, state.afterAll)
}

// body reads the value of the key "line", "lines" or "choice", and the conditions and updates beside it.
func (p *parser) body(n yamlnode.Node, rules stateKeys) []format.Item {
	var items []format.Item
	switch n.Key() {
	case "line":
		items = []format.Item{p.line(n)}
	case "choice":
		items = []format.Item{p.choice(n)}
	default:
		items = p.items(n)
	}
	return append(items, p.stateRules(rules)...)
}

// until reads how a Repeat without a count ends. The number of repetitions becomes a variable of that name.
func (p *repeatParser) until(name string) {
	r := p.repeat
	if until := p.keys.Until; until.Present() {
		line := p.literal(until, until.Text()).Text
		if line == "eof" {
			r.ToEOF = true
		} else {
			r.Until = line
		}
	}
	lo, hi := format.Integer(1), format.Integer[int64](math.MaxInt64)
	if n := p.keys.Min; n.Present() {
		lo = p.size(n)
	}
	if n := p.keys.Max; n.Present() {
		hi = p.size(n)
	}
	p.requireAtMost(p.node, lo, hi, `"max" is less than "min", which is 1 unless it is given`)
	r.Times = p.newVar(p.node, name, format.RoleTally, lo, hi)
	r.Times.IsSize = true
	r.Times.Unbounded = !p.keys.Max.Present()
}

// bodyAndRules reads the body of the Repeat and the rules over its repetitions.
// Afterwards the name of each column stands for the list of its values.
func (p *repeatParser) bodyAndRules(body func() []format.Item) {
	r := p.repeat
	added := p.nested(func() {
		outer := maps.Clone(p.scope)
		r.Index = p.position(p.node, p.repeat.CountExpr())
		if index := p.keys.Index; index.Present() {
			p.scope = outer
			p.define(index, index.Word(), symbol{value: format.Reference(r.Index)})
		}
		r.Body = body()
		r.Columns = p.columns
		if n := p.keys.Distinct; n.Present() {
			p.distinct(n)
		}
		if n := p.keys.Sorted; n.Present() {
			p.sorted(n)
		}
		if n := p.keys.Sum; n.Present() {
			for _, pair := range n.Pairs() {
				r.Totals = append(r.Totals, p.total(pair, outer))
			}
		}
	})
	for name, s := range added {
		// The ends of edges go out of scope, so that two graphs may both call them u and v.
		v := s.value.Var
		if slices.Contains(r.Columns, v) && v.Role != format.RoleVertex && s.value.Type != format.TypeList {
			p.scope[name] = symbol{value: listOf(name, v)}
		}
	}
}

// distinct reads true, false or the names of some columns.
func (p *repeatParser) distinct(n yamlnode.Node) {
	r := p.repeat
	switch {
	case n.IsScalar() && n.Text() == "false":
		return
	case n.IsScalar() && n.Text() == "true":
		r.Distinct = r.Columns
		if len(r.Columns) == 0 {
			p.reject(n, "", "these lines have no single values to compare")
		}
	default:
		for _, name := range n.OneOrList() {
			if v, ok := p.column(name, name.Word()); ok {
				r.Distinct = append(r.Distinct, v)
			}
		}
	}
	choices := format.Integer(1)
	countable := len(r.Distinct) > 0
	for _, v := range r.Distinct {
		v.KeepText = true
		countable = countable && r.SharesBounds(v)
		if countable {
			choices = format.Binary(format.OpMul, choices, valueCount(v))
		}
	}
	if countable {
		p.requireAtMost(n, p.repeat.CountExpr(), choices, "there are too few values for so many distinct lines")
		implyBounds(p.repeat.CountExpr(), nil, choices)
	}
}

// sorted reads the name of a column, which an order may follow.
func (p *repeatParser) sorted(n yamlnode.Node) {
	r := p.repeat
	name, order, hasOrder := strings.Cut(n.Word(), " ")
	v, ok := p.column(n, name)
	if !ok {
		return
	}
	r.Sorted = v
	r.Order = format.Ascending
	if hasOrder {
		r.Order = p.order(n, order)
	}
	if !r.SharesBounds(v) {
		p.reject(n, "", "lines are sorted by a number whose bounds are the same on each")
	}
}

// column finds the column of a name, or records a fault.
func (p *repeatParser) column(n yamlnode.Node, name string) (v *format.Var, ok bool) {
	var known []string
	for _, other := range slices.Sorted(maps.Keys(p.scope)) {
		if slices.Contains(p.repeat.Columns, p.scope[other].value.Var) {
			known = append(known, other)
		}
	}
	if !slices.Contains(known, name) {
		p.reject(n, diag.Suggest(name, known), "%s is not a value of these lines", format.Quote(name))
		return nil, false
	}
	return p.scope[name].value.Var, true
}

// total reads one entry of "sum:". Its bound holds for all repetitions together, so it is read in the outer scope.
func (p *repeatParser) total(pair yamlnode.Pair, outer map[string]symbol) *format.Total {
	of := p.expr(pair.Key, pair.Name, format.TypeNumber)
	inner := p.scope
	p.scope = outer
	most := p.expr(pair.Value, pair.Value.Word(), format.TypeNumber)
	p.scope = inner
	places := max(of.Places, most.Places)
	of, most = of.Scaled(places), most.Scaled(places)

	v := p.newVar(pair.Value, "sum("+strings.ReplaceAll(pair.Name, " ", "")+")", format.RoleTally, most, most)
	v.Min = nil
	v.Span.Known = false
	count := p.repeat.CountExpr()
	all := format.Binary(format.OpMul, count, of)
	p.requireAtMost(pair.Value, all, most, "the sum of %s is always more than this", pair.Name)
	v.Unbounded = most.Span().Above(all.Span())

	t := &format.Total{Of: of, Var: v, DependsOn: dependencies(of, p.repeat.Columns), Scalar: of.Scalar()}
	each := of.Span()
	if each.Known && each.Lo.Sign() > 0 && count.Var != nil && count.Var.Name != "tests" {
		implyBounds(count, nil, format.Binary(format.OpDiv, most, format.Constant(each.Lo)))
	}
	return t
}

// dependencies lists by slot the columns that e uses, and those that their lower bounds use in turn.
func dependencies(e *format.Expr, columns []*format.Var) []*format.Var {
	var found []*format.Var
	pending := e.Vars()
	for len(pending) > 0 {
		v := pending[0]
		pending = pending[1:]
		if !slices.Contains(columns, v) || slices.Contains(found, v) {
			continue
		}
		found = append(found, v)
		pending = append(pending, v.Min.Vars()...)
		for _, floor := range v.Floors {
			pending = append(pending, floor.Vars()...)
		}
	}
	slices.SortFunc(found, func(a, b *format.Var) int { return a.Slot - b.Slot })
	return found
}
