package generate

import (
	"math"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/graphgen"
)

// graphSizeSearch finds the numbers of vertices and edges that suit one graph, given the values drawn so far.
// It tries numbers of vertices in the Env, but only while that number is still to be drawn.
type graphSizeSearch struct {
	*drawer
	size *graphSize
}

// vertexRange returns those values of the variable n with which the graph can have a number of edges that is allowed.
func (s graphSizeSearch) vertexRange(n *format.Var, allowed graph.Range) graph.Range {
	for _, exact := range []bool{s.size.follows, false} {
		// compare returns -1 if x is too few vertices, 1 if it is too many, and 0 if it suits.
		compare := func(x int64) int {
			s.Values[n.Slot] = bigint.Of(x)
			possible, offered := s.possibleEdges(n.Slot, exact), s.offeredEdges(n.Slot)
			switch {
			case offered.Hi < offered.Lo && offered.Lo <= s.offeredEdges(n.Slot-1).Hi:
				return -1 // The bounds of the number of edges are empty until there are more vertices.
			case max(possible.Lo, offered.Lo) > offered.Hi || s.starIsTooWide(n.Slot):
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
func (s graphSizeSearch) edgeRange(m *format.Var, allowed graph.Range) graph.Range {
	_, plus := s.size.count.Linear()
	for _, exact := range []bool{s.size.follows, false} {
		possible := s.possibleEdgesBefore(m, exact)
		r := graph.Range{Lo: max(allowed.Lo, possible.Lo-plus), Hi: min(allowed.Hi, possible.Hi-plus)}
		if r.Lo > r.Hi {
			continue
		}
		if s.size.follows && !exact { // The bounds of m rule out the shape's own number, so it comes as near as it can.
			nearest := min(max(s.possibleEdgesBefore(m, true).Lo-plus, r.Lo), r.Hi)
			return graph.Range{Lo: nearest, Hi: nearest}
		}
		return r
	}
	return allowed
}

// possibleEdgesBefore is possibleEdges at the time when m is drawn, which may be before the number of vertices is.
func (s graphSizeSearch) possibleEdgesBefore(m *format.Var, exact bool) graph.Range {
	n, _ := s.size.rules.Vertices.Linear()
	if n == nil || n.Slot < m.Slot {
		return s.possibleEdges(m.Slot-1, exact)
	}
	vertices := s.expectedRange(n, m.Slot-1)
	s.Values[n.Slot] = bigint.Of(vertices.Lo)
	fewest := s.possibleEdges(n.Slot, exact).Lo
	s.Values[n.Slot] = bigint.Of(vertices.Hi)
	return graph.Range{Lo: fewest, Hi: s.possibleEdges(n.Slot, exact).Hi}
}

// manyEdges is more edges than any input holds, and far enough from the limit of int64 to add to.
const manyEdges = math.MaxInt64 / 2

// possibleEdges returns how many edges the graph can have, as far as the values up to a slot tell.
// If exact is set, that is the number of the pinned shape, or as few more as the rules need.
func (s graphSizeSearch) possibleEdges(known int, exact bool) graph.Range {
	r := s.narrowed(graph.Range{Hi: manyEdges}, s.size.floors, s.size.ceilings, known)
	if format.LastSlot(s.size.rules.Vertices) > known {
		return r
	}
	n := s.Eval(s.size.rules.Vertices).Saturated()
	return graphgen.EdgeCounts(s.size.rules.Kind, s.size.shape, n, r, exact)
}

// starIsTooWide reports whether the graph is to be a star whose centre would pass the bound on degrees.
func (s graphSizeSearch) starIsTooWide(known int) bool {
	v := s.size.rules.Degree[graph.Total]
	if v == nil || s.size.shape != graph.Star && s.size.rules.Required != graph.Star || format.LastSlot(v.Max) > known {
		return false
	}
	return s.Eval(v.Max).Less(s.Eval(s.size.rules.Vertices).Plus(-1))
}

// offeredEdges returns the numbers of edges that the format and the pins allow, as far as the values up to a slot tell.
func (s graphSizeSearch) offeredEdges(known int) graph.Range {
	if format.LastSlot(s.size.count) <= known {
		count := s.Eval(s.size.count).Saturated()
		return graph.Range{Lo: count, Hi: count}
	}
	m, plus := s.size.count.Linear()
	if m == nil {
		return graph.Range{Hi: manyEdges}
	}
	r := s.expectedRange(m, known)
	return graph.Range{Lo: r.Lo + plus, Hi: r.Hi + plus}
}

// expectedRange returns a range for a size that has not been drawn yet, from its pin and the values up to a slot.
func (s graphSizeSearch) expectedRange(v *format.Var, known int) graph.Range {
	r := graph.Range{Lo: -manyEdges, Hi: manyEdges}
	if v.Span.Known {
		r = graph.Range{Lo: max(r.Lo, v.Span.Lo.Saturated()), Hi: min(r.Hi, v.Span.Hi.Saturated())}
	}
	floor, ceiling := newSizeLimit(v.Min), newSizeLimit(v.Max)
	r = s.narrowed(r, []sizeLimit{floor}, []sizeLimit{ceiling}, known)
	switch kind := s.pins[v.Slot].kind; {
	case s.relaxed || r.Hi < r.Lo:
	case kind == atMin && floor.lastSlot <= known:
		r.Hi = r.Lo
	case kind == atMax && ceiling.lastSlot <= known:
		r.Lo = r.Hi
	}
	return s.pins[v.Slot].cutRange(r)
}

// narrowed cuts a range down to those of some bounds that need only the values up to a slot.
func (s graphSizeSearch) narrowed(r graph.Range, floors, ceilings []sizeLimit, known int) graph.Range {
	for _, limit := range floors {
		if limit.lastSlot <= known {
			r.Lo = max(r.Lo, s.Eval(limit.expr).Saturated())
		}
	}
	for _, limit := range ceilings {
		if limit.lastSlot <= known {
			r.Hi = min(r.Hi, s.Eval(limit.expr).Saturated())
		}
	}
	return r
}
