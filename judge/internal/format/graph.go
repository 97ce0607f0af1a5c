package format

import (
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// EdgeKey is the same for two edges that are parallel.
func (g *Graph) EdgeKey(e graph.Edge) graph.Edge {
	if !g.Directed && e.From > e.To {
		return graph.Edge{From: e.To, To: e.From}
	}
	return e
}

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
	n, zero := g.Vertices, Constant(bigint.Int{})
	forest := Binary(OpMax, Offset(n, -1), zero)
	if floor = zero; g.Connected {
		floor = forest
	}
	switch {
	case g.Acyclic && !g.Directed:
		return floor, forest
	case g.Parallel:
		return floor, nil
	}
	if ceiling = Binary(OpMul, n, forest); !g.TwoWay() {
		ceiling = Binary(OpDiv, ceiling, Constant(bigint.Of(2)))
	}
	if g.Loops {
		ceiling = Binary(OpAdd, ceiling, n)
	}
	return floor, ceiling
}

// TwoWay reports whether u v and v u can both occur, as different edges.
func (g *Graph) TwoWay() bool { return g.Directed && !g.Acyclic && !g.Ordered }
