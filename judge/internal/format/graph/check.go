package graph

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Fault is a rule that a graph breaks.
type Fault struct {
	Message string
	Edge    int  // the edge to blame, or None, or Count
	AtTo    bool // the second end of that edge is to blame
	Repeats int  // the earlier edge that is the same, or None
}

// Count is the Edge of a Fault for which the number of edges is to blame.
const Count = -2

// Extremes is the lowest and the highest of each degree that the rules bound.
type Extremes [Degrees]Range

// inspection is one graph that is being checked. Its vertices may have been numbered again by compact.
type inspection struct {
	Rules
	poller   *interrupt.Poller
	edges    []Edge
	claimed  int64   // the number of vertices before compact
	names    []int64 // the number of each vertex before compact, or nil
	extremes Extremes
}

// Check returns the first rule that some edges break, or nil and the degrees that they reach.
func (r Rules) Check(poller *interrupt.Poller, edges []Edge) (Extremes, *Fault) {
	g := &inspection{Rules: r, poller: poller, edges: edges, claimed: r.Vertices}
	if r.Vertices-4 > 2*int64(len(edges)) {
		g.compact()
	}
	checks := []func() *Fault{g.singleEdges, g.parallelEdges, g.forest, g.reach, g.connected, g.directedCycle, g.bipartite, g.degrees, g.shape}
	for _, check := range checks {
		fault := check()
		if fault != nil {
			return Extremes{}, fault
		}
	}
	return g.extremes, nil
}

// compact keeps the vertices that have edges or that the rules name, and one more to stand for all the others.
// Memory then grows with the input's length, and not with the number of vertices that it claims.
func (g *inspection) compact() {
	named := []*int64{&g.Source, &g.Target, &g.Root}
	var names []int64
	for _, v := range named {
		names = append(names, max(*v, 0))
	}
	for _, e := range g.edges {
		g.poller.Step()
		names = append(names, e.From, e.To)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	unused := 0
	for unused < len(names) && names[unused] == int64(unused) {
		unused++
	}
	g.names = slices.Insert(names, unused, int64(unused))
	g.Vertices = int64(len(g.names))
	number := func(v int64) int64 {
		i, _ := slices.BinarySearch(g.names, v)
		return int64(i)
	}
	for _, v := range named {
		if *v != None {
			*v = number(*v)
		}
	}
	g.edges = slices.Clone(g.edges)
	for i, e := range g.edges {
		g.poller.Step()
		g.edges[i] = Edge{From: number(e.From), To: number(e.To)}
	}
}

// name returns the number that the input gives to a vertex.
func (g *inspection) name(v int64) int64 {
	if g.names != nil {
		v = g.names[v]
	}
	return v + g.First
}

// fault blames the graph as a whole.
func (g *inspection) fault(message string, args ...any) *Fault {
	return &Fault{Message: fmt.Sprintf(message, args...), Edge: None, Repeats: None}
}

// edgeFault blames edge i, which the message names first.
func (g *inspection) edgeFault(i int, problem string, args ...any) *Fault {
	e := g.edges[i]
	fault := g.fault("the edge %d %d %s", g.name(e.From), g.name(e.To), fmt.Sprintf(problem, args...))
	fault.Edge = i
	return fault
}

// endFault is edgeFault for the end v of edge i.
func (g *inspection) endFault(i int, v int64, problem string, args ...any) *Fault {
	fault := g.edgeFault(i, problem, args...)
	fault.AtTo = g.edges[i].From != v
	return fault
}

// vertexFault blames the first edge at a vertex, if there is one.
func (g *inspection) vertexFault(v int64, message string, args ...any) *Fault {
	fault := g.fault(message, args...)
	fault.Edge = slices.IndexFunc(g.edges, func(e Edge) bool { return e.From == v || e.To == v })
	fault.AtTo = fault.Edge != None && g.edges[fault.Edge].From != v
	return fault
}

func (g *inspection) singleEdges() *Fault {
	for i, e := range g.edges {
		g.poller.Step()
		switch {
		case !g.Loops && e.From == e.To:
			return g.edgeFault(i, "is a loop, which the graph cannot have")
		case g.Ordered && e.To < e.From:
			return g.edgeFault(i, "must have its smaller vertex first")
		}
	}
	return nil
}

func (g *inspection) parallelEdges() *Fault {
	if g.Parallel || g.IsForest() { // In a forest, a parallel edge is reported as a cycle.
		return nil
	}
	taken := NewEdgeSet(g.Vertices, len(g.edges))
	for i, e := range g.edges {
		g.poller.Step()
		key := g.EdgeKey(e)
		if taken.Has(key) {
			fault := g.edgeFault(i, "repeats the one")
			fault.Repeats = slices.IndexFunc(g.edges, func(other Edge) bool { return g.EdgeKey(other) == key })
			return fault
		}
		taken.Set(key, true)
	}
	return nil
}

func (g *inspection) forest() *Fault {
	if !g.IsForest() {
		return nil
	}
	parts := NewComponents(int(g.Vertices))
	for i, e := range g.edges {
		g.poller.Step()
		wereApart := parts.Join(e)
		if !wereApart {
			return g.edgeFault(i, "closes a cycle")
		}
	}
	return nil
}

func (g *inspection) connected() *Fault {
	if !g.Connected {
		return nil
	}
	if int64(len(g.edges)) < g.claimed-1 {
		const message = "the graph must be connected, but %d vertices need at least %d edges, not %d"
		fault := g.fault(message, g.claimed, g.claimed-1, len(g.edges))
		fault.Edge = Count
		return fault
	}
	parts := NewComponents(int(g.Vertices))
	for _, e := range g.edges {
		g.poller.Step()
		parts.Join(e)
	}
	for v := int64(1); v < g.Vertices; v++ {
		g.poller.Step()
		if parts.Find(v) != parts.Find(0) {
			return g.fault("the graph must be connected, but no path joins the vertices %d and %d", g.name(0), g.name(v))
		}
	}
	return nil
}

func (g *inspection) directedCycle() *Fault {
	if !g.Acyclic || !g.Directed {
		return nil
	}
	i := EdgeOnCycle(g.poller, g.edges, int(g.Vertices))
	if i < 0 {
		return nil
	}
	return g.edgeFault(i, "is on a cycle")
}

// bipartite blames the first edge with which the vertices no longer fall into two sides.
func (g *inspection) bipartite() *Fault {
	if !g.Bipartite {
		return nil
	}
	// The element 2v stands for the side of v, and 2v+1 for the other side.
	sides := NewComponents(2 * int(g.Vertices))
	for i, e := range g.edges {
		g.poller.Step()
		if sides.Find(2*e.From) == sides.Find(2*e.To) {
			return g.edgeFault(i, "closes a cycle of odd length, but the graph must be bipartite")
		}
		sides.Join(Edge{From: 2 * e.From, To: 2*e.To + 1})
		sides.Join(Edge{From: 2*e.From + 1, To: 2 * e.To})
	}
	return nil
}
