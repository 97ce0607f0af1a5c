package check

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// adjacencyReader reads parents, lists or a matrix as a list of edges.
type adjacencyReader struct {
	*checker
	*format.Adjacency
	graph *format.Graph
	rules graph.Rules

	edges   []graph.Edge
	places  []compactPos // where each edge is first written
	weights []bigint.Int // of each edge, if it is written twice
	rows    *format.Node // the edges, or nil
}

// compactPos is the line and the column of an edge, a point or a row. It is kept small, because a matrix has an
// edge for every other byte.
type compactPos struct{ line, column int32 }

func newCompactPos(pos diag.Pos) compactPos { return compactPos{int32(pos.Line), int32(pos.Column)} }

func (p compactPos) in(file string) diag.Pos {
	return diag.Pos{File: file, Line: int(p.line), Column: int(p.column)}
}

func (c *checker) adjacency(a *format.Adjacency, into *format.Node) error {
	g := a.Edges.Graph
	firstLine, lineBefore := c.line, c.lastLine
	if g.Tree && c.Eval(g.Vertices).Sign() == 0 && c.Fault == "" {
		return diag.Errorf(c.pos(), "a tree has at least one vertex, but %s is 0", g.Vertices.Source)
	}
	rules, err := c.graphRules(g, firstLine)
	if err != nil {
		return err
	}
	r := adjacencyReader{checker: c, Adjacency: a, graph: g, rules: rules, rows: into.Add()}
	root := into.Add()
	switch a.Form {
	case format.FormParents:
		err = r.parents(root)
	case format.FormLists:
		err = r.lists()
	default:
		err = r.matrix()
	}
	if err != nil {
		return err
	}
	err = c.checkEdges(r.graph, r.rules, r.edges, firstLine, lineBefore, r.placeOf)
	if err != nil {
		return err
	}
	return r.countEdges(firstLine)
}

// placeOf returns where edge i is written. Only one of its ends is, so the place is the same for both.
func (r *adjacencyReader) placeOf(i int, _ bool) diag.Pos {
	return r.places[i].in(r.name)
}

// nextField returns where the next field of the line starts.
func (r *adjacencyReader) nextField() diag.Pos {
	pos := r.pos()
	pos.Column += r.gap()
	return pos
}

// add keeps an edge, and returns the node of its line.
func (r *adjacencyReader) add(e graph.Edge, pos diag.Pos) *format.Node {
	r.edges = append(r.edges, e)
	r.places = append(r.places, newCompactPos(pos))
	return r.graph.AddEdge(r.rows, e)
}

// addWeighted keeps an edge of lists or a matrix. The weight means nothing if the graph has none.
func (r *adjacencyReader) addWeighted(e graph.Edge, weight bigint.Int, pos diag.Pos) {
	line := r.add(e, pos)
	if r.Weight == nil {
		return
	}
	line.Add().SetValue(weight)
	if !r.graph.Directed {
		r.weights = append(r.weights, weight)
	}
}

// setEnds gives u and v the values by which the bounds of a weight may know an edge.
func (r *adjacencyReader) setEnds(e graph.Edge) {
	r.Values[r.graph.From.Slot] = bigint.Of(e.From + r.graph.First)
	r.Values[r.graph.To.Slot] = bigint.Of(e.To + r.graph.First)
}

// readWeight reads the weight of an edge, if the graph has weights.
func (r *adjacencyReader) readWeight(e graph.Edge) (bigint.Int, error) {
	if r.Weight == nil {
		return bigint.Int{}, nil
	}
	r.setEnds(r.graph.EdgeKey(e))
	err := r.number(r.Weight, nil)
	return r.Values[r.Weight.Var.Slot], err
}

// readVertex reads a vertex, and returns it numbered from 0.
func (r *adjacencyReader) readVertex(v *format.Var) (int64, error) {
	err := r.number(&format.Number{Var: v}, nil)
	return r.Values[v.Slot].Plus(-r.graph.First).Saturated(), err
}

// countEdges checks the number of edges, which the lines of the graph do not state.
func (r *adjacencyReader) countEdges(firstLine int) error {
	pos := diag.Pos{File: r.name, Line: firstLine, Column: 1}
	found := int64(len(r.edges))
	if r.Edges.Count == nil {
		return r.checkBounds(r.Edges.Times, bigint.Of(found), pos, "the number of edges")
	}
	wanted, err := r.size(r.Edges.Count)
	if err != nil || found == wanted {
		return err
	}
	if found > wanted {
		pos = r.placeOf(int(wanted), false)
	}
	return diag.Errorf(pos, "the number of edges is %d, but must be %s", found, r.showSize(r.Edges.Count))
}

// takeWord consumes the next field if it is some word, and reports whether it was.
func (r *adjacencyReader) takeWord(word string) bool {
	skip := r.gap()
	end := skip + len(word)
	w := r.window(end + 1)
	if len(w) < end || r.started && !r.isSpace(int(w[0])) || string(w[skip:end]) != word || len(w) > end && w[end] > ' ' {
		return false
	}
	r.at += end
	r.started = true
	return true
}
