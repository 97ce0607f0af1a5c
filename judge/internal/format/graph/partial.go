package graph

// edgeSet is a set of edges: a bit for each pair of vertices if that takes little room, and otherwise a map.
type edgeSet struct {
	vertices int64
	bits     []uint64
	members  map[Edge]bool
}

func newEdgeSet(vertices int64, edges int) edgeSet {
	if vertices < 1<<20 && vertices*vertices <= 256*int64(edges) {
		return edgeSet{vertices: vertices, bits: make([]uint64, vertices*vertices/64+1)}
	}
	return edgeSet{members: make(map[Edge]bool, edges)}
}

func (s edgeSet) has(e Edge) bool {
	if s.bits == nil {
		return s.members[e]
	}
	i := e.From*s.vertices + e.To
	return s.bits[i/64]>>(i%64)&1 == 1
}

func (s edgeSet) set(e Edge, member bool) {
	i := e.From*s.vertices + e.To
	switch {
	case s.bits == nil:
		s.members[e] = member
	case member:
		s.bits[i/64] |= 1 << (i % 64)
	default:
		s.bits[i/64] &^= 1 << (i % 64)
	}
}

// Partial is a graph under construction. It refuses an edge that would be a forbidden loop or parallel edge, pass
// a bound on a degree, join one side to itself or close a cycle in a forest. Unless the rules are TwoWay, it makes
// every edge ascending, which rules out directed cycles.
type Partial struct {
	Rules
	Edges  []Edge
	Wanted int    // the number of edges that it is to have
	Sides  []int8 // if it is bipartite: 1 or -1 for each vertex, or 0 until that has an edge
	Split  int64  // no edge joins a vertex below this to one that is not
	// Sparse holds, for each degree, a vertex that stays at the lower bound, or None.
	Sparse [Degrees]int64

	degrees [][Degrees]int64
	taken   edgeSet
	trees   Components
}

// NewPartial returns a graph that has no edges yet.
func NewPartial(r Rules, wanted int) *Partial {
	p := &Partial{Rules: r, Wanted: wanted, Edges: make([]Edge, 0, wanted), Sparse: [Degrees]int64{None, None, None}}
	p.degrees = make([][Degrees]int64, r.Vertices)
	if r.Bipartite {
		p.Sides = make([]int8, r.Vertices)
	}
	if r.IsForest() {
		p.trees = NewComponents(int(r.Vertices))
	} else if !r.Parallel {
		p.taken = newEdgeSet(r.Vertices, wanted)
	}
	return p
}

// Full reports whether the graph has all its edges.
func (p *Partial) Full() bool { return len(p.Edges) == p.Wanted }

// Lacks returns how far a degree of v is below its lower bound.
func (p *Partial) Lacks(v int64, d Degree) int64 { return max(p.Degree[d].Lo-p.degrees[v][d], 0) }

// Room returns how far a degree of v may still rise.
func (p *Partial) Room(v int64, d Degree) int64 {
	if v == p.Sparse[d] {
		return p.Lacks(v, d)
	}
	return p.Degree[d].Hi - p.degrees[v][d]
}

// Open reports whether v may have another edge that counts as In, or as Out.
func (p *Partial) Open(v int64, d Degree) bool { return p.Room(v, Total) > 0 && p.Room(v, d) > 0 }

// Add appends an edge and returns true, unless the graph is full or a rule forbids the edge.
func (p *Partial) Add(e Edge) bool {
	if !p.TwoWay() {
		e = e.Ascending()
	}
	switch {
	case p.Full() || !p.Open(e.From, Out) || !p.Open(e.To, In):
		return false
	case e.From == e.To && (!p.Loops || p.Bipartite || p.Room(e.From, Total) < 2):
		return false
	case (e.From < p.Split) != (e.To < p.Split):
		return false
	case p.Bipartite && p.Sides[e.From]*p.Sides[e.To] > 0:
		return false
	case p.IsForest() && !p.trees.Join(e):
		return false
	case p.tracksPairs() && p.taken.has(e):
		return false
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
func (p *Partial) Splice(i int, e Edge) bool {
	if p.IsForest() {
		return false // Components cannot take an edge back.
	}
	last := len(p.Edges) - 1
	p.Edges[i], p.Edges[last] = p.Edges[last], p.Edges[i]
	old := p.removeLast()
	if p.Add(Edge{From: old.From, To: e.To}) {
		if p.Add(Edge{From: e.From, To: old.To}) {
			return true
		}
		p.removeLast()
	}
	p.Add(old)
	return false
}

func (p *Partial) removeLast() Edge {
	e := p.Edges[len(p.Edges)-1]
	p.Edges = p.Edges[:len(p.Edges)-1]
	p.record(e, -1)
	return e
}

func (p *Partial) tracksPairs() bool { return !p.Parallel && !p.IsForest() }

// record counts an edge that comes, by 1, or goes, by -1.
func (p *Partial) record(e Edge, by int64) {
	p.degrees[e.From][Total] += by
	p.degrees[e.From][Out] += by
	p.degrees[e.To][Total] += by
	p.degrees[e.To][In] += by
	if p.tracksPairs() {
		p.taken.set(e, by > 0)
	}
}

// takeSides puts the ends of an edge on opposite sides.
func (p *Partial) takeSides(e Edge) {
	if p.Sides[e.To] != 0 {
		p.Sides[e.From] = -p.Sides[e.To]
		return
	}
	if p.Sides[e.From] == 0 {
		p.Sides[e.From] = 1
	}
	p.Sides[e.To] = -p.Sides[e.From]
}
