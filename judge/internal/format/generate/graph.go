package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/graphgen"
)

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
// shapes it, Request.Basic draws them, so that the seeds of format version 1 keep their inputs.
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
	request := graphgen.Request{Rules: rules, EdgeCount: m, Tree: r.Graph.Tree, AnyRoot: r.Graph.AnyRoot, Poller: b.Poller, Random: &b.random}
	switch {
	case model != nil && basic:
		return request.Extend(edgesOfModel(r.Graph, model, request)), true
	case model != nil:
		return request.Repair(edgesOfModel(r.Graph, model, request)), true
	case basic && b.pinnedShape(r.Graph.Shape) == "":
		return request.Basic(), true
	}
	return b.constructGraph(r, request)
}

// edgesOfModel returns as many of a model's edges as are requested, with their ends moved into the range of the vertices.
func edgesOfModel(g *format.Graph, model *format.Node, request graphgen.Request) []graph.Edge {
	last := request.Rules.Vertices - 1
	edges := make([]graph.Edge, 0, request.EdgeCount)
	for _, row := range model.Children[:min(len(model.Children), request.EdgeCount)] {
		request.Poller.Step()
		if row == nil { // Mutate has asked for one more edge.
			break
		}
		e := g.EdgeOf(row)
		edges = append(edges, graph.Edge{From: min(max(e.From, 0), last), To: min(max(e.To, 0), last)})
	}
	return edges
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

// constructGraph returns edges that follow the rules and the pins.
func (b *builder) constructGraph(r *format.Repeat, request graphgen.Request) ([]graph.Edge, bool) {
	const graphWaste, edgeWaste = 64 << 10, 64 // bytes that a failed graph and each edge count as, for the time that they took
	shape := b.pinnedShape(r.Graph.Shape)
	goals := b.applyDegreePins(r.Graph, &request.Rules)
	p := graphgen.NewPlan(request, graph.Shape(shape), goals)
	if p.KeepsNumbers() && request.Rules.Vertices > maxElements/4 {
		return nil, b.tooLarge(r.Pos)
	}
	if !p.ShapeFits() {
		return nil, b.fail(r.Pos, "the shape %s did not suit the numbers of vertices and edges", shape)
	}
	if !b.relaxed && !p.DegreesInReach() {
		return nil, b.fail(r.Pos, "the graph was too small for the pinned degree", "")
	}
	edges, ok := p.Build(!b.relaxed)
	if ok {
		return edges, true
	}
	b.waste += graphWaste + edgeWaste*request.EdgeCount
	if shape != "" {
		return nil, b.fail(r.Pos, "the shape %s did not suit the other rules", shape)
	}
	return nil, b.fail(r.Pos, "no such graph had that many vertices and edges", "")
}

// applyDegreePins narrows the rules to the degrees that pins name, and returns the bounds that pins ask to reach.
func (b *builder) applyDegreePins(g *format.Graph, rules *graph.Rules) (goals [graph.Degrees]graphgen.Goal) {
	for d, v := range g.Degree {
		if v == nil {
			continue
		}
		pin := &b.pins[v.Slot]
		pin.drawn = true
		switch pin.kind {
		case atMin:
			goals[d] = graphgen.ReachMin
		case atMax:
			goals[d] = graphgen.ReachMax
		case inRange:
			rules.Degree[d] = pin.cutRange(rules.Degree[d])
		}
	}
	return goals
}

// cutRange narrows a range to the numbers that the pin names, if it names any.
func (p pinned) cutRange(r graph.Range) graph.Range {
	if p.kind != inRange {
		return r
	}
	return graph.Range{Lo: max(r.Lo, p.lo.Saturated()), Hi: min(r.Hi, p.hi.Saturated())}
}
