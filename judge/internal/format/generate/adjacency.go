package generate

import (
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// adjacencyBuilder writes a list of edges as parents, lists or a matrix.
type adjacencyBuilder struct {
	*builder
	*format.Adjacency
	graph   *format.Graph
	n       int
	edges   []graph.Edge
	weights []bigint.Int // of each edge in lists or a matrix
	rows    *format.Node // the model of the edges, or nil
}

func (b *builder) adjacency(a *format.Adjacency, model *format.Node) bool {
	w := adjacencyBuilder{builder: b, Adjacency: a, graph: a.Edges.Graph, rows: model.Child(0)}
	n, ok := b.size(a.Edges.Pos, w.graph.Vertices)
	if !ok {
		return false
	}
	w.n = n
	cells := 1
	if a.Form == format.FormMatrix {
		cells = n
	}
	if !b.fits(n, cells, w.cellBytes()) {
		return b.tooLarge(a.Edges.Pos)
	}
	m, ok := w.edgeCount()
	if !ok {
		return false
	}
	w.edges, ok = b.chooseEdges(a.Edges, m, w.rows, false)
	if !ok {
		return false
	}
	leave := b.enterList()
	defer leave()
	if a.Form == format.FormParents {
		return w.parents(model.Child(1).Child(0))
	}
	if !w.drawWeights() {
		return false
	}
	if a.Form == format.FormLists {
		w.lists()
	} else {
		w.matrix()
	}
	return len(b.out) <= b.limit || b.tooLarge(a.Edges.Pos)
}

// cellBytes returns the least room that a vertex takes, or a cell of a matrix.
func (w *adjacencyBuilder) cellBytes() int {
	if w.Packed {
		return 1
	}
	return 2
}

func (w *adjacencyBuilder) edgeCount() (int, bool) {
	r := w.Edges
	switch {
	case r.Count != nil:
		return w.size(r.Pos, r.Count)
	case w.rows != nil: // A vertex that is new may need an edge that the model lacks.
		return w.size(r.Pos, format.Binary(format.OpMax, format.Integer(len(w.rows.Children)), r.Times.Min))
	}
	_, ok := w.draw(r.Times, nil)
	if !ok {
		return 0, false
	}
	return w.size(r.Pos, format.Reference(r.Times))
}

// setEnds gives u and v the values by which the bounds of further values may know an edge.
func (w *adjacencyBuilder) setEnds(e graph.Edge) {
	w.Values[w.graph.From.Slot] = bigint.Of(e.From + w.graph.First)
	w.Values[w.graph.To.Slot] = bigint.Of(e.To + w.graph.First)
}

func (w *adjacencyBuilder) writeInteger(x int64) {
	w.space()
	w.out = strconv.AppendInt(w.out, x, 10)
}

// parents writes the parent of each vertex. The model of a marked root's line may be nil.
func (w *adjacencyBuilder) parents(rootRow *format.Node) bool {
	entering := slices.Repeat([]int{graph.None}, w.n)
	for i, e := range w.edges {
		if entering[e.To] != graph.None {
			return w.fail(w.Edges.Pos, "the parents did not form a tree", "")
		}
		entering[e.To] = i
	}
	w.StartList(w.Parents)
	w.StartColumns(w.Edges)
	written := 0
	for v, i := range entering {
		w.Poller.Step()
		if i == graph.None && w.Marker == "" {
			continue
		}
		e, row := graph.Edge{From: int64(v), To: int64(v)}, rootRow
		if i != graph.None {
			e, row = w.edges[i], w.rows.Child(i)
		}
		parent := e.From + w.graph.First
		if i == graph.None && w.Marker != format.MarkerSelf {
			parent = bigint.Parse(w.Marker).Int64()
		}
		w.writeInteger(parent)
		if w.Parents.KeepList {
			w.AppendToList(w.Parents, bigint.Of(parent))
		}
		w.pastFirst = written > 0
		written++
		if w.Rest != nil && !w.afterParent(e, written, row) {
			return false
		}
	}
	if w.Rest == nil {
		w.endLine()
	}
	return len(w.out) <= w.limit || w.tooLarge(w.Edges.Pos)
}

// afterParent writes the rest of a vertex's own line, whose number is counted from 1.
func (w *adjacencyBuilder) afterParent(e graph.Edge, number int, row *format.Node) bool {
	w.Values[w.Edges.Index.Slot] = bigint.Of(number)
	w.setEnds(e)
	if !w.line(w.Rest, row.AfterEnds()) {
		return false
	}
	w.KeepColumns(w.Edges)
	return len(w.out) <= w.limit || w.tooLarge(w.Edges.Pos)
}

func (w *adjacencyBuilder) drawWeights() bool {
	if w.Weight == nil {
		return true
	}
	w.weights = make([]bigint.Int, len(w.edges))
	bytes := 0
	for i, e := range w.edges {
		w.Poller.Step()
		w.pastFirst = i > 0
		w.setEnds(w.graph.EdgeKey(e))
		weight, ok := w.draw(w.Weight.Var, w.rows.Child(i).AfterEnds().Child(0))
		if !ok {
			return false
		}
		w.weights[i] = weight
		bytes += weight.BitLen() / 4
		if bytes > w.limit {
			return w.tooLarge(w.Edges.Pos)
		}
	}
	return true
}

// edgesByVertex returns the edges in the line of each vertex v, as the indices all[starts[v]:starts[v+1]].
func (w *adjacencyBuilder) edgesByVertex() (all []int32, starts []int) {
	eachEntry := func(visit func(v int64, i int)) {
		for i, e := range slices.Backward(w.edges) {
			w.Poller.Step()
			visit(e.From, i)
			if !w.graph.Directed && e.From != e.To {
				visit(e.To, i)
			}
		}
	}
	starts = make([]int, w.n+1)
	eachEntry(func(v int64, _ int) { starts[v]++ })
	for v := range w.n {
		starts[v+1] += starts[v]
	}
	all = make([]int32, starts[w.n])
	eachEntry(func(v int64, i int) {
		starts[v]--
		all[starts[v]] = int32(i)
	})
	return all, starts
}

func (w *adjacencyBuilder) lists() {
	all, starts := w.edgesByVertex()
	for v := range int64(w.n) {
		w.Poller.Step()
		entries := all[starts[v]:starts[v+1]]
		w.writeInteger(int64(len(entries)))
		for _, i := range entries {
			w.Poller.Step()
			w.writeInteger(w.edges[i].Other(v) + w.graph.First)
			if w.Weight != nil {
				w.atom(w.Weight, w.weights[i], nil)
			}
		}
		w.endLine()
	}
}

func (w *adjacencyBuilder) matrix() {
	all, starts := w.edgesByVertex()
	row := slices.Repeat([]int32{graph.None}, w.n)
	for v := range w.n {
		w.Poller.Steps(w.n)
		for _, i := range all[starts[v]:starts[v+1]] {
			row[w.edges[i].Other(int64(v))] = i
		}
		for col, i := range row {
			switch {
			case col == v && !w.graph.Loops:
				w.writeCell(w.Diagonal)
			case i == graph.None:
				w.writeCell(w.Absent)
			case w.Weight == nil:
				w.writeCell(w.Present)
			default:
				w.atom(w.Weight, w.weights[i], nil)
			}
			row[col] = graph.None
		}
		w.endLine()
	}
}

func (w *adjacencyBuilder) writeCell(text string) {
	if !w.Packed {
		w.space()
	}
	w.out = append(w.out, text...)
}
