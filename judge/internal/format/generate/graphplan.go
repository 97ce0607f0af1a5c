package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// graphPlan makes a graph that has more than the basic rules, or a pinned shape.
//
// It draws the graph with the source or the root as vertex 0 and the edges leading away from it, and only then gives
// the vertices their numbers. If the shape that the seed chose leaves no room for all the edges, it tries a path,
// which leaves the most, and last the even graph that meets the tightest bounds on degrees.
type graphPlan struct {
	rules  graph.Rules
	poller *interrupt.Poller
	random *rng.Source
	m      int
	shape  graph.Shape            // the one that a pin asks for, or ""
	pins   [graph.Degrees]pinKind // atMin or atMax if some vertex is to have a degree at its bound
}

// constructGraph returns m edges that follow some rules and the pins.
func (b *builder) constructGraph(r *format.Repeat, rules graph.Rules, m int) ([]graph.Edge, bool) {
	const graphWaste, edgeWaste = 64 << 10, 64 // bytes that a failed graph and each edge count as, for the time that they took
	p := b.planGraph(r.Graph, rules, m)
	if p.keepsNumbers() && rules.Vertices > maxElements/4 {
		return nil, b.tooLarge(r.Pos)
	}
	if !p.shapeFits() {
		return nil, b.fail(r.Pos, "the shape %s did not suit the numbers of vertices and edges", string(p.shape))
	}
	if !b.relaxed && !p.degreesInReach() {
		return nil, b.fail(r.Pos, "the graph was too small for the pinned degree", "")
	}
	edges, ok := p.build(!b.relaxed)
	if ok {
		return edges, true
	}
	b.waste += graphWaste + edgeWaste*m
	if p.shape != "" {
		return nil, b.fail(r.Pos, "the shape %s did not suit the other rules", string(p.shape))
	}
	return nil, b.fail(r.Pos, "no such graph had that many vertices and edges", "")
}

// planGraph adds to the rules of a graph what the pins ask for.
func (b *builder) planGraph(g *format.Graph, rules graph.Rules, m int) *graphPlan {
	p := &graphPlan{rules: rules, poller: b.Poller, random: &b.random, m: m, shape: graph.Shape(b.pinnedShape(g.Shape))}
	if g.AnyRoot {
		p.rules.Root = 0
		if !g.Ordered && p.wantedShape() != graph.OrderedPath {
			p.rules.Root = p.below(rules.Vertices)
		}
		p.rules.Source = p.rules.Root
	}
	if p.shape == graph.Bipartite {
		p.rules.Bipartite = true
	}
	for d, v := range g.Degree {
		if v == nil {
			continue
		}
		pin := &b.pins[v.Slot]
		pin.drawn = true
		p.pins[d] = pin.kind
		if pin.kind == inRange {
			allowed := &p.rules.Degree[d]
			allowed.Lo = max(allowed.Lo, pin.lo.Saturated())
			allowed.Hi = min(allowed.Hi, pin.hi.Saturated())
		}
	}
	return p
}

// below draws a number in [0, n).
func (p *graphPlan) below(n int64) int64 { return int64(p.random.Below(int(n))) }

// wantedShape returns the shape that a pin or the format asks for, or "".
func (p *graphPlan) wantedShape() graph.Shape {
	if p.rules.Required == graph.OrderedPath || p.rules.Required != "" && p.shape == graph.Random {
		return p.rules.Required
	}
	return cmp.Or(p.shape, p.rules.Required)
}

// keepsNumbers reports whether the vertices cannot be numbered again, since the rules tie directions to their numbers.
func (p *graphPlan) keepsNumbers() bool {
	r := p.rules
	return r.Ordered && r.Directed && (r.Reach != graph.NoReach || r.Bounds(graph.In) || r.Bounds(graph.Out))
}

// shapeFits reports whether there are enough edges for the pinned shape. A tree may leave some vertices out.
func (p *graphPlan) shapeFits() bool {
	edges, fixed := p.rules.EdgesOf(p.shape, p.rules.Vertices)
	return !fixed || p.shape.IsTree() || edges <= int64(p.m)
}

// degreesInReach reports whether the graph is large enough for the degrees that are pinned to their maximum.
func (p *graphPlan) degreesInReach() bool {
	most := int64(p.m)
	switch {
	case p.rules.Loops:
		most *= 2
	case !p.rules.Parallel && !p.rules.TwoWay():
		most = min(most, p.rules.Vertices-1)
	}
	for d, pin := range p.pins {
		if pin == atMax && p.rules.Degree[d].Hi > most {
			return false
		}
	}
	return true
}

