package graphgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// draft is one try at the edges of a Plan. It starts with a skeleton, which gives
// the graph its shape and its routes (this file), and then fills that up (fill.go).
type draft struct {
	*Plan
	*partial
	goals    [graph.Degrees]Goal // those of the plan, mirrored if the rules are
	cautious bool                // every free choice leaves the most room for edges
	parents  []int64             // of the vertices in the skeleton's tree; None for a root
}

// draw returns the edges of a graph, or fewer than are wanted if it finds no room for them.
func (p *Plan) draw(rules graph.Rules, goals [graph.Degrees]Goal, cautious bool) []graph.Edge {
	if p.EdgeCount == 0 {
		return nil
	}
	d := draft{Plan: p, partial: newPartial(rules, p.EdgeCount), goals: goals, cautious: cautious}
	for degree, goal := range goals {
		if goal == ReachMin {
			d.Sparse[degree] = d.farEnd(graph.Degree(degree))
		}
	}
	ok := d.skeleton()
	if ok && d.Reach == graph.Strong {
		ok = d.returnToRoot()
	}
	if !ok {
		return nil
	}
	d.fill()
	return d.Edges
}

// farEnd returns a vertex whose degree the skeleton leaves low.
func (d *draft) farEnd(degree graph.Degree) int64 {
	if degree == graph.In {
		return 0
	}
	return d.Vertices - 1
}

// skeleton lays the edges of the shape, and reports whether the rules allowed them.
func (d *draft) skeleton() bool {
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
	case d.KeepsNumbers() && d.Reach == graph.Route && (d.Source > 0 || int64(d.EdgeCount) < d.Vertices-1):
		return d.ascendingRoute()
	case shape.IsTree() && (d.shape == shape || shape == graph.OrderedPath || shape == graph.Star):
		return d.tree(shape, shape != graph.Deep)
	case !d.Connected && d.Reach != graph.Route && (shape != "" || d.wantsHub() || d.Random.OneIn(2)):
		return true
	}
	return d.tree(d.chooseTree(), false) || !d.Connected
}

// complete joins all pairs of vertices, or in a bipartite graph all that are on different sides.
func (d *draft) complete() bool {
	for v := int64(1); v < d.Vertices; v++ {
		for u := v - 1; u >= 0; u-- {
			d.Poller.Step()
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
func (d *draft) grid() bool {
	width := graph.Side(d.Vertices)
	d.parents = []int64{graph.None}
	for v := int64(1); v < d.Vertices; v++ {
		d.Poller.Step()
		left, above := graph.Edge{From: v - 1, To: v}, graph.Edge{From: v - width, To: v}
		if v%width > 0 && !d.Add(left) || v >= width && !d.Add(above) {
			return false
		}
		d.parents = append(d.parents, d.Edges[len(d.Edges)-1].From)
	}
	return true
}

// ascendingRoute lays a route between vertices whose numbers are fixed, and then connects the others if it must.
func (d *draft) ascendingRoute() bool {
	onRoute := make([]bool, d.Vertices)
	stops := d.below(int64(d.EdgeCount))
	for at, v := d.Source, d.Source+1; v <= d.Target; v++ {
		d.Poller.Step()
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
		d.Poller.Step()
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
func (d *draft) returnToRoot() bool {
	const tries = 8
	if shape := d.wantedShape(); shape == graph.Cycle || shape == graph.Complete {
		return true
	}
	returns := make([]bool, len(d.parents))
	returns[0] = true
	returning := []int64{0}
	for v := int64(len(d.parents)) - 1; v > 0; v-- {
		d.Poller.Step()
		if returns[v] {
			continue
		}
		joined := false
		for i := 0; i < tries && !joined; i++ {
			joined = d.Add(graph.Edge{From: v, To: rng.Pick(d.Random, returning)})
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
