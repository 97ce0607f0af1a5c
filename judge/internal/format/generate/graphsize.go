package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// graphSize ties the number of a graph's vertices to the number of its edges. Both are drawn before
// the graph, so their ranges are narrowed to those for which its rules and its pinned shape can hold.
type graphSize struct {
	rules            format.Graph // with the pins on its degrees as their bounds
	count            *format.Expr // the number of edges
	floors, ceilings []sizeLimit
	shape            graph.Shape // the pinned one, or ""
	follows          bool        // the number of edges is to be that of the shape
}

// sizeLimit is a bound on a number of vertices or edges. It keeps its last slot, since a search asks for that thousands of times.
type sizeLimit struct {
	expr     *format.Expr
	lastSlot int
}

func newSizeLimit(e *format.Expr) sizeLimit { return sizeLimit{expr: e, lastSlot: format.LastSlot(e)} }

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
	floors, ceilings := s.rules.EdgeLimits()
	s.floors = lists.Map(floors, newSizeLimit)
	s.ceilings = lists.Map(ceilings, newSizeLimit)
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
	allowed := d.pins[v.Slot].cutRange(graph.Range{Lo: lo.Int64(), Hi: hi.Int64()})
	for _, s := range d.graphSizes {
		search := graphSizeSearch{drawer: d, size: s}
		n, _ := s.rules.Vertices.Linear()
		m, _ := s.count.Linear()
		switch {
		case allowed.Hi < allowed.Lo:
			return lo, hi
		case v == n:
			allowed = search.vertexRange(v, allowed)
		case v == m:
			allowed = search.edgeRange(v, allowed)
		}
	}
	d.TakeFault() // It can only be about a value that was tried here.
	return bigint.Of(allowed.Lo), bigint.Of(allowed.Hi)
}
