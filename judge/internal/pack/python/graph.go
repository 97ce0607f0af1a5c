package python

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// checkGraph enforces the rules of a graph on the list of edges of that name.
func (w *writer) checkGraph(g *format.Graph, edges string) {
	w.include("graph.py")
	vertices := "size(" + expression(g.Vertices) + ")"
	w.line("check_graph(%s, %s, directed=%s, connected=%s, acyclic=%s, ordered=%s, loops=%s, parallel=%s)",
		edges, vertices, boolean(g.Directed), boolean(g.Connected), boolean(g.Acyclic),
		boolean(g.Ordered), boolean(g.Loops), boolean(g.Parallel))
	if g.Basic() {
		return
	}
	w.include("graphrules.py")
	w.line("graph = Graph(%s, %s, %d, directed=%s)", edges, vertices, g.First, boolean(g.Directed))
	root, source := vertexOf(g.Root), vertexOf(g.Source)
	if g.AnyRoot {
		root = "graph.first_unentered()"
		source = "root"
	}
	w.line("root = %s", root)
	w.line("source, target = %s, %s", source, vertexOf(g.Target))
	switch g.Reach {
	case graph.FromSource, graph.ToTarget, graph.Route:
		w.line("graph.check_reach(source, target)")
	case graph.Strong:
		w.line("graph.check_strong()")
	}
	if g.Bipartite {
		w.line("graph.check_bipartite()")
	}
	for d, v := range g.Degree {
		if v != nil {
			w.line("graph.check_degree(%s, %s, %s)", quote(graph.Degree(d).String()), expression(v.Min), expression(v.Max))
		}
	}
	if g.Required != "" {
		w.line("graph.check_shape(%s, root, two_way=%s, bipartite=%s)", quote(string(g.Required)), boolean(g.TwoWay()), boolean(g.Bipartite))
	}
}

// vertexOf translates an expression that names a vertex of the Python variable graph. It may be nil.
func vertexOf(e *format.Expr) string {
	if e == nil {
		return "None"
	}
	return "graph.vertex(" + expression(e) + ")"
}

// adjacency reads parents, lists or a matrix into a list of edges, and checks that.
func (w *writer) adjacency(a *format.Adjacency) {
	g := a.Edges.Graph
	w.include("adjacency.py")
	w.loops++
	edges := fmt.Sprint("edges", w.loops)
	vertices := fmt.Sprintf("range(%d, %[1]d + size(%s))", g.First, expression(g.Vertices))
	if g.Tree {
		w.line("size(%s)", expression(a.Edges.Count))
	}
	switch a.Form {
	case format.FormParents:
		w.parents(a, edges, vertices)
	case format.FormLists:
		w.line("%s = read_lists(r, %s, %s, %s)", edges, vertices, boolean(g.Directed), w.weightReader(a))
	default:
		diagonal := quote(a.Diagonal)
		if g.Loops {
			diagonal = "None"
		}
		w.line("%s = read_matrix(r, %s, %s, %s, absent=%s, present=%s, diagonal=%s, packed=%s)",
			edges, vertices, boolean(g.Directed), w.weightReader(a), quote(a.Absent), quote(a.Present), diagonal, boolean(a.Packed))
	}
	w.checkGraph(g, edges)
	if a.Edges.Count == nil {
		w.bounded(a.Edges.Times, "len("+edges+")")
	} else {
		w.line(`need(len(%s) == %s, "the number of edges is wrong")`, edges, expression(a.Edges.Count))
	}
}

// weightReader defines a function that reads the weight of an edge, and returns its name. Without weights it returns None.
func (w *writer) weightReader(a *format.Adjacency) string {
	if a.Weight == nil {
		return "None"
	}
	g := a.Edges.Graph
	w.line("def read_weight(%s, %s):", variable(g.From), variable(g.To))
	w.indented(func() {
		w.atom(a.Weight)
		w.line("return %s", variable(a.Weight.Var))
	})
	return "read_weight"
}

// parents reads the parent of each vertex, with the rest of its line.
func (w *writer) parents(a *format.Adjacency, edges, vertices string) {
	g := a.Edges.Graph
	root, marker := "None", "None"
	if !g.AnyRoot {
		root = expression(g.Root)
	}
	if a.Marker != "" {
		marker = quote(a.Marker)
	}
	list := variable(a.Parents) + "_list"
	columns := lists.Filter(a.Edges.Columns, func(v *format.Var) bool { return v.KeepList })
	for _, v := range columns {
		w.line("%s_list = []", variable(v))
	}
	w.line("%s, %s = [], []", edges, list)
	w.line("for %s, %s in read_parents(r, %s, %s, %s, %s, %s):", variable(g.From), variable(g.To), vertices, root, marker, edges, list)
	w.indented(func() {
		if a.Rest == nil {
			return
		}
		w.line("%s = len(%s)", variable(a.Edges.Index), list)
		w.fields(a.Rest)
		for _, v := range columns {
			w.line("%s_list.append(%[1]s)", variable(v))
		}
	})
	if a.Rest == nil {
		w.line("r.end_line()")
	}
}
