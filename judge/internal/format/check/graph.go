package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// edge enforces the rules on the edge just read, and keeps it if checkGraph needs it.
func (r *repeatReader) edge(line int) error {
	g := r.repeat.Graph
	from, to := r.Values[g.From.Slot], r.Values[g.To.Slot]
	switch {
	case !g.Loops && from.Equal(to):
		return r.errorOnLine(line, "the edge %s %s is a loop, which the graph cannot have", from, to)
	case g.Ordered && to.Less(from):
		return r.errorOnLine(line, "the edge %s %s must have its smaller vertex first", from, to)
	case !g.Connected && !g.Acyclic && g.Parallel:
		return nil
	case !from.IsInt64() || !to.IsInt64():
		return r.errorOnLine(line, "the number of a vertex must fit 64 bits")
	}
	r.edges = append(r.edges, graph.Edge{From: from.Int64() - g.First, To: to.Int64() - g.First})
	return nil
}

// edgeError says what is wrong with edge i, on its line.
func (r *repeatReader) edgeError(i int, problem string) error {
	first := r.repeat.Graph.First
	return r.errorOnLine(r.firstLine+i, "the edge %d %d %s", r.edges[i].From+first, r.edges[i].To+first, problem)
}

// checkGraph enforces the rules that need all the edges.
func (r *repeatReader) checkGraph() error {
	g := r.repeat.Graph
	n, err := r.size(g.Vertices)
	if err != nil {
		return err
	}
	// In a forest, a parallel edge is reported as a cycle.
	if !g.Parallel && !g.IsForest() {
		err := r.checkNoParallelEdges()
		if err != nil {
			return err
		}
	}
	if g.Connected && int64(len(r.edges)) < n-1 {
		const message = "the graph must be connected, but %d vertices need at least %d edges, not %d"
		return r.errorOnLine(r.firstLine-1, message, n, n-1, len(r.edges))
	}
	if g.Connected || g.Acyclic {
		return r.checkPaths(n)
	}
	return nil
}

func (r *repeatReader) checkNoParallelEdges() error {
	lines := make(map[graph.Edge]int64, len(r.edges))
	for i, e := range r.edges {
		r.Poller.Step()
		line, repeated := seen.Add(&lines, r.repeat.Graph.EdgeKey(e), int64(r.firstLine+i))
		if repeated {
			return r.edgeError(i, fmt.Sprint("repeats the one on line ", line))
		}
	}
	return nil
}

// checkPaths checks that a graph of n vertices is connected and has no cycle, as far as its rules ask.
func (r *repeatReader) checkPaths(n int64) error {
	g := r.repeat.Graph
	edges := r.edges
	if n > 2*int64(len(edges))+1 {
		edges, n = graph.Renumbered(r.Poller, edges)
	}
	parts := graph.NewComponents(int(n))
	for i, e := range edges {
		r.Poller.Step()
		wereApart := parts.Join(e)
		if !wereApart && g.IsForest() {
			return r.edgeError(i, "closes a cycle")
		}
	}
	for v := int64(1); g.Connected && v < n; v++ {
		r.Poller.Step()
		if parts.Find(v) != parts.Find(0) {
			const message = "the graph must be connected, but no path joins the vertices %d and %d"
			return r.errorOnLine(r.firstLine, message, g.First, v+g.First)
		}
	}
	if g.Acyclic && g.Directed {
		i := graph.EdgeOnCycle(r.Poller, edges, int(n))
		if i >= 0 {
			return r.edgeError(i, "is on a cycle")
		}
	}
	return nil
}
