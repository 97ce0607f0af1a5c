package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func (p *parser) tests(n, lines yamlnode.Node) {
	keys, _ := p.mapping(n, "tests")
	r, f := &format.Repeat{Pos: n.Pos()}, p.format
	if p.oneOf(n, keys, "count", "until") == "count" {
		p.forbid(keys, `beside "count", which takes a range`, "min", "max")
		if _, bounds, named := strings.Cut(keys["count"].Word(), " in "); named {
			p.reject(keys["count"], fmt.Sprintf(`write "count: %s"; expressions call it "tests"`, bounds), "the number of tests takes no name")
			return
		}
		lo, hi := p.counts(keys["count"])
		count := p.newVar(keys["count"], "tests", format.RoleValue, lo, hi)
		count.IsSize, r.Count = true, format.Reference(count)
		p.scope["tests"] = symbol{value: r.Count}
		f.Body = append(f.Body, &format.Line{Fields: []format.Field{&format.Number{Var: count}}})
	} else {
		p.until(n, r, keys, "tests")
	}
	p.repeatBody(n, r, keys, func() []format.Item { return p.items(lines) })
	f.Body, f.Tests = append(f.Body, r), r
}

func (p *parser) until(n yamlnode.Node, r *format.Repeat, keys mapping, name string) {
	if until, ok := keys["until"]; ok {
		r.Until = p.literal(until, until.Text()).Text
		if r.ToEOF = r.Until == "eof"; r.ToEOF {
			r.Until = ""
		}
	}
	lo, hi := format.Constant(bigint.Of(1)), unlimited()
	if has(keys, "min") {
		lo = p.size(keys["min"])
	}
	if has(keys, "max") {
		hi = p.size(keys["max"])
	}
	p.requireAtMost(n, lo, hi, `"max" is less than "min", which is 1 unless it is given`)
	r.Times = p.newVar(n, name, format.RoleTally, lo, hi)
	r.Times.IsSize, r.Times.Unbounded = true, !has(keys, "max")
}

func (p *parser) repeat(n yamlnode.Node, keys mapping) format.Item {
	r := &format.Repeat{Pos: n.Pos()}
	if p.oneOf(n, keys, "count", "until") == "count" {
		p.forbid(keys, `beside "count"`, "min", "max")
		r.Count = p.size(keys["count"])
	} else if p.until(n, r, keys, "repeats"); r.ToEOF && p.depth > 0 {
		p.reject(keys["until"], "", `"until: eof" cannot be inside tests or other lines`)
	}
	kind := p.oneOf(n, keys, "line", "lines", "choice")
	if kind == "" {
		return nil
	}
	p.repeatBody(n, r, keys, func() []format.Item { return p.body(kind, keys[kind]) })
	p.ended = r.ToEOF
	return r
}

func (p *parser) body(kind string, n yamlnode.Node) []format.Item {
	switch kind {
	case "line":
		return []format.Item{p.line(n)}
	case "choice":
		return []format.Item{p.choice(n)}
	}
	return p.items(n)
}

// repeatBody parses the body of a Repeat and the rules over it. Afterwards its atoms are lists.
func (p *parser) repeatBody(n yamlnode.Node, r *format.Repeat, keys mapping, body func() []format.Item) {
	count := r.Count
	if count == nil {
		count = format.Reference(r.Times)
	}
	added := p.nested(func() {
		outer := maps.Clone(p.scope)
		if r.Index = p.position(n, count); has(keys, "index") {
			p.scope = outer
			p.define(keys["index"], keys["index"].Word(), symbol{value: format.Reference(r.Index)})
		}
		r.Body = body()
		r.Columns = p.columns
		p.columnRules(r, keys, count)
		if totals, ok := keys["sum"]; ok {
			for _, pair := range totals.Pairs() {
				r.Totals = append(r.Totals, p.total(r, pair, count, outer))
			}
		}
	})
	for name, s := range added {
		// Two graphs may both call their ends u and v.
		if v := s.value.Var; slices.Contains(r.Columns, v) && v.Role != format.RoleVertex && s.value.Type != format.TypeList {
			p.scope[name] = symbol{value: listOf(name, v)}
		}
	}
}

