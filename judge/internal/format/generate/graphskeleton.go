package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// graphDraft is one try at the edges of a graphPlan. It starts with a skeleton, which gives
// the graph its shape and its routes (this file), and then fills that up (graphfill.go).
type graphDraft struct {
	*graphPlan
	*graph.Partial
	extremes [graph.Degrees]pinKind // the plan's pins, mirrored if the rules are
	cautious bool                   // every free choice leaves the most room for edges
	parents  []int64                // of the vertices in the skeleton's tree; None for a root
}

// draw returns the edges of a graph, or fewer than are wanted if it finds no room for them.
func (p *graphPlan) draw(rules graph.Rules, extremes [graph.Degrees]pinKind, cautious bool) []graph.Edge {
	if p.m == 0 {
		return nil
	}
	d := graphDraft{graphPlan: p, Partial: graph.NewPartial(rules, p.m), extremes: extremes, cautious: cautious}
	for degree, pin := range extremes {
		if pin == atMin {
			d.Sparse[degree] = d.farEnd(graph.Degree(degree))
		}
	}
	if !d.skeleton() || d.Reach == graph.Strong && !d.returnToRoot() {
		return nil
	}
	d.fill()
	return d.Edges
}

// farEnd returns a vertex whose degree the skeleton leaves low.
func (d *graphDraft) farEnd(degree graph.Degree) int64 {
	if degree == graph.In {
		return 0
	}
	return d.Vertices - 1
}

// skeleton lays the edges of the shape, and reports whether the rules allowed them.
func (d *graphDraft) skeleton() bool {
	shape := d.wantedShape()
	switch {
	case shape == graph.Disconnected:
		d.Split = d.Vertices - 1
		if !d.cautious {
			d.Split = 1 + d.below(d.Vertices-1)
		}
		return d.Vertices > 1
	case shape == graph.Complete:
		return d.complete()
	case shape == graph.Cycle:
		return d.tree(graph.Path, true) && d.Add(graph.Edge{From: d.Vertices - 1, To: 0})
	case shape == graph.Grid:
		return d.grid()
	case d.keepsNumbers() && d.Reach == graph.Route && (d.Source > 0 || int64(d.m) < d.Vertices-1):
		return d.ascendingRoute()
	case shape.IsTree() && (d.shape == shape || shape == graph.OrderedPath || shape == graph.Star):
		return d.tree(shape, shape != graph.Deep)
	case !d.Connected && d.Reach != graph.Route && (shape != "" || d.wantsHub() || d.random.OneIn(2)):
		return true
	}
	return d.tree(d.chooseTree(), false) || !d.Connected
}

// chooseTree picks the shape of a spanning tree that no pin decides.
func (d *graphDraft) chooseTree() graph.Shape {
	switch {
	case d.wantsHub() && (d.Required == "" || d.Required == graph.Binary):
		return graph.Star
	case d.cautious || d.Required == graph.Path:
		return graph.Path
	case d.Required == graph.Caterpillar:
		return graph.Caterpillar
	case d.shape != "":
		return graph.Random
	}
	return rng.Pick(d.random, []graph.Shape{
		graph.Path, graph.Star, graph.Binary, graph.Caterpillar, graph.Broom, graph.Spider, graph.Deep, graph.Random, graph.Random, graph.Random,
	})
}

func (d *graphDraft) wantsHub() bool { return slices.Contains(d.extremes[:], atMax) }

// tree hangs each vertex from an earlier one, for as long as edges are wanted. Unless the shape must be exact,
// a vertex whose parent has no room hangs from another, and the edges may point either way.
func (d *graphDraft) tree(shape graph.Shape, exact bool) bool {
	n := min(d.Vertices, int64(d.m)+1)
	parentOf := d.parentRule(shape, n, exact)
	free := !exact && d.shape == ""
	turns := free && d.TwoWay() && d.Reach == graph.NoReach && !d.cautious && d.random.OneIn(2)
	// A forest that may be disconnected is often several trees, and not one tree beside single vertices.
	splits := free && !d.Connected && d.Reach == graph.NoReach && d.random.OneIn(2)
	children := make([]uint8, d.Vertices)
	hang := func(v, parent int64) bool {
		e := graph.Edge{From: parent, To: v}
		if d.Required == graph.Binary && children[parent] == 2 {
			return false
		}
		added := turns && d.random.OneIn(2) && d.Add(e.Reversed()) || d.Add(e)
		if added {
			children[parent]++
			d.parents = append(d.parents, parent)
		}
		return added
	}
	d.parents = []int64{graph.None}
	open := []int64{0} // the vertices that may still have room for a child
	for v := int64(1); v < d.Vertices && !d.Full(); v++ {
		d.poller.Step()
		placed := splits && d.Vertices-v > int64(d.m-len(d.Edges)) && d.random.OneIn(4)
		if placed {
			d.parents = append(d.parents, graph.None)
		} else {
			placed = hang(v, parentOf(v))
		}
		for !placed {
			if exact || len(open) == 0 {
				return false
			}
			i := len(open) - 1
			if shape != graph.Deep && shape != graph.Caterpillar {
				i = d.random.Below(len(open))
			}
			placed = hang(v, open[i])
			if !placed {
				open[i] = open[len(open)-1]
				open = open[:len(open)-1]
			}
		}
		open = append(open, v)
	}
	return true
}

