package syntax

import (
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// graphParser reads the keys of one tree or graph.
type graphParser struct {
	*parser
	node   yamlnode.Node
	keys   graphKeys // a tree has only the common ones
	rooted rootKeys  // a graph has none of them
	form   format.GraphForm
	rules  *format.Graph
}

// graph reads the value of "graph:".
func (p *parser) graph(n yamlnode.Node, keys graphKeys) format.Item {
	reader := graphParser{parser: p, node: n, keys: keys, rules: &format.Graph{Name: keys.nameOr("graph")}}
	return reader.read()
}

// tree reads the value of "tree:".
func (p *parser) tree(n yamlnode.Node, keys treeKeys) format.Item {
	reader := graphParser{parser: p, node: n, rooted: keys.rootKeys, rules: &format.Graph{Name: keys.nameOr("tree"), Tree: true}}
	reader.keys.commonGraphKeys = keys.commonGraphKeys
	return reader.read()
}

// read returns a Repeat with a line for each edge, or for another form an Adjacency.
func (p *graphParser) read() format.Item {
	g := p.rules
	g.Vertices = p.size(p.keys.Vertices)
	p.readForm()
	p.kind()
	p.root()
	p.reachable()
	p.shape()
	p.degrees()
	options := lists.Map(g.Shapes(g.Tree), func(s graph.Shape) string { return string(s) })
	g.Shape = p.declareShape(p.node, format.ShapePin(g.Name), options)

	r, repeat := p.newRepeat(p.node, repeatKeys{})
	r.Graph = g
	p.countEdges(r)
	repeat.bodyAndRules(func() []format.Item {
		line := p.edge()
		return append([]format.Item{line}, p.rulesOnEdge()...)
	})
	// The name of parents is checked when it comes into scope.
	if p.form != format.FormParents && nameLength(g.Name) != len(g.Name) {
		p.reject(p.keys.Name, "use letters, digits and _, and start with a letter", "%s cannot be a name", format.Quote(g.Name))
	}
	if p.form != format.FormEdges {
		return p.adjacency(r)
	}
	return r
}

// kind reads the keys that are true or false, and the number of the first vertex.
func (p *graphParser) kind() {
	g, keys := p.rules, p.keys
	hasChildren := p.form == format.FormParents || p.form == format.FormLists && p.rooted.Root.Present()
	g.Directed = keys.Directed.Bool() || hasChildren && !keys.Directed.Present()
	g.Ordered = keys.Ordered.Bool()
	g.Connected = g.Tree || keys.Connected.Bool()
	g.Acyclic = g.Tree || keys.Acyclic.Bool()
	g.Bipartite = keys.Bipartite.Bool()
	simple := keys.Simple.Bool()
	g.Loops = p.permits(keys.Loops, !simple && !g.Acyclic && !g.Ordered && !g.Bipartite)
	g.Parallel = p.permits(keys.Parallel, !simple && !g.IsForest() && !g.Tree && p.form != format.FormMatrix)
	if p.form != format.FormEdges { // Lists and matrices seldom have these, so they must ask for them.
		g.Loops = g.Loops && keys.Loops.Present()
		g.Parallel = g.Parallel && keys.Parallel.Present()
	}
	switch {
	case p.form == format.FormParents && !g.Directed:
		p.reject(keys.Directed, "", "each edge leads from a parent to its child, so the tree is directed")
	case p.form != format.FormEdges && !g.Directed:
		p.forbid(`to an undirected graph that has each edge twice`, keys.Ordered)
	}
	g.First = 1
	if keys.First.Present() {
		g.First = int64(keys.First.Int())
		if g.First != 0 && g.First != 1 {
			p.reject(keys.First, "", "the first vertex is 0 or 1")
		}
	}
}

// countEdges reads the number of edges, and checks that such a graph can have that many.
func (p *graphParser) countEdges(r *format.Repeat) {
	g, edges := p.rules, p.keys.Edges
	switch {
	case g.Tree:
		r.Count = format.Offset(g.Vertices, -1)
		r.Count.Source = g.Vertices.Source + "-1"
		p.limitEdges(p.node, r.Count, r.Count)
	case !edges.Present():
		if !p.keys.Form.Present() || p.keys.Form.Word() == string(format.FormEdges) {
			p.reject(p.node, `as in "edges: m"`, `the key "edges" is needed`)
		}
		p.freeEdgeCount(r)
	case p.form != format.FormEdges && strings.Contains(edges.Word(), ".."):
		lo, hi := p.counts(edges)
		p.limitEdges(edges, lo, hi)
		p.declareEdgeCount(r, lo, hi)
	default:
		r.Count = p.size(edges)
		p.limitEdges(edges, r.Count, r.Count)
		p.implyEdgeLimits(r.Count)
	}
}

// limitEdges records a fault if the graph can never have from lo to hi edges.
func (p *graphParser) limitEdges(n yamlnode.Node, lo, hi *format.Expr) {
	floors, ceilings := p.rules.EdgeLimits()
	p.requireAtMost(n, floors[0], hi, "so few edges cannot connect the vertices")
	for _, floor := range floors[1:] {
		p.requireAtMost(n, floor, hi, "such a %s cannot have so few edges", p.node.Key())
	}
	for _, ceiling := range ceilings {
		p.requireAtMost(n, lo, ceiling, "such a %s cannot have so many edges", p.node.Key())
	}
}

func (p *graphParser) implyEdgeLimits(count *format.Expr) {
	floors, ceilings := p.rules.EdgeLimits()
	for _, floor := range floors {
		implyBounds(count, floor, nil)
	}
	for _, ceiling := range ceilings {
		implyBounds(count, nil, ceiling)
	}
}

// freeEdgeCount declares a number of edges that only the graph's rules bound.
func (p *graphParser) freeEdgeCount(r *format.Repeat) {
	floors, ceilings := p.rules.EdgeLimits()
	lo, hi := format.Integer(0), format.Integer[int64](math.MaxInt64)
	for _, floor := range floors {
		lo = format.Binary(format.OpMax, lo, floor)
	}
	for _, ceiling := range ceilings {
		hi = format.Binary(format.OpMin, hi, ceiling)
	}
	lo.Source = "the fewest that the rules allow"
	hi.Source = "the most that the rules allow"
	p.requireAtMost(p.node, lo, hi, "no number of edges suits all the rules of this graph")
	p.declareEdgeCount(r, lo, hi)
	r.Times.Unbounded = len(ceilings) == 0
}

// declareEdgeCount makes the number of edges a variable, for a form in which the input does not state it.
func (p *graphParser) declareEdgeCount(r *format.Repeat, lo, hi *format.Expr) {
	r.Times = p.newVar(p.node, "edges("+p.rules.Name+")", format.RoleTally, lo, hi)
	r.Times.IsSize = true
	p.implyEdgeLimits(format.Reference(r.Times))
}

// permits reads a key that can forbid what the other keys allow.
func (r *nodeReader) permits(n yamlnode.Node, allowed bool) bool {
	if n.Bool() && !allowed {
		r.reject(n, "", "the other keys of this graph rule out %q", n.Key())
	}
	return allowed && (!n.Present() || n.Bool())
}

// edge makes the line of one edge: the ends u and v, the weight w if there is one, and the fields of "with".
func (p *graphParser) edge() *format.Line {
	n, g, keys := p.node, p.rules, p.keys
	line := &format.Line{}
	add := func(n yamlnode.Node, atom format.Atom) {
		name := atom.Variable().Name
		if _, taken := p.scope[name]; taken {
			name = "" // The user's own value of that name stays in scope.
		}
		line.Fields = append(line.Fields, p.declare(n, name, atom))
	}
	last := format.Offset(g.Vertices, g.First-1)
	last.Source = g.Vertices.Source
	if g.First == 0 {
		last.Source += "-1"
	}
	g.From = p.newVar(n, "u", format.RoleVertex, format.Integer(g.First), last)
	g.To = p.newVar(n, "v", format.RoleVertex, format.Integer(g.First), last)
	add(n, &format.Number{Var: g.From})
	add(n, &format.Number{Var: g.To})
	if keys.Weights.Present() {
		add(keys.Weights, p.atom(keys.Weights, "w", keys.Weights.Word(), yamlnode.Node{}))
	}
	if keys.With.Present() {
		line.Fields = append(line.Fields, p.line(keys.With).Fields...)
	}
	return line
}

// rulesOnEdge reads "assert" and "then", which apply to each edge, as do the conditions that its line implies.
func (p *graphParser) rulesOnEdge() []format.Item {
	if p.form != format.FormEdges {
		p.forbid(`without "form: edges"`, p.keys.Assert, p.keys.Then)
		if len(p.state.implied) > 0 {
			p.reject(p.node, "give the value a range", "only in a list of edges can a value be taken from a set")
		}
		return nil
	}
	items := p.stateRules(p.keys.stateKeys)
	used := variablesOfRules(p.rules)
	for _, item := range items {
		update, isUpdate := item.(*format.Update)
		if isUpdate && slices.Contains(used, update.Target) {
			p.reject(p.keys.Then, "change a copy of it", "the rules of this %s use %s, so its edges cannot change that", p.node.Key(), update.Target.Name)
		}
	}
	return items
}

// variablesOfRules lists the variables on which the rules of a graph depend.
func variablesOfRules(g *format.Graph) (used []*format.Var) {
	exprs := []*format.Expr{g.Vertices, g.Source, g.Target, g.Root}
	for _, v := range g.Degree {
		if v != nil {
			exprs = append(exprs, v.Min, v.Max)
		}
	}
	for _, e := range exprs {
		if e != nil {
			used = append(used, e.Vars()...)
		}
	}
	return used
}