func (p *parser) total(r *format.Repeat, pair yamlnode.Pair, count *format.Expr, outer map[string]symbol) *format.Total {
	t := &format.Total{Of: p.expr(pair.Key, pair.Name, format.TypeNumber)}
	reader := parser{format: p.format, scope: outer, hints: p.hints, overrides: p.overrides}
	most := reader.expr(pair.Value, pair.Value.Word(), format.TypeNumber)
	p.failed = p.failed || reader.failed
	places := max(t.Of.Places, most.Places)
	t.Of, most = t.Of.Scaled(places), most.Scaled(places)
	t.Var = p.newVar(pair.Value, "sum("+strings.ReplaceAll(pair.Name, " ", "")+")", format.RoleTally, most, most)
	t.Var.Min, t.Var.Span.Known = nil, false
	all := format.Binary(format.OpMul, count, t.Of)
	p.requireAtMost(pair.Value, all, most, "the sum of %s is always more than this", pair.Name)
	t.Var.Unbounded = most.Span().Above(all.Span())

	t.Scalar = t.Of.Scalar()
	pending := t.Of.Vars()
	for len(pending) > 0 {
		v := pending[0]
		if pending = pending[1:]; slices.Contains(r.Columns, v) && !slices.Contains(t.DependsOn, v) {
			t.DependsOn = append(t.DependsOn, v)
			for _, e := range append([]*format.Expr{v.Min}, v.Floors...) {
				pending = append(pending, e.Vars()...)
			}
		}
	}
	slices.SortFunc(t.DependsOn, func(a, b *format.Var) int { return a.Slot - b.Slot })
	if each := t.Of.Span(); each.Known && each.Lo.Sign() > 0 && count.Var != nil && count.Var.Name != "tests" {
		implyBounds(count, nil, format.Binary(format.OpDiv, most, format.Constant(each.Lo)))
	}
	return t
}

func (p *parser) columnRules(r *format.Repeat, keys mapping, count *format.Expr) {
	if n, ok := keys["distinct"]; ok {
		switch {
		case n.IsScalar() && n.Text() == "true":
			if r.Distinct = r.Columns; len(r.Columns) == 0 {
				p.reject(n, "", "these lines have no single values to compare")
			}
		case n.IsScalar() && n.Text() == "false":
		default:
			for _, name := range n.OneOrList() {
				r.Distinct = append(r.Distinct, p.column(r, name, name.Word())...)
			}
		}
		choices := format.Constant(bigint.Of(1))
		for _, v := range r.Distinct {
			v.KeepText = true
			if choices != nil && r.SharesBounds(v) {
				choices = format.Binary(format.OpMul, choices, format.Offset(format.Binary(format.OpSub, v.Max, v.Min), 1))
			} else {
				choices = nil
			}
		}
		if choices != nil && len(r.Distinct) > 0 {
			p.requireAtMost(n, count, choices, "there are too few values for so many distinct lines")
			implyBounds(count, nil, choices)
		}
	}
	if n, ok := keys["sorted"]; ok {
		name, order, directed := strings.Cut(n.Word(), " ")
		for _, v := range p.column(r, n, name) {
			if r.Sorted, r.Order = v, format.Ascending; directed {
				r.Order = p.order(n, order)
			}
			if !r.SharesBounds(v) {
				p.reject(n, "", "lines are sorted by a number whose bounds are the same on each")
			}
		}
	}
}

// column returns the one column of a name, or none after a fault.
func (p *parser) column(r *format.Repeat, n yamlnode.Node, name string) []*format.Var {
	var known []string
	for _, other := range slices.Sorted(maps.Keys(p.scope)) {
		if v := p.scope[other].value.Var; slices.Contains(r.Columns, v) {
			if known = append(known, other); other == name {
				return []*format.Var{v}
			}
		}
	}
	p.reject(n, diag.Suggest(name, known), "%s is not a value of these lines", format.Quote(name))
	return nil
}
