package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func (p *parser) graph(n yamlnode.Node, keys mapping) *format.Repeat {
	tree := !has(keys, "edges")
	g := &format.Graph{
		Vertices: p.size(keys["vertices"]), First: 1, Directed: flag(keys, "directed"), Ordered: flag(keys, "ordered"),
		Connected: tree || flag(keys, "connected"), Acyclic: tree || flag(keys, "acyclic"),
	}
	simple := flag(keys, "simple")
	mayLoop, mayRepeat := !simple && !g.Acyclic && !g.Ordered, !simple && (g.Directed || !g.Acyclic)
	g.Loops, g.Parallel = p.permits(keys, "loops", mayLoop), p.permits(keys, "parallel", mayRepeat && !tree)
	if first, ok := keys["first"]; ok {
		if g.First = int64(first.Int()); g.First != 0 && g.First != 1 {
			p.reject(first, "", "the first vertex is 0 or 1")
		}
	}
	r := &format.Repeat{Pos: n.Pos(), Graph: g, Count: format.Offset(g.Vertices, -1)}
	if r.Count.Source = g.Vertices.Source + "-1"; !tree {
		r.Count = p.size(keys["edges"])
		floor, ceiling := g.EdgeBounds()
		p.requireAtMost(keys["edges"], floor, r.Count, "so few edges cannot connect the vertices")
		if ceiling != nil {
			p.requireAtMost(keys["edges"], r.Count, ceiling, "such a graph cannot have so many edges")
		}
		implyBounds(r.Count, floor, ceiling)
	}
	p.repeatBody(n, r, nil, func() []format.Item { return []format.Item{p.edge(n, g, keys)} })
	return r
}

// permits reads a key that can forbid what the other keys allow.
func (p *parser) permits(keys mapping, name string, allowed bool) bool {
	if flag(keys, name) && !allowed {
		p.reject(keys[name], "", "the other keys of this graph rule out %q", name)
	}
	return allowed && (!has(keys, name) || flag(keys, name))
}

func (p *parser) edge(n yamlnode.Node, g *format.Graph, keys mapping) *format.Line {
	line := &format.Line{}
	end := func(name string) *format.Var {
		last := format.Offset(g.Vertices, g.First-1)
		if last.Source = g.Vertices.Source; g.First == 0 {
			last.Source += "-1"
		}
		v := p.newVar(n, name, format.RoleVertex, format.Constant(bigint.Of(g.First)), last)
		if _, taken := p.scope[name]; taken {
			name = ""
		}
		line.Fields = append(line.Fields, p.declare(n, name, &format.Number{Var: v}))
		return v
	}
	g.From, g.To = end("u"), end("v")
	if weights, ok := keys["weights"]; ok {
		name := "w"
		if _, taken := p.scope[name]; taken {
			name = ""
		}
		line.Fields = append(line.Fields, p.declare(weights, name, p.atom(weights, "w", weights.Word(), nil)))
	}
	if with, ok := keys["with"]; ok {
		line.Fields = append(line.Fields, p.line(with).Fields...)
	}
	return line
}
