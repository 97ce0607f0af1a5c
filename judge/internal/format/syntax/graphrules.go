package syntax

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// vertex reads an expression that names a vertex.
func (p *graphParser) vertex(n yamlnode.Node) *format.Expr {
	g := p.rules
	later, isLater := p.laterName(n.Word())
	if isLater {
		hint := `leave the key out and name a validator in the spec; if a route joins any two vertices, write "connected: true" or "strongly_connected: true"`
		if n == p.rooted.Root {
			hint = `leave the key out, or if the tree is directed write "root: any"`
		}
		p.reject(n, hint, "%s is read after the %s, whose rules can use only the values before it", later, p.node.Key())
		return format.Integer(g.First)
	}
	e := p.expr(n, n.Word(), format.TypeNumber)
	if e.Places > 0 {
		p.reject(n, "", "a vertex is a whole number")
	}
	p.requireAtMost(n, format.Integer(g.First), e, "the first vertex is %d", g.First)
	p.requireAtMost(n, e, format.Offset(g.Vertices, g.First-1), "there are never so many vertices")
	return e
}

// laterName finds a name in an expression that the format declares, but that has not been in scope so far.
func (p *graphParser) laterName(source string) (name string, found bool) {
	endsName := func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for word := range strings.FieldsFuncSeq(source, endsName) {
		_, inScope := p.scope[word]
		if !inScope && p.hints[word] == "" && word != p.rules.Name && declaresName(p.format.Source.Block, word, false) {
			return word, true
		}
	}
	return "", false
}

// root reads the root of a tree. Parents always have one, which is the first vertex unless the key says otherwise.
func (p *graphParser) root() {
	g, n := p.rules, p.rooted.Root
	switch {
	case n.Present() && n.Word() == "any":
		g.AnyRoot = true
		if !g.Directed {
			p.reject(n, `add "directed: true", or leave the key out`, "without directions, any vertex is a root already")
		}
		p.forbid(`when any vertex may be the root`, p.keys.Reachable)
	case n.Present():
		g.Root = p.vertex(n)
	case p.form == format.FormParents:
		g.Root = format.Integer(g.First)
	default:
		return
	}
	if g.Directed && !p.keys.Reachable.Present() {
		g.Reach = graph.FromSource
		g.Source = g.Root
	}
	if g.Ordered && g.Reach == graph.FromSource && !g.AnyRoot {
		p.requireAtMost(n, g.Root, format.Integer(g.First), `with "ordered", the root is the first vertex`)
	}
}

// reachable reads the keys "reachable" and "strongly_connected".
func (p *graphParser) reachable() {
	g, n := p.rules, p.keys.Reachable
	strongly := p.keys.Strongly
	if strongly.Bool() {
		p.forbid(`beside "strongly_connected", which implies it`, n)
		if !g.TwoWay() {
			p.reject(strongly, `without directions, write "connected: true"`, "only a directed graph with cycles can be strongly connected")
		}
		g.Reach = graph.Strong
		g.Connected = true
		return
	}
	if !n.Present() {
		return
	}
	if !n.IsMapping() || len(n.Pairs()) == 0 {
		p.reject(n, `as in "reachable: {from: 1}" or "reachable: {from: 1, to: n}"`, `"reachable" needs "from", "to" or both`)
		return
	}
	keys, _ := decode[reachableVertexKeys](p.parser, n)
	if keys.From.Present() {
		g.Source = p.vertex(keys.From)
		g.Reach = graph.FromSource
	}
	if keys.To.Present() {
		g.Target = p.vertex(keys.To)
		g.Reach = graph.ToTarget
	}
	if g.Source != nil && g.Target != nil {
		g.Reach = graph.Route
	} else {
		g.Connected = true
	}
}

// shape reads the shape that the graph must have, and adds the rules that follow from it.
func (p *graphParser) shape() {
	g := p.rules
	n := p.requiredShape(g.Name, p.keys.Shape)
	if !n.Present() {
		return
	}
	known := []graph.Shape{graph.Path, graph.OrderedPath, graph.Star, graph.Caterpillar, graph.Binary}
	if !g.Tree {
		known = append(known, graph.Cycle, graph.Complete)
	}
	shape := graph.Shape(n.Word())
	switch {
	case !slices.Contains(known, shape):
		names := lists.Map(known, func(s graph.Shape) string { return string(s) })
		p.reject(n, diag.DidYouMean(n.Word(), names), "the shape that a %s must have is one of %s", p.node.Key(), strings.Join(names, ", "))
		return
	case !slices.Contains(g.Shapes(g.Tree), shape):
		p.reject(n, "", "the other keys of this graph rule out the shape %s", shape)
		return
	}
	g.Required = shape
	g.Connected = true
	g.Loops = false
	g.Parallel = false
	if shape.IsTree() {
		g.Acyclic = true
	}
	if shape == graph.Cycle && g.Directed {
		g.Reach = graph.Strong
	}
}

// degrees reads the bounds on the degrees. Each becomes a variable, so that it can be pinned and reported.
func (p *graphParser) degrees() {
	g := p.rules
	if !g.Directed {
		p.forbid(`without "directed: true"`, p.keys.InDegree, p.keys.OutDegree)
	}
	for i, n := range []yamlnode.Node{p.keys.Degree, p.keys.InDegree, p.keys.OutDegree} {
		if !n.Present() {
			continue
		}
		d := graph.Degree(i)
		lo, hi := p.counts(n)
		if d != graph.Total && !g.TwoWay() {
			p.requireAtMost(n, lo, format.Integer(0), "without a directed cycle, some vertex has the %s 0", d)
		}
		if d == graph.Total && (g.Tree || g.IsForest()) {
			p.requireAtMost(n, lo, format.Integer(1), "without a cycle, some vertex has at most one edge")
		}
		least := p.leastDegree(d)
		if lo != hi && least.Span().Above(lo.Span()) {
			lo = least // The report of bounds would otherwise ask for a degree that no vertex can have.
		}
		p.requireAtMost(n, least, hi, "so few edges cannot connect the vertices")
		v := p.newVar(n, d.String()+"("+g.Name+")", format.RoleTally, lo, hi)
		v.Unbounded = p.neverReached(d, hi)
		g.Degree[d] = v
	}
}

// leastDegree returns a constant below which the other rules never let a degree fall.
func (p *graphParser) leastDegree(d graph.Degree) *format.Expr {
	g := p.rules
	several := g.Vertices.Span().Above(format.Integer(1).Span())
	switch {
	case !several:
	case d == graph.Total && (g.Reach == graph.Strong || g.Required == graph.Cycle):
		return format.Integer(2)
	case d == graph.Total && g.Connected || g.Reach == graph.Strong:
		return format.Integer(1)
	}
	return format.Integer(0)
}

// neverReached reports whether the other rules keep a degree below its upper bound.
func (p *graphParser) neverReached(d graph.Degree, hi *format.Expr) bool {
	g := p.rules
	most := format.Offset(g.Vertices, -1)
	switch {
	case g.Tree && (d == graph.In && g.Reach == graph.FromSource || d == graph.Out && g.Reach == graph.ToTarget):
		most = format.Integer(1)
	case g.Required == graph.Path || g.Required == graph.OrderedPath || g.Required == graph.Cycle:
		most = format.Integer(2)
	case g.Required == graph.Binary:
		most = format.Integer(3)
	case g.Parallel || g.Loops || d == graph.Total && g.TwoWay():
		return false
	}
	v, plus := hi.Linear()
	w, mostPlus := most.Linear()
	return hi.Span().Above(most.Span()) || v != nil && v == w && plus > mostPlus
}
