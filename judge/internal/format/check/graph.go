package check

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

func (c *checker) edge(g *format.Graph, edges *[]graph.Edge, line int) error {
	from, to := c.Values[g.From.Slot], c.Values[g.To.Slot]
	switch {
	case !g.Loops && from.Equal(to):
		return diag.Errorf(c.lineStartPos(line), "the edge %s %s is a loop, which the graph cannot have", from, to)
	case g.Ordered && to.Less(from):
		return diag.Errorf(c.lineStartPos(line), "the edge %s %s must have its smaller vertex first", from, to)
	case !g.Connected && !g.Acyclic && g.Parallel:
		return nil
	case !from.IsInt64() || !to.IsInt64():
		return diag.Errorf(c.lineStartPos(line), "the number of a vertex must fit 64 bits")
	}
	*edges = append(*edges, graph.Edge{From: from.Int64() - g.First, To: to.Int64() - g.First})
	return nil
}

// graph checks the shape of the edges that were read, one a line, from the line first.
func (c *checker) graph(g *format.Graph, edges []graph.Edge, first int) error {
	n, err := c.size(g.Vertices)
	if err != nil {
		return err
	}
	fault := func(i int, problem string) *diag.Error {
		return diag.Errorf(c.lineStartPos(first+i), "the edge %d %d %s", edges[i].From+g.First, edges[i].To+g.First, problem)
	}
	if forest := g.Acyclic && !g.Directed; !g.Parallel && !forest {
		lines := make(map[graph.Edge]int64, len(edges))
		for i, e := range edges {
			if line, repeated := seen.Add(&lines, g.EdgeKey(e), int64(first+i)); repeated {
				return fault(i, "repeats the one on line "+bigint.Of(line).String())
			}
		}
	}
	if g.Connected && int64(len(edges)) < n-1 {
		return diag.Errorf(c.lineStartPos(first-1), "the graph must be connected, but %d vertices need at least %d edges, not %d", n, n-1, len(edges))
	}
	if !g.Connected && !g.Acyclic {
		return nil
	}
	dense := edges
	if n > 2*int64(len(edges))+1 {
		dense, n = graph.Renumbered(edges)
	}
	parts := graph.NewComponents(int(n))
	for i, e := range dense {
		if !parts.Join(e) && g.Acyclic && !g.Directed {
			return fault(i, "closes a cycle")
		}
	}
	for v := int64(1); g.Connected && v < n; v++ {
		if parts.Find(v) != parts.Find(0) {
			return diag.Errorf(c.lineStartPos(first), "the graph must be connected, but no path joins the vertices %d and %d", g.First, v+g.First)
		}
	}
	if g.Acyclic && g.Directed {
		if i := graph.EdgeOnCycle(dense, int(n)); i >= 0 {
			return fault(i, "is on a cycle")
		}
	}
	return nil
}
