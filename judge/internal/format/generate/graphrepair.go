package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// repair completes the edges of a model whose graph has more than the basic rules. Few random
// edges would follow those, so it tries some ways of attaching the last vertex, which may be new.
func (g *graphBuilder) repair(rules graph.Rules) {
	const tries = 6
	copied := g.edges
	if len(copied) == g.m {
		g.repairRoot(rules)
		return
	}
	for range tries {
		g.edges = slices.Clone(copied)
		g.attachLastVertex()
		g.addMissingEdges()
		g.repairRoot(rules)
		if g.AnyRoot {
			rules.Root = graph.FirstUnentered(g.edges)
			rules.Source = rules.Root
		}
		_, fault := rules.Check(g.poller, g.edges)
		if fault == nil {
			return
		}
	}
}

// attachLastVertex adds one edge at the last vertex, or leaves that to chance.
func (g *graphBuilder) attachLastVertex() {
	last := g.n - 1
	if len(g.edges) == 0 || last == 0 {
		return
	}
	i := g.random.Below(len(g.edges))
	e := g.edges[i]
	switch g.random.Below(5) {
	case 0:
		g.edges = append(g.edges, graph.Edge{From: last - 1, To: last})
	case 1:
		g.edges = append(g.edges, graph.Edge{From: e.From, To: last})
	case 2:
		g.edges = append(g.edges, graph.Edge{From: e.To, To: last})
	case 3: // The vertex goes into the middle of an edge.
		g.edges[i].To = last
		g.edges = append(g.edges, graph.Edge{From: last, To: e.To})
	}
}

// repairRoot turns the edges of an edited tree so that they lead away from its root again, or toward it.
func (g *graphBuilder) repairRoot(rules graph.Rules) {
	switch {
	case !g.Tree || !g.Directed:
	case g.AnyRoot:
		graph.PointAway(g.poller, g.edges, g.n, graph.FirstUnentered(g.edges))
	case g.Reach == graph.FromSource:
		graph.PointAway(g.poller, g.edges, g.n, rules.Source)
	case g.Reach == graph.ToTarget:
		graph.PointAway(g.poller, g.edges, g.n, rules.Target)
		for i, e := range g.edges {
			g.edges[i] = e.Reversed()
		}
	}
}
