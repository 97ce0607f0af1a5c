package graph

import "slices"

// reach checks the rule on which vertices can be reached from which.
func (g *inspection) reach() *Fault {
	switch {
	case g.Reach == FromSource || g.Reach == Route:
		return g.reachFrom(g.Source)
	case g.Reach == ToTarget:
		return g.reachTo(g.Target)
	case g.Reach != Strong || g.Vertices == 0:
		return nil
	}
	fault := g.reachFrom(0)
	if fault != nil {
		return fault
	}
	return g.reachTo(0)
}

func (g *inspection) reachFrom(source int64) *Fault {
	s := NewSearch(g.poller, g.edges, g.Vertices, g.Along())
	s.From(source)
	missed := int64(slices.Index(s.Reached, false))
	if g.Reach == Route {
		missed = g.Target
	}
	if missed == None || s.Reached[missed] {
		return nil
	}
	return g.vertexFault(missed, "vertex %d cannot be reached from vertex %d", g.name(missed), g.name(source))
}

func (g *inspection) reachTo(target int64) *Fault {
	s := NewSearch(g.poller, g.edges, g.Vertices, g.Against())
	s.From(target)
	missed := int64(slices.Index(s.Reached, false))
	if missed == None {
		return nil
	}
	return g.vertexFault(missed, "vertex %d cannot be reached from vertex %d", g.name(target), g.name(missed))
}
