package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// graph reads a graph or a tree, as a Repeat with a line for each edge.
func (p *parser) graph(n yamlnode.Node, keys graphKeys) *format.Repeat {
	tree := !keys.Edges.Present()
	g := &format.Graph{
		Vertices:  p.size(keys.Vertices),
		First:     1,
		Directed:  keys.Directed.Bool(),
		Ordered:   keys.Ordered.Bool(),
		Connected: tree || keys.Connected.Bool(),
		Acyclic:   tree || keys.Acyclic.Bool(),
	}
	simple := keys.Simple.Bool()
	g.Loops = p.permits(keys.Loops, !simple && !g.Acyclic && !g.Ordered)
	g.Parallel = p.permits(keys.Parallel, !simple && !g.IsForest() && !tree)
	if first := keys.First; first.Present() {
		g.First = int64(first.Int())
		if g.First != 0 && g.First != 1 {
			p.reject(first, "", "the first vertex is 0 or 1")
		}
	}
	r, rules := p.newRepeat(n, repeatKeys{})
	r.Graph = g
	if tree {
		r.Count = format.Offset(g.Vertices, -1)
		r.Count.Source = g.Vertices.Source + "-1"
	} else {
		r.Count = p.edgeCount(keys.Edges, g)
	}
	rules.bodyAndRules(func() []format.Item { return []format.Item{p.edge(n, g, keys)} })
	return r
}

// edgeCount reads the number of edges, and checks that such a graph can have that many.
func (p *parser) edgeCount(n yamlnode.Node, g *format.Graph) *format.Expr {
	count := p.size(n)
	floor, ceiling := g.EdgeBounds()
	p.requireAtMost(n, floor, count, "so few edges cannot connect the vertices")
	if ceiling != nil {
		p.requireAtMost(n, count, ceiling, "such a graph cannot have so many edges")
	}
	implyBounds(count, floor, ceiling)
	return count
}

// permits reads a key that can forbid what the other keys allow.
func (r *nodeReader) permits(n yamlnode.Node, allowed bool) bool {
	if n.Bool() && !allowed {
		r.reject(n, "", "the other keys of this graph rule out %q", n.Key())
	}
	return allowed && (!n.Present() || n.Bool())
}

// edge makes the line of one edge: the ends u and v, the weight w if there is one, and the fields of "with".
func (p *parser) edge(n yamlnode.Node, g *format.Graph, keys graphKeys) *format.Line {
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
	if weights := keys.Weights; weights.Present() {
		add(weights, p.atom(weights, "w", weights.Word(), yamlnode.Node{}))
	}
	if with := keys.With; with.Present() {
		line.Fields = append(line.Fields, p.line(with).Fields...)
	}
	return line
}

func (p *parser) tree(n yamlnode.Node, keys treeKeys) format.Item {
	return p.graph(n, graphKeys{treeKeys: keys})
}
