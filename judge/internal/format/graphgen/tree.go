package graphgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// chooseTree picks the shape of a spanning tree that no pin decides.
func (d *draft) chooseTree() graph.Shape {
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
	return rng.Pick(d.Random, []graph.Shape{
		graph.Path, graph.Star, graph.Binary, graph.Caterpillar, graph.Broom, graph.Spider, graph.Deep, graph.Random, graph.Random, graph.Random,
	})
}

// wantsHub reports whether some vertex is to have as many edges as the rules allow.
func (d *draft) wantsHub() bool { return slices.Contains(d.goals[:], ReachMax) }

// tree hangs each vertex from an earlier one, for as long as edges are wanted. Unless the shape must be exact,
// a vertex whose parent has no room hangs from another, and the edges may point either way.
func (d *draft) tree(shape graph.Shape, exact bool) bool {
	n := min(d.Vertices, int64(d.EdgeCount)+1)
	parentOf := d.parentRule(shape, n)
	if shape == graph.Caterpillar && !exact {
		parentOf = d.unevenCaterpillar()
	}
	free := !exact && d.shape == ""
	turns := free && d.TwoWay() && d.Reach == graph.NoReach && !d.cautious && d.Random.OneIn(2)
	// A forest that may be disconnected is often several trees, and not one tree beside single vertices.
	splits := free && !d.Connected && d.Reach == graph.NoReach && d.Random.OneIn(2)
	children := make([]uint8, d.Vertices)
	hang := func(v, parent int64) bool {
		e := graph.Edge{From: parent, To: v}
		if d.Required == graph.Binary && children[parent] == 2 {
			return false
		}
		added := turns && d.Random.OneIn(2) && d.Add(e.Reversed()) || d.Add(e)
		if added {
			children[parent]++
			d.parents = append(d.parents, parent)
		}
		return added
	}
	d.parents = []int64{graph.None}
	open := []int64{0} // the vertices that may still have room for a child
	for v := int64(1); v < d.Vertices && !d.Full(); v++ {
		d.Poller.Step()
		placed := splits && d.Vertices-v > int64(d.EdgeCount-len(d.Edges)) && d.Random.OneIn(4)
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
				i = d.Random.Below(len(open))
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
func (r Request) parentRule(shape graph.Shape, n int64) func(v int64) int64 {
	switch shape {
	case graph.Path, graph.OrderedPath:
		return func(v int64) int64 { return v - 1 }
	case graph.Star:
		return func(int64) int64 { return 0 }
	case graph.Binary:
		return func(v int64) int64 { return (v - 1) / 2 }
	case graph.Caterpillar:
		return func(v int64) int64 { return v - 1 - (v+1)%2 }
	case graph.Broom:
		return func(v int64) int64 { return min(v-1, n/2) }
	case graph.Spider:
		legs := graph.Side(n)
		return func(v int64) int64 { return max(v-legs, 0) }
	case graph.Deep:
		const reach = 3 // how many of the latest vertices can be the parent
		return func(v int64) int64 { return v - 1 - r.below(min(v, reach)) }
	}
	return r.below
}

// unevenCaterpillar is parentRule for a caterpillar whose vertices have random numbers of legs, as far as they have room.
func (d *draft) unevenCaterpillar() func(v int64) int64 {
	spine := int64(0) // the last vertex of the spine so far
	legs := 1 + d.Random.Below(4)
	return func(v int64) int64 {
		parent := spine
		if d.Random.OneIn(legs+1) || d.Room(spine, graph.Total) < 2 || d.Room(spine, graph.Out) < 2 {
			spine = v
		}
		return parent
	}
}
