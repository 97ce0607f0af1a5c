package graphgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// evenEdges returns at most m edges that are spread over the vertices as evenly as they can be. With n-1 of them
// every vertex can be reached from vertex 0, and with n from any, if the rules allow that. Such a graph meets
// bounds on degrees that leave no slack. The caller must Check it.
func evenEdges(poller *interrupt.Poller, r graph.Rules, m int) []graph.Edge {
	g := evenGraph{Rules: r, poller: poller, m: m}
	oneWay := r.Directed && !r.TwoWay()
	switch {
	case r.Vertices < 2:
	case oneWay && (r.Bounds(graph.In) || r.Bounds(graph.Out)):
		g.bands()
	case r.Bipartite:
		g.twoSides()
	default:
		g.rings()
	}
	for v := int64(0); r.Loops && r.Vertices > 0 && len(g.edges) < m; v++ {
		g.add(v, v)
	}
	if oneWay && !r.Bounds(graph.In) && !r.Bounds(graph.Out) {
		g.numberAlongSearch()
	}
	return g.edges
}

// evenGraph collects the edges of evenEdges.
type evenGraph struct {
	graph.Rules
	poller *interrupt.Poller
	m      int
	edges  []graph.Edge
}

// add appends an edge unless there are m already. Its ends are counted round the vertices.
func (g *evenGraph) add(from, to int64) {
	g.poller.Step()
	if len(g.edges) < g.m {
		g.edges = append(g.edges, graph.Edge{From: from % g.Vertices, To: to % g.Vertices})
	}
}

// bands joins each vertex to the next one, then to the one after that, and so on.
func (g *evenGraph) bands() {
	for step := int64(1); step < g.Vertices && len(g.edges) < g.m; {
		for v := range g.Vertices - step {
			g.add(v, v+step)
		}
		switch {
		case g.Parallel:
		case g.Bipartite:
			step += 2
		default:
			step++
		}
	}
}

// rings puts the vertices on a circle. Each whole ring joins every vertex to the one that is some steps further.
// The edges that are left over join neighbours on the circle, for then they can be spread evenly.
func (g *evenGraph) rings() {
	n := g.Vertices
	whole := int64(g.m) / n
	ring := func(step int64) {
		for v := range n {
			g.add(v, v+step)
		}
	}
	switch {
	case g.Parallel:
		for range whole {
			ring(1)
		}
		g.alternate(false)
	case g.TwoWay():
		for step := range min(whole, n-1) {
			ring(step + 1)
		}
		if whole < n-1 {
			g.alternate(whole > 0)
		}
	case int64(g.m)%n > 0 && whole < (n-1)/2:
		for step := range whole {
			ring(step + 2)
		}
		g.alternate(false)
	default:
		for step := range min(whole, (n-1)/2) {
			ring(step + 1)
		}
		for v := int64(0); n%2 == 0 && v < n/2; v++ {
			g.add(v, v+n/2)
		}
	}
}

// alternate joins the neighbours on the circle: first every other pair, so that each vertex
// has one edge before any but one has two, and last the pair that closes the circle.
func (g *evenGraph) alternate(backward bool) {
	n := g.Vertices
	join := func(v int64) {
		if backward {
			g.add(v+1, v)
		} else {
			g.add(v, v+1)
		}
	}
	for v := int64(0); v < n-1; v += 2 {
		join(v)
	}
	if n%2 == 1 {
		join(n - 2)
	}
	for v := int64(1); v < n-2; v += 2 {
		join(v)
	}
	join(n - 1)
}

// twoSides joins the even vertices to the odd ones, going round both sides at once.
func (g *evenGraph) twoSides() {
	odd := g.Vertices / 2
	even := g.Vertices - odd
	for t := int64(0); len(g.edges) < g.m; t++ {
		round := t / odd
		from, to := 2*(t%even), 2*(t%odd)+1
		if even == odd {
			from = 2 * ((t + round) % even) // Without this shift, each round would repeat the pairs of the first.
		}
		turned := (round%even+round/even)%2 == 1
		if turned && g.TwoWay() {
			from, to = to, from
		}
		g.add(from, to)
	}
}

// numberAlongSearch numbers the vertices as a search meets them and makes the edges ascending.
// All that is connected to vertex 0 can then be reached from it.
func (g *evenGraph) numberAlongSearch() {
	s := graph.NewSearch(g.poller, g.edges, g.Vertices, graph.EitherWay)
	s.FromAll()
	number := make([]int64, g.Vertices)
	for i, v := range s.Order {
		number[v] = int64(i)
	}
	for i, e := range g.edges {
		g.edges[i] = graph.Edge{From: number[e.From], To: number[e.To]}.Ascending()
	}
}
