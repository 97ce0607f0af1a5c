package python

import "github.com/gavel-judge/gavel/judge/internal/format"

// checkGraph enforces the rules of a graph on the list of edges of that name.
func (w *writer) checkGraph(g *format.Graph, edges string) {
	w.include("graph.py")
	w.line("check_graph(%s, size(%s), directed=%s, connected=%s, acyclic=%s, ordered=%s, loops=%s, parallel=%s)",
		edges, expression(g.Vertices), boolean(g.Directed), boolean(g.Connected), boolean(g.Acyclic),
		boolean(g.Ordered), boolean(g.Loops), boolean(g.Parallel))
}

func (w *writer) adjacency(*format.Adjacency) { panic("TODO") }