// build tries the ways of making the graph. If exact is set, the degrees that are pinned to a bound must reach it.
func (p *graphPlan) build(exact bool) ([]graph.Edge, bool) {
	mirrored := p.prefersMirror()
	rules := p.rules
	pins := p.pins
	if mirrored {
		rules = rules.Mirrored()
		pins[graph.In], pins[graph.Out] = pins[graph.Out], pins[graph.In]
	}
	drawn := rules
	if !p.keepsNumbers() && rules.Vertices/16 > int64(p.m) {
		drawn.Vertices = min(2*int64(p.m)+2, rules.Vertices) // The others have no edges, and need no memory.
	}
	ways := []func() []graph.Edge{
		func() []graph.Edge { return p.draw(drawn, pins, false) },
		func() []graph.Edge { return p.draw(drawn, pins, true) },
	}
	if p.shape == "" || p.shape == graph.Random || p.shape == graph.Bipartite {
		ways = append(ways, func() []graph.Edge { return drawn.Even(p.poller, p.m) })
	}
	for _, way := range ways {
		edges := way()
		if len(edges) < p.m {
			continue
		}
		p.disguise(rules, drawn.Vertices, edges)
		for i := 0; mirrored && i < len(edges); i++ {
			edges[i] = rules.Mirror(edges[i])
		}
		reached, fault := p.rules.Check(p.poller, edges)
		if fault == nil && (!exact || p.reachesPins(reached)) {
			return edges, true
		}
	}
	return nil, false
}

// prefersMirror reports whether the edges are to lead toward the root of the skeleton, and not away from it.
func (p *graphPlan) prefersMirror() bool {
	r := p.rules
	switch {
	case p.wantedShape() == graph.OrderedPath:
		return false
	case r.Reach != graph.NoReach:
		return r.Reach == graph.ToTarget
	case p.pins[graph.In] == atMax || p.pins[graph.Out] == atMax:
		return p.pins[graph.In] == atMax
	}
	return r.Degree[graph.Out].Hi < r.Degree[graph.In].Hi
}

func (p *graphPlan) reachesPins(reached graph.Extremes) bool {
	for d, pin := range p.pins {
		allowed := p.rules.Degree[d]
		if pin == atMin && reached[d].Lo != allowed.Lo || pin == atMax && reached[d].Hi != allowed.Hi {
			return false
		}
	}
	return true
}

// disguise hides how a graph on the first few vertices was made, by numbering the vertices
// again, reordering the edges and turning them round. Vertex 0 becomes the source or the root.
func (p *graphPlan) disguise(rules graph.Rules, drawn int64, edges []graph.Edge) {
	if p.m == 0 || p.wantedShape() == graph.OrderedPath {
		return
	}
	hidden := p.shape != "" || !p.random.OneIn(6)
	var names []int64
	if !p.keepsNumbers() {
		names = p.vertexNames(rules, drawn, edges, hidden)
	} else if rules.Reach != graph.Route {
		names = graph.TopologicalNames(p.poller, edges, drawn, p.random.Below)
	}
	if hidden {
		rng.Shuffle(p.poller, p.random, edges)
	}
	for i, e := range edges {
		p.poller.Step()
		if names != nil {
			e = graph.Edge{From: names[e.From], To: names[e.To]}
		}
		switch {
		case rules.Ordered:
			e = e.Ascending()
		case hidden && !rules.Directed && p.random.OneIn(2):
			e = e.Reversed()
		}
		edges[i] = e
	}
}

// vertexNames returns a number for each of the drawn vertices, such that those which the rules name have their roles.
func (p *graphPlan) vertexNames(rules graph.Rules, drawn int64, edges []graph.Edge, hidden bool) []int64 {
	names := make([]int64, drawn)
	gap := rules.Vertices / drawn
	for v := range drawn {
		names[v] = v
		if hidden {
			names[v] = v*gap + p.below(gap)
		}
	}
	if hidden {
		rng.Shuffle(p.poller, p.random, names)
	}
	give := func(v, name int64) {
		holder := slices.Index(names, name)
		if holder >= 0 {
			names[holder] = names[v]
		}
		names[v] = name
	}
	switch {
	case rules.Reach == graph.Route && rules.Source != rules.Target:
		source, target := p.routeEnds(rules, drawn, edges)
		give(source, rules.Source)
		give(target, rules.Target)
	case rules.Reach == graph.FromSource:
		give(0, rules.Source)
	case rules.Root != graph.None:
		give(0, rules.Root)
	}
	return names
}

// routeEnds chooses two vertices that a route joins. They are often as far apart as the skeleton allows.
func (p *graphPlan) routeEnds(rules graph.Rules, drawn int64, edges []graph.Edge) (source, target int64) {
	i := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.From != e.To })
	source = edges[max(i, 0)].From
	s := graph.NewSearch(p.poller, edges, drawn, rules.Along())
	s.From(source)
	others := s.Order[1:]
	switch {
	case len(others) == 0:
		return source, source
	case p.shape != "" || p.random.OneIn(2):
		return source, slices.Max(others)
	}
	return source, rng.Pick(p.random, others)
}
