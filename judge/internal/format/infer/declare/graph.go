package declare

import (
	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// vertices is how the vertices of a graph are numbered.
type vertices struct {
	count    *variable
	fromZero bool
	// areConnected says that the edges connect them all, in every case.
	areConnected bool
}

func (v vertices) keys() []entry {
	keys := []entry{{"vertices", plain("%s", v.count.name)}}
	if v.fromZero {
		keys = append(keys, entry{"first", plain("0")})
	}
	return keys
}

// verticesOf finds the variable that counts the vertices whose numbers are in some columns.
func (w *writer) verticesOf(pairs *observe.Pairs, count layout.Size, ends ...*observe.Column) (found vertices, ok bool) {
	if !w.allowsListRules() || pairs == nil || pairs.IsVoid || pairs.IsNoGraph {
		return vertices{}, false
	}
	for _, end := range ends {
		if !end.IsInteger() {
			return vertices{}, false
		}
		found.fromZero = found.fromZero || end.Integers.Min == 0
	}
	var closest int64
	for _, first := range ends[0].Integers.Comparisons {
		v := w.variables[first.Slot]
		last := ends[len(ends)-1].Integers.Against(first.Slot)
		if v == nil || !first.AlwaysAtMost() || !last.AlwaysAtMost() || found.fromZero && first.Equal+last.Equal > 0 {
			continue
		}
		if !v.isFirst && w.countsRows(v.slot) && count.Plus == 0 {
			continue // It counts these edges, or some queries.
		}
		connected := pairs.Connected.Against(v.slot)
		if connected.AlwaysEqual() {
			return vertices{count: v, fromZero: found.fromZero, areConnected: true}, true
		}
		countsEdges := count.Formula == layout.Value && count.A == v.slot
		distance := max(first.Max, last.Max)
		if !countsEdges && first.OverHalf+last.OverHalf > 0 && (found.count == nil || distance > closest) {
			found.count, closest = v, distance
		}
	}
	return found, found.count != nil
}

// graph declares a repeat whose rows are the edges of a tree or a graph. For any other it returns nil.
func (w *writer) graph(r *observe.Repeat, line *observe.Line) *yaml.Node {
	if r.Pairs == nil {
		return nil
	}
	count := *r.Layout.Count
	v, ok := w.verticesOf(r.Pairs, count, line.Fields[0], line.Fields[1])
	if !ok {
		return nil
	}
	order := line.Fields[1].Integers.Against(line.Layout.Slot)
	isTree := v.areConnected && r.Pairs.Cycles == 0 && count == layout.Size{Formula: layout.Value, A: v.count.slot, Plus: -1}
	if !isTree && !w.areEdges(r, line, v, order) {
		return nil
	}

	keys := v.keys()
	if !isTree {
		keys = append(keys, entry{"edges", plain("%s", w.expression(count))})
		keys = append(keys, w.graphRules(r.Pairs, v, order)...)
	}
	// A tree is as valid with its edges either way round, unless many cases say otherwise. Other pairs that are
	// always in order may be intervals after all.
	if order.AlwaysAtLeast() && order.Equal == 0 && (!isTree || !w.hasFewCases) {
		w.noteRule("the lesser end of each edge comes first")
		keys = append(keys, flag("ordered"))
	}
	keys = append(keys, w.edgeValueKeys(r, line)...)
	w.hasList = true
	w.hasGraph = true
	if isTree {
		return oneEntry("tree", keys...)
	}
	return oneEntry("graph", keys...)
}

// areEdges tells edges from other pairs of indexes, such as intervals, queries and cells.
func (w *writer) areEdges(r *observe.Repeat, line *observe.Line, v vertices, order observe.Comparison) bool {
	hasLoops := r.Pairs.Loops > 0
	switch {
	case w.hasKinds(line) && !v.areConnected || order.AlwaysAtLeast() && hasLoops:
		return false
	case w.hasGraph && w.hasFewCases:
		return false // Pairs after a graph are queries.
	case v.areConnected:
		return true
	case order.AlwaysAtLeast() && w.hasList:
		return false
	}
	// Each end has to range over all the vertices, which the row and the column of a cell need not.
	const share = 2
	first, second := line.Fields[0].Integers, line.Fields[1].Integers
	haveOneRange := w.hasFewCases || first.Max*share >= second.Max && second.Max*share >= first.Max
	return !hasLoops && haveOneRange
}

func (w *writer) graphRules(pairs *observe.Pairs, v vertices, order observe.Comparison) []entry {
	const enoughCycles = 8
	var keys []entry
	hasNoDirectedCycle := !pairs.HasDirectedCycle && pairs.Cycles >= enoughCycles && !order.AlwaysAtLeast()
	if hasNoDirectedCycle || pairs.HasDuplicateEitherWay && !pairs.HasDuplicate {
		keys = append(keys, flag("directed"))
	}
	if hasNoDirectedCycle || pairs.Cycles == 0 && !w.hasFewCases {
		w.noteRule("the graph has no cycle")
		keys = append(keys, flag("acyclic"))
	}
	if v.areConnected {
		w.noteRule("the graph is connected")
		keys = append(keys, flag("connected"))
	}
	switch {
	case pairs.Loops == 0 && !pairs.HasDuplicate:
		w.noteRule("the graph has no loop and no edge twice")
		keys = append(keys, flag("simple"))
	case pairs.Loops == 0:
		w.noteRule("the graph has no loop")
		keys = append(keys, entry{"loops", plain("false")})
	case !pairs.HasDuplicate:
		w.noteRule("the graph has no edge twice")
		keys = append(keys, entry{"parallel", plain("false")})
	}
	return keys
}

// edgeValueKeys declares what follows the ends of each edge.
func (w *writer) edgeValueKeys(r *observe.Repeat, line *observe.Line) []entry {
	const ends = 2
	switch {
	case len(line.Fields) == ends:
		return nil
	case len(line.Fields) == ends+1 && line.Fields[ends].IsInteger():
		weight := subject{seen: line.Fields[ends].Integers, role: role{least: 1}, isMany: true, length: r.Layout.Count}
		return []entry{{"weights", plain("%s", w.integers("the weight", weight).values)}}
	}
	l := w.newLineWriter(line.Fields, line.Layout.Slot, place{repeat: r})
	l.addFields(ends, len(line.Fields))
	return append([]entry{{"with", l.list()}}, assertKeys(l.conditions)...)
}

// parentsKeys declares an array that gives the parents of the vertices 2 to n. For any other it returns nil.
func (w *writer) parentsKeys(line *observe.Line) []entry {
	const enoughEdges = 4
	v, ok := w.verticesOf(line.Parents, *line.Layout.Length, line.Elements)
	if !ok || !v.areConnected || v.fromZero || v.count.slot != line.Layout.Length.A || line.Parents.Count < enoughEdges {
		return nil
	}
	// Different numbers up to n form a path by chance now and then.
	if list := line.Elements.List; w.hasFewCases && !list.MayRepeat && !list.AtMostPlace {
		return nil
	}
	w.hasList = true
	w.hasGraph = true
	keys := append([]entry{{"name", plain("%s", w.newName("p parent"))}}, v.keys()...)
	keys = append(keys, entry{"form", plain("parents")})
	w.noteRule("the line of %s-1 numbers gives the parents of a tree", v.count.name)
	if line.Elements.List.AtMostPlace {
		w.noteRule("each parent comes before its child")
		keys = append(keys, flag("ordered"))
	}
	return keys
}
