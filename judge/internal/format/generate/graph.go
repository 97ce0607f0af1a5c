package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// planEdges chooses the ends of every edge.
func (b *builder) planEdges(r *format.Repeat, m int, model *format.Node) ([]columnPlan, bool) {
	g := r.Graph
	n := b.Eval(g.Vertices)
	floor, ceiling := g.EdgeBounds()
	switch {
	case n.Sign() < 0 || bigint.Of(m).Less(b.Eval(floor)) || ceiling != nil && b.Eval(ceiling).Less(bigint.Of(m)) ||
		m > 0 && (n.Sign() == 0 || n.Equal(bigint.Of(1)) && !g.Loops) || b.Fault != "":
		return nil, b.fail(r.Pos, "no such graph had that many vertices and edges", "")
	case !b.fits(r.Pos, m, 2, n.MaxDigits()) || !n.IsInt64():
		return nil, b.tooLarge(r.Pos)
	}
	var edges []graph.Edge
	if model != nil {
		edges = b.copyEdges(g, n.Int64(), m, model)
	} else {
		edges = b.shuffleGraph(g, n.Int64(), b.edges(g, n.Int64(), m))
	}
	from, to := make([]bigint.Int, m), make([]bigint.Int, m)
	for i, e := range edges {
		if g.Ordered && e.From > e.To {
			e = graph.Edge{From: e.To, To: e.From}
		}
		from[i], to[i] = bigint.Of(e.From+g.First), bigint.Of(e.To+g.First)
	}
	return []columnPlan{{g.From.Slot, from}, {g.To.Slot, to}}, true
}

func (b *builder) vertex(n int64) int64 {
	return b.random.between(bigint.Int{}, bigint.Of(n-1)).Int64()
}

// copyEdges takes the model's edges. An edge that it lacks goes to the last vertex, which may be new.
func (b *builder) copyEdges(g *format.Graph, n int64, m int, model *format.Node) []graph.Edge {
	edges := make([]graph.Edge, m)
	for i := range edges {
		if i < len(model.Children) {
			e := g.EdgeOf(model.Children[i])
			edges[i] = graph.Edge{From: min(max(e.From, 0), n-1), To: min(max(e.To, 0), n-1)}
		} else if edges[i] = (graph.Edge{From: b.vertex(n), To: n - 1}); b.random.oneIn(2) {
			edges[i].To = b.vertex(n)
		}
	}
	return edges
}

// parent gives the vertex before v that it hangs from, in a tree of some shape.
func (b *builder) parent(shape int, v, n int64) int64 {
	switch shape {
	case 0, 1: // a path
		return v - 1
	case 2: // a star
		return 0
	case 3: // a binary tree
		return (v - 1) / 2
	case 4: // a caterpillar
		return v - 1 - (v+1)%2
	case 5: // a broom
		return min(v-1, n/2)
	case 6: // deep, with short branches
		return v - 1 - b.vertex(min(v, 3))
	}
	return b.vertex(v)
}

// edges makes a graph in which, if it is acyclic, every edge leads to a higher vertex.
func (b *builder) edges(g *format.Graph, n int64, m int) []graph.Edge {
	edges := make([]graph.Edge, 0, m)
	forest := g.Acyclic && !g.Directed
	if g.Connected || forest || b.random.oneIn(2) {
		shape, count := b.random.below(10), min(int64(m), n-1)
		skips := min(n-1-count, count)
		for v := int64(1); int64(len(edges)) < count; v++ {
			if skips > 0 && b.random.oneIn(4) {
				skips--
				continue
			}
			edges = append(edges, graph.Edge{From: b.parent(shape, v, n), To: v})
		}
	}
	if len(edges) == m {
		return edges
	}
	taken := make(map[graph.Edge]bool)
	for i := 0; !g.Parallel && i < len(edges); i++ {
		taken[edges[i]] = true
	}
	add := func(e graph.Edge) {
		if !g.TwoWay() && e.From > e.To {
			e = graph.Edge{From: e.To, To: e.From}
		}
		if len(edges) < m && (g.Loops || e.From != e.To) && !taken[e] {
			if edges = append(edges, e); !g.Parallel {
				taken[e] = true
			}
		}
	}
	if b.random.oneIn(4) && len(edges) > 1 {
		add(graph.Edge{From: int64(len(edges)), To: 0}) // closes a path into a ring
	}
	// The other edges join any vertices, or only the first few, which leaves a dense core.
	core := n
	if b.random.oneIn(5) {
		for core = min(n, 2); core < n && core*(core-1) < 2*int64(m); {
			core++
		}
	}
	if !g.Parallel && core < 1<<20 && core*core <= 8*int64(m) {
		var pairs []graph.Edge
		for u := range core {
			for v := range core {
				if u <= v || g.TwoWay() {
					pairs = append(pairs, graph.Edge{From: u, To: v})
				}
			}
		}
		shuffle(&b.random, pairs)
		for _, e := range pairs {
			add(e)
		}
	}
	for len(edges) < m {
		add(graph.Edge{From: b.vertex(core), To: b.vertex(core)})
	}
	return edges
}

// shuffleGraph mostly hides the order in which a graph was made.
func (b *builder) shuffleGraph(g *format.Graph, n int64, edges []graph.Edge) []graph.Edge {
	if b.random.oneIn(4) {
		return edges
	}
	shuffle(&b.random, edges)
	if len(edges) > 0 && !b.random.oneIn(4) {
		name := b.renaming(n, len(edges))
		for i, e := range edges {
			edges[i] = graph.Edge{From: name(e.From), To: name(e.To)}
		}
	}
	if !g.Directed || g.TwoWay() && g.Parallel {
		for i, e := range edges {
			if b.random.oneIn(2) {
				edges[i] = graph.Edge{From: e.To, To: e.From}
			}
		}
	}
	return edges
}

// renaming is a permutation of the vertices: any at all, or a rotation if they far outnumber the edges.
func (b *builder) renaming(n int64, m int) func(int64) int64 {
	if n > 16*int64(m) {
		shift := b.vertex(n)
		return func(v int64) int64 { return int64((uint64(v) + uint64(shift)) % uint64(n)) }
	}
	names := graph.NewComponents(int(n))
	shuffle(&b.random, names)
	return func(v int64) int64 { return int64(names[v]) }
}
