package format

import "github.com/gavel-judge/gavel/judge/internal/format/graph"

// Graph is the shape that the edges of a Repeat must have.
type Graph struct {
	Vertices  *Expr
	First     int64 // the number of the first vertex
	From, To  *Var
	Directed  bool
	Connected bool // with directions ignored
	Acyclic   bool
	Ordered   bool // From < To on every line
	Loops     bool
	Parallel  bool
}

// EdgeBounds says how many edges the graph can have. With no upper bound, ceiling is nil.
func (g *Graph) EdgeBounds() (floor, ceiling *Expr) {
	n := g.Vertices
	treeEdges := Binary(OpMax, Offset(n, -1), Integer(0))
	floor = Integer(0)
	if g.Connected {
		floor = treeEdges
	}
	switch {
	case g.IsForest():
		return floor, treeEdges
	case g.Parallel:
		return floor, nil
	}
	ceiling = Binary(OpMul, n, treeEdges)
	if !g.TwoWay() {
		ceiling = Binary(OpDiv, ceiling, Integer(2))
	}
	if g.Loops {
		ceiling = Binary(OpAdd, ceiling, n)
	}
	return floor, ceiling
}

// IsForest reports whether the graph is undirected and has no cycle.
func (g *Graph) IsForest() bool { return g.Acyclic && !g.Directed }

// EdgeKey returns a value that is the same for two edges exactly when they are parallel.
func (g *Graph) EdgeKey(e graph.Edge) graph.Edge {
	if g.Directed {
		return e
	}
	return e.Ascending()
}

// TwoWay reports whether u v and v u can both occur, as different edges.
func (g *Graph) TwoWay() bool { return g.Directed && !g.Acyclic && !g.Ordered }
