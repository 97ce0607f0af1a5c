package edit

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Branches is a depth-first search of a graph. Vertices that are near each other in its order are near each other in
// the graph, so a run of them can go without breaking a rule on routes, degrees or shape. A run of numbers seldom can.
type Branches struct {
	axis   *Axis
	search *graph.Search
}

// BranchesOf searches the first graph on an axis that has more than the basic rules. It returns nil
// if there is none, or if the axis does not count exactly its vertices, or most of those have no edge.
func (d *Draft) BranchesOf(a *Axis) *Branches {
	at := slices.IndexFunc(a.Graphs, func(l List) bool { return !l.Repeat.Graph.Basic() })
	if at < 0 {
		return nil
	}
	g, rows := a.Graphs[at].Repeat.Graph, a.Graphs[at].Children
	n := int64(a.Length())
	if g.Vertices.Op != format.OpVar || n == 0 || n > 4*int64(len(rows)+1) {
		return nil
	}
	edges := make([]graph.Edge, len(rows))
	for i, row := range rows {
		d.Poller.Step()
		edges[i] = g.EdgeOf(row)
	}
	way, start := graph.EitherWay, d.vertexOf(g, g.Root)
	switch {
	case g.AnyRoot:
		start = graph.FirstUnentered(edges)
	case g.Reach == graph.FromSource || g.Reach == graph.Route:
		way, start = g.Along(), d.vertexOf(g, g.Source)
	case g.Reach == graph.ToTarget:
		way, start = g.Against(), d.vertexOf(g, g.Target)
	}
	search := graph.NewSearch(d.Poller, edges, n, way)
	search.From(min(max(start, 0), n-1))
	search.FromAll()
	return &Branches{axis: a, search: search}
}

// vertexOf returns the vertex that an expression names, if that is a constant
// or follows from a value that occurs once. Otherwise it returns the first vertex.
func (d *Draft) vertexOf(g *format.Graph, e *format.Expr) int64 {
	if e == nil {
		return 0
	}
	if e.Op == format.OpConst {
		return e.Value.Saturated() - g.First
	}
	v, plus := e.Linear()
	if v == nil || len(d.Columns[v.Slot].Cells) != 1 {
		return 0
	}
	return d.Columns[v.Slot].Cells[0].Value.Plus(plus - g.First).Saturated()
}

// RemoveBranches removes the vertices from..to of the search's order. With Drop it spares
// those from which later vertices hang. It returns false if there is then nothing to remove.
func (d *Draft) RemoveBranches(b *Branches, from, to int, how Removal) bool {
	order := b.search.Order
	going := make([]bool, len(order))
	for _, v := range order[from:to] {
		going[v] = true
	}
	if how == Drop && to < len(order) {
		for v := b.search.Parent(order[to]); v != graph.None && going[v]; v = b.search.Parent(v) {
			going[v] = false
		}
	}
	// The vertices that go get the last numbers, and the others keep their order.
	var moved []int
	for _, last := range []bool{false, true} {
		for v := range going {
			d.Poller.Step()
			if going[v] == last {
				moved = append(moved, v)
			}
		}
	}
	staying := slices.IndexFunc(moved, func(v int) bool { return going[v] })
	if staying <= 0 {
		return false
	}
	d.reorder(b.axis, moved)
	d.Remove(b.axis, staying, len(moved), how)
	return true
}

// reorder moves place old[i] of an axis to place i: in its graphs, in the numbers
// that point into it, and in the arrays and repeats that have an entry for each place.
func (d *Draft) reorder(a *Axis, old []int) {
	now := make([]int64, len(old))
	for i, place := range old {
		now[place] = int64(i)
	}
	for _, l := range a.Graphs {
		g := l.Repeat.Graph
		for _, row := range l.Children {
			e := g.EdgeOf(row)
			if max(e.From, e.To) < int64(len(now)) {
				d.setEnds(g, row, graph.Edge{From: now[e.From], To: now[e.To]})
			}
		}
	}
	for _, p := range a.pointers {
		place := p.Value.Plus(-p.first).Saturated()
		if 0 <= place && place < int64(len(now)) {
			d.Set(p.Node, bigint.Of(now[place]+p.first))
		}
	}
	for _, l := range a.Lists {
		if len(l.Children) == len(old) {
			d.Change(l.Node).Children = picked(l.Children, old)
		}
		if len(l.Text) == len(old) {
			d.Change(l.Node).Text = string(picked([]byte(l.Text), old))
		}
	}
}

// picked returns the elements of a list at some places.
func picked[T any](list []T, places []int) []T {
	return lists.Map(places, func(place int) T { return list[place] })
}
