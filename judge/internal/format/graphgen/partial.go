package graphgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// partial is a graph under construction. It refuses an edge that would be a forbidden loop or parallel edge, pass
// a bound on a degree, join one side to itself or close a cycle in a forest. Unless the rules are TwoWay, it makes
// every edge ascending, which rules out directed cycles.
type partial struct {
	graph.Rules
	Edges  []graph.Edge
	Wanted int    // the number of edges that it is to have
	Sides  []int8 // if it is bipartite: 1 or -1 for each vertex, or 0 until that has an edge
	Split  int64  // no edge joins a vertex below this to one that is not
	// Sparse holds, for each degree, a vertex that stays at the lower bound, or None.
	Sparse [graph.Degrees]int64

	degrees [][graph.Degrees]int64
	taken   graph.EdgeSet
	trees   graph.Components
}

// newPartial returns a graph that has no edges yet.
func newPartial(r graph.Rules, wanted int) *partial {
	p := &partial{Rules: r, Wanted: wanted, Edges: make([]graph.Edge, 0, wanted), Sparse: [graph.Degrees]int64{graph.None, graph.None, graph.None}}
	p.degrees = make([][graph.Degrees]int64, r.Vertices)
	if r.Bipartite {
		p.Sides = make([]int8, r.Vertices)
	}
	if r.IsForest() {
		p.trees = graph.NewComponents(int(r.Vertices))
	} else if !r.Parallel {
		p.taken = graph.NewEdgeSet(r.Vertices, wanted)
	}
	return p
}

// Full reports whether the graph has all its edges.
func (p *partial) Full() bool { return len(p.Edges) == p.Wanted }

// Lacks returns how far a degree of v is below its lower bound.
func (p *partial) Lacks(v int64, d graph.Degree) int64 { return max(p.Degree[d].Lo-p.degrees[v][d], 0) }

// Room returns how far a degree of v may still rise.
func (p *partial) Room(v int64, d graph.Degree) int64 {
	if v == p.Sparse[d] {
		return p.Lacks(v, d)
	}
	return p.Degree[d].Hi - p.degrees[v][d]
}

// Open reports whether v may have another edge that counts as In, or as Out.
func (p *partial) Open(v int64, d graph.Degree) bool {
	return p.Room(v, graph.Total) > 0 && p.Room(v, d) > 0
}

// Add appends an edge and returns true, unless the graph is full or a rule forbids the edge.
func (p *partial) Add(e graph.Edge) bool {
	if !p.TwoWay() {
		e = e.Ascending()
	}
	switch {
	case p.Full() || !p.Open(e.From, graph.Out) || !p.Open(e.To, graph.In):
		return false
	case e.From == e.To && (!p.Loops || p.Bipartite || p.Room(e.From, graph.Total) < 2):
		return false
	case (e.From < p.Split) != (e.To < p.Split):
		return false
	case p.Bipartite && p.Sides[e.From]*p.Sides[e.To] > 0:
		return false
	case p.IsForest() && p.trees.Find(e.From) == p.trees.Find(e.To):
		return false
	case p.tracksPairs() && p.taken.Has(e):
		return false
	}
	if p.IsForest() {
		p.trees.Join(e)
	}
	if p.Bipartite {
		p.takeSides(e)
	}
	p.record(e, 1)
	p.Edges = append(p.Edges, e)
	return true
}

// Splice replaces edge i, from a to b, by edges from a to e.To and from e.From to b. The degrees
// change as if e had been added. It reports whether the rules allow that, and otherwise changes nothing.
func (p *partial) Splice(i int, e graph.Edge) bool {
	if p.IsForest() {
		return false // Components cannot take an edge back.
	}
	last := len(p.Edges) - 1
	p.Edges[i], p.Edges[last] = p.Edges[last], p.Edges[i]
	old := p.removeLast()
	addedFirst := p.Add(graph.Edge{From: old.From, To: e.To})
	if addedFirst {
		addedSecond := p.Add(graph.Edge{From: e.From, To: old.To})
		if addedSecond {
			return true
		}
		p.removeLast()
	}
	p.Add(old)
	return false
}

func (p *partial) removeLast() graph.Edge {
	e := p.Edges[len(p.Edges)-1]
	p.Edges = p.Edges[:len(p.Edges)-1]
	p.record(e, -1)
	return e
}

func (p *partial) tracksPairs() bool { return !p.Parallel && !p.IsForest() }

// record counts an edge that comes, by 1, or goes, by -1.
func (p *partial) record(e graph.Edge, by int64) {
	p.degrees[e.From][graph.Total] += by
	p.degrees[e.From][graph.Out] += by
	p.degrees[e.To][graph.Total] += by
	p.degrees[e.To][graph.In] += by
	if p.tracksPairs() {
		p.taken.Set(e, by > 0)
	}
}

// takeSides puts the ends of an edge on opposite sides.
func (p *partial) takeSides(e graph.Edge) {
	if p.Sides[e.To] != 0 {
		p.Sides[e.From] = -p.Sides[e.To]
		return
	}
	if p.Sides[e.From] == 0 {
		p.Sides[e.From] = 1
	}
	p.Sides[e.To] = -p.Sides[e.From]
}
