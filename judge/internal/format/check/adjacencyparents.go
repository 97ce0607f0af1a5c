package check

import (
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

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
