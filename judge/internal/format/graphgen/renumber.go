package graphgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// renumber hides how a graph on the first few vertices was made, by numbering the vertices
// again, reordering the edges and turning them round. Vertex 0 becomes the source or the root.
func (p *Plan) renumber(rules graph.Rules, drawn int64, edges []graph.Edge) {
	if p.EdgeCount == 0 || p.wantedShape() == graph.OrderedPath {
		return
	}
	shuffled := p.shape != "" || !p.Random.OneIn(6)
	var names []int64
	if !p.KeepsNumbers() {
		names = p.vertexNames(rules, drawn, edges, shuffled)
	} else if rules.Reach != graph.Route {
		names = graph.TopologicalNames(p.Poller, edges, drawn, p.Random.Below)
	}
	if shuffled {
		rng.Shuffle(p.Poller, p.Random, edges)
	}
	for i, e := range edges {
		p.Poller.Step()
		if names != nil {
			e = graph.Edge{From: names[e.From], To: names[e.To]}
		}
		switch {
		case rules.Ordered:
			e = e.Ascending()
		case shuffled && !rules.Directed && p.Random.OneIn(2):
			e = e.Reversed()
		}
		edges[i] = e
	}
}

// vertexNames returns a number for each of the drawn vertices, such that those which the rules name have their roles.
func (p *Plan) vertexNames(rules graph.Rules, drawn int64, edges []graph.Edge, shuffled bool) []int64 {
	names := make([]int64, drawn)
	gap := rules.Vertices / drawn
	for v := range drawn {
		names[v] = v
		if shuffled {
			names[v] = v*gap + p.below(gap)
		}
	}
	if shuffled {
		rng.Shuffle(p.Poller, p.Random, names)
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
func (p *Plan) routeEnds(rules graph.Rules, drawn int64, edges []graph.Edge) (source, target int64) {
	i := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.From != e.To })
	source = edges[max(i, 0)].From
	s := graph.NewSearch(p.Poller, edges, drawn, rules.Along())
	s.From(source)
	others := s.Order[1:]
	switch {
	case len(others) == 0:
		return source, source
	case p.shape != "" || p.Random.OneIn(2):
		return source, slices.Max(others)
	}
	return source, rng.Pick(p.Random, others)
}