// parentRule returns a function that says from which earlier vertex v hangs, in a tree of n vertices and some shape.
func (d *graphDraft) parentRule(shape graph.Shape, n int64, exact bool) func(v int64) int64 {
	switch {
	case shape == graph.Path || shape == graph.OrderedPath:
		return func(v int64) int64 { return v - 1 }
	case shape == graph.Star:
		return func(int64) int64 { return 0 }
	case shape == graph.Binary:
		return func(v int64) int64 { return (v - 1) / 2 }
	case shape == graph.Caterpillar && exact:
		return func(v int64) int64 { return v - 1 - (v+1)%2 }
	case shape == graph.Caterpillar:
		spine := int64(0) // the last vertex of the spine so far
		legs := 1 + d.random.Below(4)
		return func(v int64) int64 {
			parent := spine
			if d.random.OneIn(legs+1) || d.Room(spine, graph.Total) < 2 || d.Room(spine, graph.Out) < 2 {
				spine = v
			}
			return parent
		}
	case shape == graph.Broom:
		return func(v int64) int64 { return min(v-1, n/2) }
	case shape == graph.Spider:
		legs := graph.Side(n)
		return func(v int64) int64 { return max(v-legs, 0) }
	case shape == graph.Deep:
		return func(v int64) int64 { return v - 1 - d.below(min(v, 3)) }
	}
	return d.below
}

// complete joins all pairs of vertices, or in a bipartite graph all that are on different sides.
func (d *graphDraft) complete() bool {
	for v := int64(1); v < d.Vertices; v++ {
		for u := v - 1; u >= 0; u-- {
			d.poller.Step()
			if d.Bipartite && (v-u)%2 == 0 {
				continue
			}
			e := graph.Edge{From: u, To: v}
			if !d.Add(e) || d.TwoWay() && !d.Add(e.Reversed()) {
				return false
			}
		}
	}
	return true
}

// grid lays the vertices out in the rows of a square, and joins each to those on its left and above it.
func (d *graphDraft) grid() bool {
	width := graph.Side(d.Vertices)
	d.parents = []int64{graph.None}
	for v := int64(1); v < d.Vertices; v++ {
		d.poller.Step()
		left, above := graph.Edge{From: v - 1, To: v}, graph.Edge{From: v - width, To: v}
		if v%width > 0 && !d.Add(left) || v >= width && !d.Add(above) {
			return false
		}
		d.parents = append(d.parents, d.Edges[len(d.Edges)-1].From)
	}
	return true
}

// ascendingRoute lays a route between vertices whose numbers are fixed, and then connects the others if it must.
func (d *graphDraft) ascendingRoute() bool {
	onRoute := make([]bool, d.Vertices)
	stops := d.below(int64(d.m))
	for at, v := d.Source, d.Source+1; v <= d.Target; v++ {
		d.poller.Step()
		if v < d.Target && d.below(d.Target-v) >= stops {
			continue
		}
		if !d.Add(graph.Edge{From: at, To: v}) {
			return false
		}
		onRoute[v] = true
		stops--
		at = v
	}
	for v := int64(1); d.Connected && v < d.Vertices; v++ {
		d.poller.Step()
		if onRoute[v] {
			continue
		}
		joined := d.Add(graph.Edge{From: d.below(v), To: v}) || d.Add(graph.Edge{From: v - 1, To: v})
		if !joined {
			return false
		}
	}
	return true
}

// returnToRoot gives every vertex of the skeleton's tree a route back to the root, which makes it strongly connected.
func (d *graphDraft) returnToRoot() bool {
	const tries = 8
	if shape := d.wantedShape(); shape == graph.Cycle || shape == graph.Complete {
		return true
	}
	returns := make([]bool, len(d.parents))
	returns[0] = true
	returning := []int64{0}
	for v := int64(len(d.parents)) - 1; v > 0; v-- {
		d.poller.Step()
		if returns[v] {
			continue
		}
		joined := false
		for i := 0; i < tries && !joined; i++ {
			joined = d.Add(graph.Edge{From: v, To: rng.Pick(d.random, returning)})
		}
		if !joined {
			// The parent comes later in this loop, and gets its own route then.
			if !d.Add(graph.Edge{From: v, To: d.parents[v]}) {
				return false
			}
			continue
		}
		for u := v; !returns[u]; u = d.parents[u] {
			returns[u] = true
			returning = append(returning, u)
		}
	}
	return true
}
