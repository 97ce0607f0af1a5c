package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// graphBuilder chooses the m edges of a basic graph with n vertices, which are numbered from 0, or copies those of a model.
type graphBuilder struct {
	*format.Graph
	poller *interrupt.Poller
	random *rng.Source
	n      int64
	m      int
	edges  []graph.Edge
	taken  map[graph.Edge]bool // the edges so far, if parallel ones are forbidden
}

// planEdges chooses the ends of every edge.
func (r *repeatBuilder) planEdges() ([]columnPlan, bool) {
	g := r.repeat.Graph
	edges, ok := r.chooseEdges(r.repeat, r.count, r.model, g.Basic())
	if !ok {
		return nil, false
	}
	from, to := make([]bigint.Int, len(edges)), make([]bigint.Int, len(edges))
	for i, e := range edges {
		r.Poller.Step()
		from[i], to[i] = bigint.Of(e.From+g.First), bigint.Of(e.To+g.First)
	}
	return []columnPlan{{g.From.Slot, from}, {g.To.Slot, to}}, true
}

// chooseEdges returns m edges for the graph of a Repeat. If it is basic and no pin
// shapes it, a graphBuilder draws them, so that the seeds of format version 1 keep their inputs.
func (b *builder) chooseEdges(r *format.Repeat, m int, model *format.Node, basic bool) ([]graph.Edge, bool) {
	n := b.Eval(r.Graph.Vertices)
	if !b.graphExists(r.Graph, n, m) || b.Fault != "" {
		return nil, b.fail(r.Pos, "no such graph had that many vertices and edges", "")
	}
	if !b.fits(m, 2, n.MaxDigits()) || !n.IsInt64() {
		return nil, b.tooLarge(r.Pos)
	}
	rules, problem := b.GraphRules(r.Graph)
	if problem != "" {
		return nil, b.fail(r.Pos, "%s", problem)
	}
	if model == nil && (!basic || b.pinnedShape(r.Graph.Shape) != "") {
		return b.constructGraph(r, rules, m)
	}
	g := graphBuilder{Graph: r.Graph, poller: b.Poller, random: &b.random, n: n.Int64(), m: m, edges: make([]graph.Edge, 0, m)}
	switch {
	case model == nil:
		g.drawEdges()
		g.shuffle()
	case basic:
		g.copyModel(model)
		g.addMissingEdges()
	default:
		g.copyModel(model)
		g.repair(rules)
	}
	if g.Ordered {
		for i, e := range g.edges {
			g.edges[i] = e.Ascending()
		}
	}
	return g.edges, true
}

// graphExists reports whether the rules allow a graph with n vertices to have m edges.
func (b *builder) graphExists(g *format.Graph, n bigint.Int, m int) bool {
	if n.Sign() < 0 {
		return false
	}
	floors, ceilings := g.EdgeLimits()
	count := bigint.Of(m)
	tooFew := slices.ContainsFunc(floors, func(floor *format.Expr) bool { return count.Less(b.Eval(floor)) })
	tooMany := slices.ContainsFunc(ceilings, func(ceiling *format.Expr) bool { return b.Eval(ceiling).Less(count) })
	hasRoomForEdge := bigint.Of(1).Less(n) || n.Sign() > 0 && g.Loops
	return !tooFew && !tooMany && (m == 0 || hasRoomForEdge)
}

// vertex draws one of the first n vertices.
func (g *graphBuilder) vertex(n int64) int64 {
	return g.random.Between(bigint.Int{}, bigint.Of(n-1)).Int64()
}

// copyModel takes the model's edges.
func (g *graphBuilder) copyModel(model *format.Node) {
	last := g.n - 1
	for _, row := range model.Children[:min(len(model.Children), g.m)] {
		g.poller.Step()
		if row == nil { // Mutate has asked for one more edge.
			break
		}
		e := g.EdgeOf(row)
		g.edges = append(g.edges, graph.Edge{From: min(max(e.From, 0), last), To: min(max(e.To, 0), last)})
	}
}

// addMissingEdges adds the edges that a model lacks. They often go to the last vertex, which may be new.
func (g *graphBuilder) addMissingEdges() {
	for len(g.edges) < g.m {
		g.poller.Step()
		e := graph.Edge{From: g.vertex(g.n), To: g.n - 1}
		if g.random.OneIn(2) {
			e.To = g.vertex(g.n)
		}
		g.edges = append(g.edges, e)
	}
}

