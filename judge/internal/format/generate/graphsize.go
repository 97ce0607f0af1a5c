package generate

import (
	"math"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// graphSize ties the number of a graph's vertices to the number of its edges. Both are drawn before
// the graph, so their ranges are narrowed to those for which its rules and its pinned shape can hold.
type graphSize struct {
	rules            format.Graph // with the pins on its degrees as their bounds
	count            *format.Expr // the number of edges
	floors, ceilings []*format.Expr
	shape            graph.Shape // the pinned one, or ""
	follows          bool        // the number of edges is to be that of the shape
}

// findGraphSizes lists the graphs among some items. Unless the input is built directly, it leaves out the basic ones.
func (d *drawer) findGraphSizes(items []format.Item) (all []*graphSize) {
	for _, item := range items {
		switch item := item.(type) {
		case *format.Adjacency:
			all = append(all, d.newGraphSize(item.Edges))
		case *format.Choice:
			for _, kind := range item.Kinds {
				all = append(all, d.findGraphSizes(kind)...)
			}
		case *format.Repeat:
			if item.Graph != nil && (d.direct || !item.Graph.Basic()) {
				all = append(all, d.newGraphSize(item))
			}
			all = append(all, d.findGraphSizes(item.Body)...)
		}
	}
	return all
}

func (d *drawer) newGraphSize(r *format.Repeat) *graphSize {
	s := &graphSize{rules: *r.Graph, count: r.Count, shape: graph.Shape(d.pinnedShape(r.Graph.Shape))}
	if r.Count == nil {
		s.count = format.Reference(r.Times)
	}
	s.rules.Bipartite = s.rules.Bipartite || s.shape == graph.Bipartite
	for i, v := range s.rules.Degree {
		if v == nil || d.pins[v.Slot].kind != inRange {
			continue
		}
		pin := d.pins[v.Slot]
		s.rules.Degree[i] = &format.Var{
			Min: format.Binary(format.OpMax, v.Min, format.Constant(pin.lo)),
			Max: format.Binary(format.OpMin, v.Max, format.Constant(pin.hi)),
		}
	}
	s.floors, s.ceilings = s.rules.EdgeLimits()
	m, _ := s.count.Linear()
	_, fixed := s.rules.EdgesOf(s.shape, 0)
	s.follows = fixed && m != nil && d.pins[m.Slot].kind == unpinned && !s.needsMoreEdges()
	return s
}

// needsMoreEdges reports whether the rules may call for edges beyond those of the pinned shape.
func (s *graphSize) needsMoreEdges() bool {
	if s.shape == graph.Cycle || s.shape == graph.Complete || s.shape == graph.Path || s.shape == graph.OrderedPath {
		return false // For these, the floors of the rules are enough.
	}
	for d, v := range s.rules.Degree {
		ofTree := format.Integer(0)
		if graph.Degree(d) == graph.Total {
			ofTree = format.Integer(1)
		}
		if v != nil && v.Min.Span().Above(ofTree.Span()) {
			return true
		}
	}
	return s.rules.Reach == graph.Strong
}

// withinGraphSizes narrows the range of a variable that counts the vertices or the edges of graphs.
// Where no value would be left it changes nothing, and the graph then reports the failure.
func (d *drawer) withinGraphSizes(v *format.Var, lo, hi bigint.Int) (from, to bigint.Int) {
	if !v.IsSize || len(d.graphSizes) == 0 || d.Fault != "" || !lo.IsInt64() || !hi.IsInt64() {
		return lo, hi
	}
	allowed := d.withinPin(v, graph.Range{Lo: lo.Int64(), Hi: hi.Int64()})
	for _, s := range d.graphSizes {
		n, _ := s.rules.Vertices.Linear()
		m, _ := s.count.Linear()
		switch {
		case allowed.Hi < allowed.Lo:
			return lo, hi
		case v == n:
			allowed = d.vertexRange(s, v, allowed)
		case v == m:
			allowed = d.edgeRange(s, v, allowed)
		}
	}
	d.TakeFault() // It can only be about a value that was tried here.
	return bigint.Of(allowed.Lo), bigint.Of(allowed.Hi)
}

// withinPin narrows a range to the numbers that a pin names.
func (d *drawer) withinPin(v *format.Var, r graph.Range) graph.Range {
	pin := d.pins[v.Slot]
	if pin.kind != inRange {
		return r
	}
	return graph.Range{Lo: max(r.Lo, pin.lo.Saturated()), Hi: min(r.Hi, pin.hi.Saturated())}
}

// vertexRange returns those values of the variable n with which the graph can have a number of edges that is allowed.
func (d *drawer) vertexRange(s *graphSize, n *format.Var, allowed graph.Range) graph.Range {
	for _, exact := range []bool{s.follows, false} {
		// compare returns -1 if x is too few vertices, 1 if it is too many, and 0 if it suits.
		compare := func(x int64) int {
			d.Values[n.Slot] = bigint.Of(x)
			possible, offered := d.possibleEdges(s, n.Slot, exact), d.offeredEdges(s, n.Slot)
			switch {
			case offered.Hi < offered.Lo && offered.Lo <= d.offeredEdges(s, n.Slot-1).Hi:
				return -1 // The bounds of the number of edges are empty until there are more vertices.
			case max(possible.Lo, offered.Lo) > offered.Hi || d.starIsTooWide(s, n.Slot):
				return 1
			case max(possible.Lo, offered.Lo) > possible.Hi:
				return -1
			}
			return 0
		}
		// A regular graph may need an even number of vertices, so a value is too few only if the next is too.
		var r graph.Range
		r.Lo = firstFailing(allowed, func(x int64) bool { return compare(x) < 0 && x < allowed.Hi && compare(x+1) < 0 })
		r.Hi = firstFailing(graph.Range{Lo: r.Lo, Hi: allowed.Hi}, func(x int64) bool { return compare(x) <= 0 }) - 1
		if r.Lo < r.Hi && compare(r.Lo) != 0 {
			r.Lo++
		}
		if r.Lo < r.Hi && compare(r.Hi) != 0 {
			r.Hi--
		}
		if r.Lo <= r.Hi && compare(r.Lo) == 0 {
			return r
		}
	}
	return allowed
}

// firstFailing returns the first number of a range that fails a test which the lower ones pass, or r.Hi+1.
func firstFailing(r graph.Range, passes func(x int64) bool) int64 {
	r.Hi = min(r.Hi, math.MaxInt64-1)
	if !passes(r.Lo) {
		return r.Lo
	}
	if passes(r.Hi) {
		return r.Hi + 1
	}
	for r.Lo+1 < r.Hi {
		middle := r.Lo + int64(uint64(r.Hi-r.Lo)/2)
		if passes(middle) {
			r.Lo = middle
		} else {
			r.Hi = middle
		}
	}
	return r.Hi
}

// edgeRange returns those values of the variable m that give the graph a number of edges that it can have.
func (d *drawer) edgeRange(s *graphSize, m *format.Var, allowed graph.Range) graph.Range {
	_, plus := s.count.Linear()
	for _, exact := range []bool{s.follows, false} {
		possible := d.possibleEdgesBefore(s, m, exact)
		r := graph.Range{Lo: max(allowed.Lo, possible.Lo-plus), Hi: min(allowed.Hi, possible.Hi-plus)}
		if r.Lo > r.Hi {
			continue
		}
		if s.follows && !exact { // The bounds of m rule out the shape's own number, so it comes as near as it can.
			nearest := min(max(d.possibleEdgesBefore(s, m, true).Lo-plus, r.Lo), r.Hi)
			return graph.Range{Lo: nearest, Hi: nearest}
		}
		return r
	}
	return allowed
}

// possibleEdgesBefore is possibleEdges at the time when m is drawn, which may be before the number of vertices is.
func (d *drawer) possibleEdgesBefore(s *graphSize, m *format.Var, exact bool) graph.Range {
	n, _ := s.rules.Vertices.Linear()
	if n == nil || n.Slot < m.Slot {
		return d.possibleEdges(s, m.Slot-1, exact)
	}
	vertices := d.expectedRange(n, m.Slot-1)
	d.Values[n.Slot] = bigint.Of(vertices.Lo)
	fewest := d.possibleEdges(s, n.Slot, exact).Lo
	d.Values[n.Slot] = bigint.Of(vertices.Hi)
	return graph.Range{Lo: fewest, Hi: d.possibleEdges(s, n.Slot, exact).Hi}
}

// manyEdges is more edges than any input holds, and far enough from the limit of int64 to add to.
const manyEdges = math.MaxInt64 / 2

// possibleEdges returns how many edges the graph can have, as far as the values up to a slot tell.
// If exact is set, that is the number of the pinned shape, or as few more as the rules need.
func (d *drawer) possibleEdges(s *graphSize, known int, exact bool) graph.Range {
	r := d.narrowed(graph.Range{Hi: manyEdges}, s.floors, s.ceilings, known)
	if format.LastSlot(s.rules.Vertices) > known {
		return r
	}
	n := d.Eval(s.rules.Vertices).Saturated()
	edges, fixed := s.rules.EdgesOf(s.shape, n)
	if fixed && (exact || !s.shape.IsTree()) {
		r.Lo = max(r.Lo, edges)
	}
	if fixed && exact {
		r.Hi = min(r.Hi, r.Lo)
	}
	isTooSmall := s.shape == graph.Cycle && n < 3 && (n != 2 || !s.rules.Directed) || s.shape == graph.Disconnected && n < 2
	switch {
	case isTooSmall:
		r.Hi = -1
	case n < 1 || n == 1 && !s.rules.Loops:
		r.Hi = min(r.Hi, 0)
	case s.shape == graph.Disconnected && s.rules.IsForest():
		r.Hi = min(r.Hi, n-2)
	case s.shape == graph.Disconnected && (!s.rules.Parallel || n == 2 && !s.rules.Loops):
		apart, _ := s.rules.EdgesOf(graph.Complete, n-1)
		r.Hi = min(r.Hi, apart)
	}
	return r
}

// starIsTooWide reports whether the graph is to be a star whose centre would pass the bound on degrees.
func (d *drawer) starIsTooWide(s *graphSize, known int) bool {
	v := s.rules.Degree[graph.Total]
	if v == nil || s.shape != graph.Star && s.rules.Required != graph.Star || format.LastSlot(v.Max) > known {
		return false
	}
	return d.Eval(v.Max).Less(d.Eval(s.rules.Vertices).Plus(-1))
}

// offeredEdges returns the numbers of edges that the format and the pins allow, as far as the values up to a slot tell.
func (d *drawer) offeredEdges(s *graphSize, known int) graph.Range {
	if format.LastSlot(s.count) <= known {
		count := d.Eval(s.count).Saturated()
		return graph.Range{Lo: count, Hi: count}
	}
	m, plus := s.count.Linear()
	if m == nil {
		return graph.Range{Hi: manyEdges}
	}
	r := d.expectedRange(m, known)
	return graph.Range{Lo: r.Lo + plus, Hi: r.Hi + plus}
}

// expectedRange returns a range for a size that has not been drawn yet, from its pin and the values up to a slot.
func (d *drawer) expectedRange(v *format.Var, known int) graph.Range {
	r := graph.Range{Lo: -manyEdges, Hi: manyEdges}
	if v.Span.Known {
		r = graph.Range{Lo: max(r.Lo, v.Span.Lo.Saturated()), Hi: min(r.Hi, v.Span.Hi.Saturated())}
	}
	r = d.narrowed(r, []*format.Expr{v.Min}, []*format.Expr{v.Max}, known)
	switch kind := d.pins[v.Slot].kind; {
	case d.relaxed || r.Hi < r.Lo:
	case kind == atMin && format.LastSlot(v.Min) <= known:
		r.Hi = r.Lo
	case kind == atMax && format.LastSlot(v.Max) <= known:
		r.Lo = r.Hi
	}
	return d.withinPin(v, r)
}

// narrowed cuts a range down to those of some bounds that need only the values up to a slot.
func (d *drawer) narrowed(r graph.Range, floors, ceilings []*format.Expr, known int) graph.Range {
	for _, e := range floors {
		if format.LastSlot(e) <= known {
			r.Lo = max(r.Lo, d.Eval(e).Saturated())
		}
	}
	for _, e := range ceilings {
		if format.LastSlot(e) <= known {
			r.Hi = min(r.Hi, d.Eval(e).Saturated())
		}
	}
	return r
}
