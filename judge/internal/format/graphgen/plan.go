package graphgen

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// Goal says which bound of a degree some vertex is to reach.
type Goal uint8

// These are the goals.
const (
	NoGoal Goal = iota
	ReachMin
	ReachMax
)

// Plan makes a graph that has more than the basic rules, or a pinned shape.
//
// It draws the graph with the source or the root as vertex 0 and the edges leading away from it, and only then gives
// the vertices their numbers. If the shape that the seed chose leaves no room for all the edges, it tries a path,
// which leaves the most, and last the even graph that meets the tightest bounds on degrees.
type Plan struct {
	Request
	shape graph.Shape // the one that a pin asks for, or ""
	goals [graph.Degrees]Goal
}

// NewPlan adds a shape, which may be empty, and goals for the degrees to a request. With AnyRoot it draws the root.
func NewPlan(r Request, shape graph.Shape, goals [graph.Degrees]Goal) *Plan {
	p := &Plan{Request: r, shape: shape, goals: goals}
	if r.AnyRoot {
		p.Rules.Root = 0
		if !r.Rules.Ordered && p.wantedShape() != graph.OrderedPath {
			p.Rules.Root = p.below(r.Rules.Vertices)
		}
		p.Rules.Source = p.Rules.Root
	}
	if shape == graph.Bipartite {
		p.Rules.Bipartite = true
	}
	return p
}

// wantedShape returns the shape that a pin or the format asks for, or "".
func (p *Plan) wantedShape() graph.Shape {
	if p.Rules.Required == graph.OrderedPath || p.Rules.Required != "" && p.shape == graph.Random {
		return p.Rules.Required
	}
	return cmp.Or(p.shape, p.Rules.Required)
}

// KeepsNumbers reports whether the vertices cannot be numbered again, since the rules tie directions to their numbers.
// Memory then grows with the number of vertices, however few the edges are.
func (p *Plan) KeepsNumbers() bool {
	r := p.Rules
	return r.Ordered && r.Directed && (r.Reach != graph.NoReach || r.Bounds(graph.In) || r.Bounds(graph.Out))
}

// ShapeFits reports whether there are enough edges for the pinned shape. A tree may leave some vertices out.
func (p *Plan) ShapeFits() bool {
	edges, fixed := p.Rules.EdgesOf(p.shape, p.Rules.Vertices)
	return !fixed || p.shape.IsTree() || edges <= int64(p.EdgeCount)
}

// DegreesInReach reports whether the graph is large enough for the degrees that are pinned to their maximum.
func (p *Plan) DegreesInReach() bool {
	most := int64(p.EdgeCount)
	switch {
	case p.Rules.Loops:
		most *= 2
	case !p.Rules.Parallel && !p.Rules.TwoWay():
		most = min(most, p.Rules.Vertices-1)
	}
	for d, goal := range p.goals {
		if goal == ReachMax && p.Rules.Degree[d].Hi > most {
			return false
		}
	}
	return true
}

// Build tries the ways of making the graph. If exact is set, the degrees that are pinned to a bound must reach it.
func (p *Plan) Build(exact bool) ([]graph.Edge, bool) {
	mirrored := p.prefersMirror()
	rules := p.Rules
	goals := p.goals
	if mirrored {
		rules = rules.Mirrored()
		goals[graph.In], goals[graph.Out] = goals[graph.Out], goals[graph.In]
	}
	drawn := rules
	if !p.KeepsNumbers() && rules.Vertices/maxVerticesPerEdge > int64(p.EdgeCount) {
		drawn.Vertices = min(2*int64(p.EdgeCount)+2, rules.Vertices) // The others have no edges, and need no memory.
	}
	ways := []func() []graph.Edge{
		func() []graph.Edge { return p.draw(drawn, goals, false) },
		func() []graph.Edge { return p.draw(drawn, goals, true) },
	}
	if p.shape == "" || p.shape == graph.Random || p.shape == graph.Bipartite {
		ways = append(ways, func() []graph.Edge { return evenEdges(p.Poller, drawn, p.EdgeCount) })
	}
	for _, way := range ways {
		edges := way()
		if len(edges) < p.EdgeCount {
			continue
		}
		p.renumber(rules, drawn.Vertices, edges)
		for i := 0; mirrored && i < len(edges); i++ {
			edges[i] = rules.Mirror(edges[i])
		}
		reached, fault := p.Rules.Check(p.Poller, edges)
		if fault == nil && (!exact || p.reachesGoals(reached)) {
			return edges, true
		}
	}
	return nil, false
}

// prefersMirror reports whether the edges are to lead toward the root of the skeleton, and not away from it.
func (p *Plan) prefersMirror() bool {
	r := p.Rules
	switch {
	case p.wantedShape() == graph.OrderedPath:
		return false
	case r.Reach != graph.NoReach:
		return r.Reach == graph.ToTarget
	case p.goals[graph.In] == ReachMax || p.goals[graph.Out] == ReachMax:
		return p.goals[graph.In] == ReachMax
	}
	return r.Degree[graph.Out].Hi < r.Degree[graph.In].Hi
}

// reachesGoals reports whether the degrees that are pinned to a bound have reached it.
func (p *Plan) reachesGoals(reached graph.Extremes) bool {
	for d, goal := range p.goals {
		allowed := p.Rules.Degree[d]
		if goal == ReachMin && reached[d].Lo != allowed.Lo || goal == ReachMax && reached[d].Hi != allowed.Hi {
			return false
		}
	}
	return true
}
