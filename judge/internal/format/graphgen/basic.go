package graphgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// edgeList collects the edges of a Request that needs no Plan.
type edgeList struct {
	Request
	edges []graph.Edge
	taken map[graph.Edge]bool // the edges so far, if parallel ones are forbidden
}

// Basic draws a graph that has only the rules of format version 1. Those must allow its number of edges.
func (r Request) Basic() []graph.Edge {
	g := edgeList{Request: r, edges: make([]graph.Edge, 0, r.EdgeCount)}
	g.drawEdges()
	g.shuffle()
	return g.finish()
}

// finish returns the edges, each with its smaller vertex first if the rules ask for that.
func (g *edgeList) finish() []graph.Edge {
	if g.Rules.Ordered {
		for i, e := range g.edges {
			g.edges[i] = e.Ascending()
		}
	}
	return g.edges
}

// drawEdges makes a graph in which, if it is acyclic, every edge leads to a higher vertex.
func (g *edgeList) drawEdges() {
	if g.Rules.Connected || g.Rules.IsForest() || g.Random.OneIn(2) {
		g.drawForest()
	}
	if len(g.edges) == g.EdgeCount {
		return
	}
	if !g.Rules.Parallel {
		g.taken = map[graph.Edge]bool{}
		for _, e := range g.edges {
			g.Poller.Step()
			g.taken[e] = true
		}
	}
	if g.Random.OneIn(4) && len(g.edges) > 1 {
		g.add(graph.Edge{From: int64(len(g.edges)), To: 0}) // This closes a path into a ring.
	}
	// The other edges join any vertices, or only the first few, which leaves a dense core.
	core := g.Rules.Vertices
	if g.Random.OneIn(5) {
		core = min(g.Rules.Vertices, 2)
		for core < g.Rules.Vertices && core*(core-1) < 2*int64(g.EdgeCount) {
			core++
		}
	}
	if g.isDenseAmong(core) {
		g.offerAllPairs(core, g.add)
	}
	for len(g.edges) < g.EdgeCount {
		g.add(graph.Edge{From: g.below(core), To: g.below(core)})
	}
}

// drawForest starts the graph with a spanning tree, or with as much of one as there are edges.
func (g *edgeList) drawForest() {
	shape := rng.Pick(g.Random, []graph.Shape{
		graph.Path, graph.Path, graph.Star, graph.Binary, graph.Caterpillar, graph.Broom, graph.Deep, graph.Random, graph.Random, graph.Random,
	})
	parentOf := g.parentRule(shape, g.Rules.Vertices)
	count := min(int64(g.EdgeCount), g.Rules.Vertices-1)
	skips := min(g.Rules.Vertices-1-count, count) // the vertices that may start a tree of their own
	for v := int64(1); int64(len(g.edges)) < count; v++ {
		g.Poller.Step()
		if skips > 0 && g.Random.OneIn(4) {
			skips--
			continue
		}
		g.edges = append(g.edges, graph.Edge{From: parentOf(v), To: v})
	}
}

// add appends an edge, unless the graph is full or a rule forbids it.
func (g *edgeList) add(e graph.Edge) {
	g.Poller.Step()
	if !g.Rules.TwoWay() {
		e = e.Ascending()
	}
	if len(g.edges) == g.EdgeCount || e.From == e.To && !g.Rules.Loops || g.taken[e] {
		return
	}
	g.edges = append(g.edges, e)
	if !g.Rules.Parallel {
		g.taken[e] = true
	}
}

// shuffle mostly hides how the graph was made, by reordering the edges, renaming the vertices and turning edges round.
func (g *edgeList) shuffle() {
	if g.Random.OneIn(4) {
		return
	}
	rng.Shuffle(g.Poller, g.Random, g.edges)
	if g.EdgeCount > 0 && !g.Random.OneIn(4) {
		name := g.renaming()
		for i, e := range g.edges {
			g.Poller.Step()
			g.edges[i] = graph.Edge{From: name(e.From), To: name(e.To)}
		}
	}
	if !g.Rules.Directed || g.Rules.TwoWay() && g.Rules.Parallel {
		for i, e := range g.edges {
			g.Poller.Step()
			if g.Random.OneIn(2) {
				g.edges[i] = e.Reversed()
			}
		}
	}
}

// renaming draws a permutation of the vertices. If they far outnumber the edges it is a rotation, which needs no table.
func (g *edgeList) renaming() func(int64) int64 {
	n := g.Rules.Vertices
	if n > maxVerticesPerEdge*int64(g.EdgeCount) {
		shift := g.below(n)
		return func(v int64) int64 { return int64((uint64(v) + uint64(shift)) % uint64(n)) }
	}
	names := make([]int64, n)
	for v := range n {
		names[v] = v
	}
	rng.Shuffle(g.Poller, g.Random, names)
	return func(v int64) int64 { return names[v] }
}
