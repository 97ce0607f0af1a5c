package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// graph reads a graph or a tree, as a Repeat with a line for each edge.
func (p *parser) graph(n yamlnode.Node, keys mapping) *format.Repeat {
	tree := !has(keys, "edges")
	g := &format.Graph{
		Vertices:  p.size(keys["vertices"]),
		First:     1,
		Directed:  flag(keys, "directed"),
		Ordered:   flag(keys, "ordered"),
		Connected: tree || flag(keys, "connected"),
		Acyclic:   tree || flag(keys, "acyclic"),
	}
	simple := flag(keys, "simple")
	g.Loops = p.permits(keys, "loops", !simple && !g.Acyclic && !g.Ordered)
	g.Parallel = p.permits(keys, "parallel", !simple && !g.IsForest() && !tree)
	if first, ok := keys["first"]; ok {
		g.First = int64(first.Int())
		if g.First != 0 && g.First != 1 {
			p.reject(first, "", "the first vertex is 0 or 1")
		}
	}
	r, rules := p.newRepeat(n, nil)
	r.Graph = g
	if tree {
		r.Count = format.Offset(g.Vertices, -1)
		r.Count.Source = g.Vertices.Source + "-1"
	} else {
		r.Count = p.edgeCount(keys["edges"], g)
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
func (r *nodeReader) permits(keys mapping, name string, allowed bool) bool {
	if flag(keys, name) && !allowed {
		r.reject(keys[name], "", "the other keys of this graph rule out %q", name)
	}
	return allowed && (!has(keys, name) || flag(keys, name))
}

// edge makes the line of one edge: the ends u and v, the weight w if there is one, and the fields of "with".
func (p *parser) edge(n yamlnode.Node, g *format.Graph, keys mapping) *format.Line {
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
	if weights, ok := keys["weights"]; ok {
		add(weights, p.atom(weights, "w", weights.Word(), nil))
	}
	if with, ok := keys["with"]; ok {
		line.Fields = append(line.Fields, p.line(with).Fields...)
	}
	return line
}
