package graph

import "slices"

// count returns a degree of every vertex. If that of some vertex passes its limit, count stops there,
// and returns the vertex and the edge with which it did. Otherwise edge is None.
func (g *inspection) count(d Degree, limit func(v int64) int64) (degrees []int64, vertex int64, edge int) {
	degrees = make([]int64, g.Vertices)
	for i, e := range g.edges {
		g.poller.Step()
		ends := []int64{e.From, e.To}
		switch d {
		case In:
			ends = ends[1:]
		case Out:
			ends = ends[:1]
		}
		for _, v := range ends {
			degrees[v]++
			if degrees[v] > limit(v) {
				return degrees, v, i
			}
		}
	}
	return degrees, None, None
}

func (g *inspection) degrees() *Fault {
	for d := range Degrees {
		if !g.Bounds(d) || g.Vertices == 0 {
			continue
		}
		allowed := g.Degree[d]
		degrees, v, i := g.count(d, func(int64) int64 { return allowed.Hi })
		if i != None {
			return g.endFault(i, v, "gives vertex %d the %s %d, but it must be at most %d", g.name(v), d, degrees[v], allowed.Hi)
		}
		found := Range{Lo: slices.Min(degrees), Hi: slices.Max(degrees)}
		v = int64(slices.Index(degrees, found.Lo))
		if found.Lo < allowed.Lo {
			return g.vertexFault(v, "vertex %d has the %s %d, but it must be at least %d", g.name(v), d, found.Lo, allowed.Lo)
		}
		if found.Hi > allowed.Hi {
			return g.vertexFault(v, "vertex %d has the %s %d, but it must be at most %d", g.name(v), d, found.Lo, allowed.Hi)
		}
		g.extremes[d] = found
	}
	return nil
}

// shape checks the required shape. The other rules have established that the graph is connected and has no
// loops or parallel edges, so with the right number of edges it is a tree, has one cycle or is complete.
func (g *inspection) shape() *Fault {
	if g.Required == "" {
		return nil
	}
	wanted, _ := g.EdgesOf(g.Required, g.claimed)
	if int64(len(g.edges)) != wanted {
		fault := g.fault("with the shape %s, %d vertices have %d edges, not %d", g.Required, g.claimed, wanted, len(g.edges))
		fault.Edge = Count
		return fault
	}
	switch g.Required {
	case Path:
		return g.branches(2, 1)
	case Binary:
		return g.branches(3, 2)
	case Cycle:
		return g.branches(2, 2)
	case Star:
		return g.star()
	case Caterpillar:
		return g.caterpillar()
	case OrderedPath:
		return g.orderedPath()
	}
	return nil
}

// branches checks how many neighbours the root has, and how many any other vertex has.
func (g *inspection) branches(most, atRoot int64) *Fault {
	limit := func(v int64) int64 {
		if v == g.Root {
			return atRoot
		}
		return most
	}
	degrees, v, i := g.count(Total, limit)
	if i == None {
		return nil
	}
	return g.endFault(i, v, "gives vertex %d a %s neighbour, but the shape must be %s", g.name(v), ordinal(degrees[v]), g.Required)
}

func ordinal(n int64) string { return [...]string{2: "second", 3: "third", 4: "fourth"}[n] }

func (g *inspection) star() *Fault {
	if len(g.edges) < 2 {
		return nil
	}
	centre := g.Root
	if centre == None {
		degrees, _, _ := g.count(Total, func(int64) int64 { return g.Vertices })
		centre = int64(slices.Index(degrees, slices.Max(degrees)))
	}
	i := slices.IndexFunc(g.edges, func(e Edge) bool { return e.From != centre && e.To != centre })
	if i == None {
		return nil
	}
	return g.edgeFault(i, "misses the centre, vertex %d, but the shape must be star", g.name(centre))
}

// caterpillar checks that the vertices which are not leaves form a path.
func (g *inspection) caterpillar() *Fault {
	degrees, _, _ := g.count(Total, func(int64) int64 { return g.Vertices })
	inner := make([]uint8, g.Vertices)
	for i, e := range g.edges {
		g.poller.Step()
		if degrees[e.From] == 1 || degrees[e.To] == 1 {
			continue
		}
		for _, v := range []int64{e.From, e.To} {
			inner[v]++
			if inner[v] > 2 {
				return g.endFault(i, v, "gives vertex %d a third neighbour that is not a leaf, but the shape must be caterpillar", g.name(v))
			}
		}
	}
	return nil
}

func (g *inspection) orderedPath() *Fault {
	for i, e := range g.edges {
		g.poller.Step()
		wanted := Edge{From: int64(i), To: int64(i) + 1}
		if e != wanted {
			fault := g.edgeFault(i, "must be %d %d, because the shape must be ordered-path", g.name(wanted.From), g.name(wanted.To))
			fault.AtTo = e.From == wanted.From
			return fault
		}
	}
	return nil
}
