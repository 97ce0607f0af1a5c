package check

import (
	"strconv"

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
	places  []edgePlace  // where each edge is first written
	weights []bigint.Int // of each edge, if it is written twice
	rows    *format.Node // the edges, or nil
}

// edgePlace is a line and a column. It is kept small, because a matrix has an edge for every other byte.
type edgePlace struct{ line, column int32 }

func (c *checker) adjacency(a *format.Adjacency, into *format.Node) error {
	g := a.Edges.Graph
	firstLine := c.line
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
	err = c.checkEdges(r.graph, r.rules, r.edges, firstLine, r.placeOf)
	if err != nil {
		return err
	}
	return r.countEdges(firstLine)
}

// placeOf returns where edge i is written. Only one of its ends is, so the place is the same for both.
func (r *adjacencyReader) placeOf(i int, _ bool) diag.Pos {
	return diag.Pos{File: r.name, Line: int(r.places[i].line), Column: int(r.places[i].column)}
}

// nextField returns where the next field of the line starts.
func (r *adjacencyReader) nextField() diag.Pos {
	pos := r.pos()
	if r.started {
		pos.Column++
	}
	return pos
}

// add keeps an edge, and returns the node of its line.
func (r *adjacencyReader) add(e graph.Edge, pos diag.Pos) *format.Node {
	r.edges = append(r.edges, e)
	r.places = append(r.places, edgePlace{int32(pos.Line), int32(pos.Column)})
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

// parents reads the parent of each vertex. The node of a marked root's line is added to root.
func (r *adjacencyReader) parents(root *format.Node) error {
	start := r.pos()
	r.StartList(r.Parents)
	r.StartColumns(r.Edges)
	marked := int64(graph.None)
	written := int64(0)
	for v := range r.rules.Vertices {
		r.Poller.Step()
		if v == r.rules.Root && r.Marker == "" {
			continue
		}
		written++
		r.Values[r.Edges.Index.Slot] = bigint.Of(written)
		pos := r.nextField()
		parent, err := r.parent(v, marked)
		if err != nil {
			return err
		}
		e := graph.Edge{From: parent, To: v}
		var line *format.Node
		if parent == v {
			marked = v
			line = r.graph.AddEdge(root, e)
		} else {
			line = r.add(e, pos)
		}
		err = r.afterParent(e, line)
		if err != nil {
			return err
		}
	}
	if r.Rest == nil {
		err := r.endLine()
		if err != nil {
			return err
		}
	}
	if r.Marker != "" && marked == graph.None {
		return diag.Errorf(start, "no vertex is marked as the root, with %s for its parent", r.Marker)
	}
	return r.checkAncestors()
}

// parent reads the parent of v, which is v itself for a marked root. The vertex that was marked earlier may be None.
func (r *adjacencyReader) parent(v, marked int64) (int64, error) {
	first := r.graph.First
	pos := r.nextField()
	marker := r.Marker
	if marker == format.MarkerSelf {
		marker = strconv.FormatInt(v+first, 10)
	}
	if marker != "" && r.takeWord(marker) {
		switch {
		case !r.graph.AnyRoot && v != r.rules.Root:
			return 0, diag.Errorf(pos, "vertex %d is marked as the root, but the root is vertex %d", v+first, r.rules.Root+first)
		case marked != graph.None:
			return 0, diag.Errorf(pos, "vertex %d is marked as the root, but so is vertex %d", v+first, marked+first)
		}
		r.keepParent(bigint.Parse(marker))
		return v, nil
	}
	parent, err := r.readVertex(r.graph.From)
	switch {
	case err != nil:
		return 0, err
	case v == r.rules.Root:
		return 0, diag.Errorf(pos, "vertex %d is the root, so its parent must be %s, not %d", v+first, marker, parent+first)
	case parent == v:
		return 0, diag.Errorf(pos, "vertex %d is its own parent", v+first)
	case r.graph.Ordered && parent > v:
		return 0, diag.Errorf(pos, "the parent of vertex %d is %d, but must be less than %[1]d", v+first, parent+first)
	}
	r.keepParent(bigint.Of(parent + first))
	return parent, nil
}

func (r *adjacencyReader) keepParent(x bigint.Int) {
	if r.Parents.KeepList {
		r.AppendToList(r.Parents, x)
	}
}

// afterParent reads the rest of a vertex's own line, if it has one.
func (r *adjacencyReader) afterParent(e graph.Edge, line *format.Node) error {
	if r.Rest == nil {
		return nil
	}
	r.setEnds(e)
	err := r.readLine(r.Rest, line)
	r.KeepColumns(r.Edges)
	return err
}

// checkAncestors finds the parent that closes a cycle. Without one, the parents form a tree.
func (r *adjacencyReader) checkAncestors() error {
	trees := graph.NewComponents(int(r.rules.Vertices))
	for i, e := range r.edges {
		r.Poller.Step()
		wereApart := trees.Join(e)
		if !wereApart {
			first := r.graph.First
			return diag.Errorf(r.placeOf(i, false), "the parent %d makes vertex %d its own ancestor", e.From+first, e.To+first)
		}
	}
	return nil
}

// takeWord consumes the next field if it is some word, and reports whether it was.
func (r *adjacencyReader) takeWord(word string) bool {
	skip := 0
	if r.started {
		skip = 1
	}
	end := skip + len(word)
	w := r.window(end + 1)
	if len(w) < end || r.started && w[0] != ' ' || string(w[skip:end]) != word || len(w) > end && w[end] > ' ' {
		return false
	}
	r.at += end
	r.started = true
	return true
}
