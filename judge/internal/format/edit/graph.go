package edit

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// removeEdges removes the edges from..to, except those that a connected graph needs, and returns how many went.
func (d *Draft) removeEdges(l List, from, to int) int {
	g := l.Repeat.Graph
	rows := l.Children
	to = min(to, len(rows))
	if from >= to {
		return 0
	}
	var needed []*format.Node
	if g.Connected {
		parts := graph.NewComponents(len(rows) + 1)
		for _, row := range slices.Concat(rows[:from], rows[to:]) {
			d.Poller.Step()
			parts.Join(g.EdgeOf(row))
		}
		for _, row := range rows[from:to] {
			d.Poller.Step()
			if parts.Join(g.EdgeOf(row)) {
				needed = append(needed, row)
			}
		}
	}
	d.Change(l.Node).Children = slices.Concat(rows[:from], needed, rows[to:])
	return len(rows) - len(l.Children)
}

// vertexRemoval is a range of vertices that are being removed, and what they have been merged into.
type vertexRemoval struct {
	from, to   int64
	mergedInto map[int64]int64
}

func (r vertexRemoval) removes(v int64) bool { return r.from <= v && v < r.to }

// current returns the vertex that v has ended up in, which is v itself if it was not merged.
func (r vertexRemoval) current(v int64) int64 {
	last := v
	for {
		next, merged := r.mergedInto[last]
		if !merged {
			break
		}
		last = next
	}
	// Shortening the chain keeps a long path from taking quadratic time.
	for v != last {
		next := r.mergedInto[v]
		r.mergedInto[v] = last
		v = next
	}
	return last
}

// contract merges a removed end of an edge into the other end. It reports whether it did, which uses the edge up.
func (r vertexRemoval) contract(e graph.Edge) bool {
	u, v := r.current(e.From), r.current(e.To)
	switch {
	case u == v:
		return false
	case r.removes(u):
		r.mergedInto[u] = v
	case r.removes(v):
		r.mergedInto[v] = u
	default:
		return false
	}
	return true
}

// renumbered returns the number of a vertex that stays, once the others are gone.
func (r vertexRemoval) renumbered(v int64) int64 {
	if v >= r.to {
		return v - (r.to - r.from)
	}
	return v
}

// removeVertices removes the vertices from..to. Contracting each into a
// neighbour that stays keeps a connected graph connected and a tree a tree.
func (d *Draft) removeVertices(l List, from, to int, contract bool) {
	g := l.Repeat.Graph
	removal := vertexRemoval{from: int64(from), to: int64(to), mergedInto: map[int64]int64{}}
	rows := slices.Clone(l.Children)
	if contract {
		rows = slices.DeleteFunc(rows, func(row *format.Node) bool {
			d.Poller.Step()
			return removal.contract(g.EdgeOf(row))
		})
	} else if hasLeastDegree(g) {
		rows = d.joinLooseEnds(g, rows, removal)
	}
	var kept []*format.Node
	taken := map[graph.Edge]bool{}
	for _, row := range rows {
		d.Poller.Step()
		old := g.EdgeOf(row)
		e := graph.Edge{From: removal.current(old.From), To: removal.current(old.To)}
		if g.Ordered {
			e = e.Ascending()
		}
		forbidden := e.From == e.To && !g.Loops || taken[g.EdgeKey(e)] && !g.Parallel
		if forbidden || removal.removes(e.From) || removal.removes(e.To) {
			continue
		}
		taken[g.EdgeKey(e)] = true
		d.setEnds(g, row, graph.Edge{From: removal.renumbered(e.From), To: removal.renumbered(e.To)})
		kept = append(kept, row)
	}
	if l.EdgeCount != nil {
		d.Set(l.EdgeCount, l.EdgeCount.Value.Plus(int64(len(kept)-len(l.Children))))
	}
	d.Change(l.Node).Children = kept
}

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
	const lookBack = 8 // how many unpaired edges are tried for each
	taken := map[graph.Edge]bool{}
	for _, row := range rows {
		d.Poller.Step()
		taken[g.EdgeKey(g.EdgeOf(row))] = true
	}
	var unpaired []graph.Edge
	// joined returns the edge that takes the place of two.
	joined := func(a, b graph.Edge) (e graph.Edge, ok bool) {
		if removal.removes(a.From) {
			a, b = b, a
		}
		if !g.Directed && removal.removes(a.From) {
			a = a.Reversed()
		}
		if !g.Directed && removal.removes(b.To) {
			b = b.Reversed()
		}
		e = graph.Edge{From: a.From, To: b.To}
		forbidden := e.From == e.To && !g.Loops || taken[g.EdgeKey(e)] && !g.Parallel
		return e, !forbidden && !removal.removes(e.From) && !removal.removes(e.To)
	}
	pair := func(loose graph.Edge) (graph.Edge, bool) {
		for i := len(unpaired) - 1; i >= max(len(unpaired)-lookBack, 0); i-- {
			e, ok := joined(loose, unpaired[i])
			if ok {
				unpaired = slices.Delete(unpaired, i, i+1)
				return e, true
			}
		}
		unpaired = append(unpaired, loose)
		return loose, false
	}
	for _, row := range rows {
		d.Poller.Step()
		e := g.EdgeOf(row)
		if removal.removes(e.From) != removal.removes(e.To) {
			paired, ok := pair(e)
			if !ok {
				continue
			}
			taken[g.EdgeKey(paired)] = true
			d.setEnds(g, row, paired)
		}
		kept = append(kept, row)
	}
	return kept
}

// setEnds changes the edge that a row holds.
func (d *Draft) setEnds(g *format.Graph, row *format.Node, e graph.Edge) {
	u, v := row.Ends()
	d.Set(u, bigint.Of(e.From+g.First))
	d.Set(v, bigint.Of(e.To+g.First))
}
