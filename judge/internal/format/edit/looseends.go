package edit

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// hasLeastDegree reports whether a vertex can have too few edges, though the graph is connected.
func hasLeastDegree(g *format.Graph) bool {
	for d, v := range g.Degree {
		implied := int64(0)
		if g.Connected && graph.Degree(d) == graph.Total {
			implied = 1
		}
		if v != nil && (v.Min.Op != format.OpConst || v.Min.Value.Saturated() > implied) {
			return true
		}
	}
	return false
}

// joinLooseEnds pairs up the edges that are about to lose one end, and makes one
// edge of each pair. The vertices that stay then keep their degrees. It returns the new rows.
func (d *Draft) joinLooseEnds(g *format.Graph, rows []*format.Node, removal vertexRemoval) (kept []*format.Node) {
	loose := looseEdges{kind: g.Kind, removal: removal, taken: map[graph.Edge]bool{}}
	for _, row := range rows {
		d.Poller.Step()
		loose.taken[g.EdgeKey(g.EdgeOf(row))] = true
	}
	for _, row := range rows {
		d.Poller.Step()
		e := g.EdgeOf(row)
		if removal.removes(e.From) != removal.removes(e.To) {
			joined, ok := loose.pair(e)
			if !ok {
				continue
			}
			d.setEnds(g, row, joined)
		}
		kept = append(kept, row)
	}
	return kept
}

// looseEdges holds the edges that lose one end and have found no partner yet.
type looseEdges struct {
	kind     graph.Kind
	removal  vertexRemoval
	taken    map[graph.Edge]bool // all edges of the graph, by their keys
	unpaired []graph.Edge
}

// pair joins an edge with one of the latest that are unpaired. If none suits, it keeps the edge for later ones.
func (l *looseEdges) pair(e graph.Edge) (joined graph.Edge, ok bool) {
	const lookBack = 8
	for i := len(l.unpaired) - 1; i >= max(len(l.unpaired)-lookBack, 0); i-- {
		joined, ok = l.join(e, l.unpaired[i])
		if ok {
			l.unpaired = slices.Delete(l.unpaired, i, i+1)
			l.taken[l.kind.EdgeKey(joined)] = true
			return joined, true
		}
	}
	l.unpaired = append(l.unpaired, e)
	return e, false
}

// join returns the edge that takes the place of two, and whether the rules allow it.
func (l *looseEdges) join(a, b graph.Edge) (e graph.Edge, ok bool) {
	removes := l.removal.removes
	if removes(a.From) {
		a, b = b, a
	}
	if !l.kind.Directed && removes(a.From) {
		a = a.Reversed()
	}
	if !l.kind.Directed && removes(b.To) {
		b = b.Reversed()
	}
	e = graph.Edge{From: a.From, To: b.To}
	forbidden := e.From == e.To && !l.kind.Loops || l.taken[l.kind.EdgeKey(e)] && !l.kind.Parallel
	return e, !forbidden && !removes(e.From) && !removes(e.To)
}
