package graph

// EdgeSet is a set of edges: a bit for each pair of vertices if that takes little room, and otherwise a map.
type EdgeSet struct {
	vertices int64
	bits     []uint64
	members  map[Edge]bool
}

// NewEdgeSet returns an empty set with room for some edges.
func NewEdgeSet(vertices int64, edges int) EdgeSet {
	const maxVertices, maxBitsPerEdge = 1 << 20, 256
	if vertices < maxVertices && vertices*vertices <= maxBitsPerEdge*int64(edges) {
		return EdgeSet{vertices: vertices, bits: make([]uint64, vertices*vertices/64+1)}
	}
	return EdgeSet{members: make(map[Edge]bool, edges)}
}

// Has reports whether an edge is in the set.
func (s EdgeSet) Has(e Edge) bool {
	if s.bits == nil {
		return s.members[e]
	}
	i := e.From*s.vertices + e.To
	return s.bits[i/64]>>(i%64)&1 == 1
}

// Set puts an edge into the set, or takes it out.
func (s EdgeSet) Set(e Edge, member bool) {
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
