package graphgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// EdgeCounts narrows a range to the numbers of edges with which a Plan can give n vertices a shape, which may be empty.
// If exact is set, that is the shape's own number, or as few more as the range needs.
func EdgeCounts(kind graph.Kind, shape graph.Shape, n int64, r graph.Range, exact bool) graph.Range {
	edges, fixed := kind.EdgesOf(shape, n)
	if fixed && (exact || !shape.IsTree()) {
		r.Lo = max(r.Lo, edges)
	}
	if fixed && exact {
		r.Hi = min(r.Hi, r.Lo)
	}
	isTooSmall := shape == graph.Cycle && n < 3 && (n != 2 || !kind.Directed) || shape == graph.Disconnected && n < 2
	switch {
	case isTooSmall:
		r.Hi = -1
	case n < 1 || n == 1 && !kind.Loops:
		r.Hi = min(r.Hi, 0)
	case shape == graph.Disconnected && kind.IsForest():
		r.Hi = min(r.Hi, n-2)
	case shape == graph.Disconnected && (!kind.Parallel || n == 2 && !kind.Loops):
		apart, _ := kind.EdgesOf(graph.Complete, n-1)
		r.Hi = min(r.Hi, apart)
	}
	return r
}
