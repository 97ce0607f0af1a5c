package graphgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// Extend adds random edges to those of an edited graph, until there are enough. The result may break the rules.
func (r Request) Extend(model []graph.Edge) []graph.Edge {
	g := edgeList{Request: r, edges: model}
	g.addMissingEdges()
	return g.finish()
}

// Repair is Extend for a graph that has more than the basic rules. Few random edges would
// follow those, so it tries some ways of attaching the last vertex, which may be new.
func (r Request) Repair(model []graph.Edge) []graph.Edge {
	const tries = 6
	g := edgeList{Request: r, edges: model}
	if len(model) == r.EdgeCount {
		g.repairRoot()
		return g.finish()
	}
	for range tries {
		g.edges = slices.Clone(model)
		g.attachLastVertex()
		g.addMissingEdges()
		g.repairRoot()
		if g.followsRules() {
			break
		}
	}
	return g.finish()
}

func (g *edgeList) followsRules() bool {
	rules := g.Rules
	if g.AnyRoot {
		rules = rules.RootedBy(g.edges)
	}
	_, fault := rules.Check(g.Poller, g.edges)
	return fault == nil
}

// addMissingEdges adds the edges that a model lacks. They often go to the last vertex, which may be new.
func (g *edgeList) addMissingEdges() {
	for len(g.edges) < g.EdgeCount {
		g.Poller.Step()
		e := graph.Edge{From: g.below(g.Rules.Vertices), To: g.Rules.Vertices - 1}
		if g.Random.OneIn(2) {
			e.To = g.below(g.Rules.Vertices)
		}
		g.edges = append(g.edges, e)
	}
}

// attachLastVertex adds one edge at the last vertex, or leaves that to chance.
func (g *edgeList) attachLastVertex() {
	last := g.Rules.Vertices - 1
	if len(g.edges) == 0 || last == 0 {
		return
	}
	i := g.Random.Below(len(g.edges))
	e := g.edges[i]
	switch g.Random.Below(5) {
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
func (g *edgeList) repairRoot() {
	switch {
	case !g.Tree || !g.Rules.Directed:
	case g.AnyRoot:
		graph.PointAway(g.Poller, g.edges, g.Rules.Vertices, graph.FirstUnentered(g.edges))
	case g.Rules.Reach == graph.FromSource:
		graph.PointAway(g.Poller, g.edges, g.Rules.Vertices, g.Rules.Source)
	case g.Rules.Reach == graph.ToTarget:
		graph.PointAway(g.Poller, g.edges, g.Rules.Vertices, g.Rules.Target)
		for i, e := range g.edges {
			g.edges[i] = e.Reversed()
		}
	}
}