// drawEdges makes a graph in which, if it is acyclic, every edge leads to a higher vertex.
func (g *graphBuilder) drawEdges() {
	if g.Connected || g.IsForest() || g.random.OneIn(2) {
		g.drawForest()
	}
	if len(g.edges) == g.m {
		return
	}
	if !g.Parallel {
		g.taken = map[graph.Edge]bool{}
		for _, e := range g.edges {
			g.poller.Step()
			g.taken[e] = true
		}
	}
	if g.random.OneIn(4) && len(g.edges) > 1 {
		g.add(graph.Edge{From: int64(len(g.edges)), To: 0}) // This closes a path into a ring.
	}
	// The other edges join any vertices, or only the first few, which leaves a dense core.
	core := g.n
	if g.random.OneIn(5) {
		core = min(g.n, 2)
		for core < g.n && core*(core-1) < 2*int64(g.m) {
			core++
		}
	}
	// In a dense simple graph, drawing edges at random would take too long to find the last free pairs.
	if !g.Parallel && core < 1<<20 && core*core <= 8*int64(g.m) {
		g.addFromAllPairs(core)
	}
	for len(g.edges) < g.m {
		g.add(graph.Edge{From: g.vertex(core), To: g.vertex(core)})
	}
}

// drawForest starts the graph with a spanning tree, or with as much of one as there are edges.
func (g *graphBuilder) drawForest() {
	shape := g.random.Below(10)
	count := min(int64(g.m), g.n-1)
	skips := min(g.n-1-count, count) // the vertices that may start a tree of their own
	for v := int64(1); int64(len(g.edges)) < count; v++ {
		g.poller.Step()
		if skips > 0 && g.random.OneIn(4) {
			skips--
			continue
		}
		g.edges = append(g.edges, graph.Edge{From: g.parent(shape, v), To: v})
	}
}

// parent returns the earlier vertex that v hangs from, in a tree of some shape.
func (g *graphBuilder) parent(shape int, v int64) int64 {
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
		return min(v-1, g.n/2)
	case 6: // deep, with short branches
		return v - 1 - g.vertex(min(v, 3))
	}
	return g.vertex(v)
}

// add appends an edge, unless the graph is full or a rule forbids it.
func (g *graphBuilder) add(e graph.Edge) {
	g.poller.Step()
	if !g.TwoWay() {
		e = e.Ascending()
	}
	if len(g.edges) == g.m || e.From == e.To && !g.Loops || g.taken[e] {
		return
	}
	g.edges = append(g.edges, e)
	if !g.Parallel {
		g.taken[e] = true
	}
}

// addFromAllPairs offers every edge among the first n vertices, in a random order.
func (g *graphBuilder) addFromAllPairs(n int64) {
	var pairs []graph.Edge
	for u := range n {
		for v := range n {
			g.poller.Step()
			if u <= v || g.TwoWay() {
				pairs = append(pairs, graph.Edge{From: u, To: v})
			}
		}
	}
	rng.Shuffle(g.poller, g.random, pairs)
	for _, e := range pairs {
		g.add(e)
	}
}

// shuffle mostly hides how the graph was made, by reordering the edges, renaming the vertices and turning edges round.
func (g *graphBuilder) shuffle() {
	if g.random.OneIn(4) {
		return
	}
	rng.Shuffle(g.poller, g.random, g.edges)
	if g.m > 0 && !g.random.OneIn(4) {
		name := g.renaming()
		for i, e := range g.edges {
			g.poller.Step()
			g.edges[i] = graph.Edge{From: name(e.From), To: name(e.To)}
		}
	}
	if !g.Directed || g.TwoWay() && g.Parallel {
		for i, e := range g.edges {
			g.poller.Step()
			if g.random.OneIn(2) {
				g.edges[i] = e.Reversed()
			}
		}
	}
}

// renaming draws a permutation of the vertices. If they far outnumber the edges it is a rotation, which needs no table.
func (g *graphBuilder) renaming() func(int64) int64 {
	n := g.n
	if n > 16*int64(g.m) {
		shift := g.vertex(n)
		return func(v int64) int64 { return int64((uint64(v) + uint64(shift)) % uint64(n)) }
	}
	names := indices(int(n))
	rng.Shuffle(g.poller, g.random, names)
	return func(v int64) int64 { return int64(names[v]) }
}
