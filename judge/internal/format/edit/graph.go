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
			wereApart := parts.Join(g.EdgeOf(row))
			if wereApart {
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

// setEnds changes the edge that a row holds.
func (d *Draft) setEnds(g *format.Graph, row *format.Node, e graph.Edge) {
	u, v := row.Ends()
	d.Set(u, bigint.Of(e.From+g.First))
	d.Set(v, bigint.Of(e.To+g.First))
}
