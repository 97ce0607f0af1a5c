package format

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// Graph is the rules that the edges of a Repeat or an Adjacency must follow.
type Graph struct {
	graph.Kind
	Name     string
	Tree     bool // it was declared as a tree
	Vertices *Expr
	First    int64 // the number of the first vertex
	From, To *Var
	Shape    *Shape

	Source, Target *Expr               // the vertices that Reach speaks of, or nil
	Root           *Expr               // nil if there is no root, or with AnyRoot
	AnyRoot        bool                // the root, which is the source too, is whichever vertex no edge leads to
	Degree         [graph.Degrees]*Var // each is nil unless that degree has bounds
}

// Basic reports whether the graph has only the rules of format version 1, whose seeds must keep their inputs.
func (g *Graph) Basic() bool {
	return !g.Bipartite && g.Reach == graph.NoReach && g.Required == "" && g.Root == nil && g.Degree == [graph.Degrees]*Var{}
}

// GraphRules evaluates the rules of a graph, whose number of vertices must not be negative. With AnyRoot the caller
// fills in the root. If the rules have no value, or name a vertex that the graph lacks, problem says so.
func (env *Env) GraphRules(g *Graph) (r graph.Rules, problem string) {
	n := env.Eval(g.Vertices)
	vertex := func(e *Expr) int64 {
		if e == nil {
			return graph.None
		}
		x := env.Eval(e)
		v := x.Plus(-g.First)
		if v.Sign() < 0 || !v.Less(n) || !v.IsInt64() {
			problem = fmt.Sprintf("%s has no vertex %s", g.Name, ShortNumber(x.String()))
		}
		return v.Saturated()
	}
	r = graph.Rules{Kind: g.Kind, Vertices: n.Saturated(), First: g.First}
	r.Source = vertex(g.Source)
	r.Target = vertex(g.Target)
	r.Root = vertex(g.Root)
	for d, v := range g.Degree {
		r.Degree[d] = graph.AnyDegree()
		if v != nil {
			r.Degree[d].Lo = bigint.Max(env.Eval(v.Min), bigint.Int{}).Saturated()
			r.Degree[d].Hi = env.Eval(v.Max).Clamp(bigint.Of(-1), bigint.Of(graph.AnyDegree().Hi-1)).Int64()
		}
	}
	fault := env.TakeFault()
	if fault != "" {
		problem = fmt.Sprintf("the rules of %s have no value: %s", g.Name, fault)
	}
	return r, problem
}

// EdgeBounds says how many edges the Basic rules allow. With no upper bound, ceiling is nil.
func (g *Graph) EdgeBounds() (floor, ceiling *Expr) {
	n := g.Vertices
	floor = Integer(0)
	if g.Connected {
		floor = g.treeEdges()
	}
	switch {
	case g.IsForest():
		return floor, g.treeEdges()
	case g.Parallel:
		return floor, nil
	}
	ceiling = Binary(OpMul, n, g.treeEdges())
	if !g.TwoWay() {
		ceiling = Binary(OpDiv, ceiling, Integer(2))
	}
	if g.Loops {
		ceiling = Binary(OpAdd, ceiling, n)
	}
	return floor, ceiling
}

func (g *Graph) treeEdges() *Expr { return Binary(OpMax, Offset(g.Vertices, -1), Integer(0)) }

// EdgeLimits lists the bounds on the number of edges that follow from all the rules. They are kept
// apart, because some may depend on values that are read after that number.
func (g *Graph) EdgeLimits() (floors, ceilings []*Expr) {
	n := g.Vertices
	floor, ceiling := g.EdgeBounds()
	floors = []*Expr{floor}
	if g.Bipartite && !g.Parallel && !g.IsForest() {
		ceiling = Binary(OpMul, halfOf(n), halfOf(Offset(n, 1)))
		if g.TwoWay() {
			ceiling = Binary(OpMul, ceiling, Integer(2))
		}
	}
	if ceiling != nil {
		ceilings = []*Expr{ceiling}
	}
	switch g.Reach {
	case graph.Route:
		distance := Binary(OpMax, Binary(OpSub, g.Source, g.Target), Binary(OpSub, g.Target, g.Source))
		floors = append(floors, Binary(OpMin, distance, Integer(1)))
	case graph.Strong:
		ring := n
		if g.Bipartite {
			ring = Binary(OpMul, halfOf(Offset(n, 1)), Integer(2))
		}
		floors = append(floors, Binary(OpMul, ring, Binary(OpMin, g.treeEdges(), Integer(1))))
	}
	switch {
	case g.Required == graph.Complete:
		floors = append(floors, ceiling)
	case g.Required == graph.Cycle:
		floors = append(floors, n)
		ceilings = append(ceilings, n)
	case g.Required != "" || g.Tree:
		ceilings = append(ceilings, g.treeEdges())
	}
	for d, v := range g.Degree {
		if v != nil {
			floor, ceiling := g.degreeLimits(graph.Degree(d), v)
			floors = append(floors, floor)
			ceilings = append(ceilings, ceiling)
		}
	}
	return slices.Clip(floors), slices.Clip(ceilings)
}

// degreeLimits returns the bounds on the number of edges that follow from those of a degree.
func (g *Graph) degreeLimits(d graph.Degree, v *Var) (floor, ceiling *Expr) {
	n := g.Vertices
	floor, ceiling = Binary(OpMul, n, v.Min), Binary(OpMul, n, v.Max)
	switch {
	case d == graph.Total && g.Bipartite:
		return Binary(OpMul, halfOf(Offset(n, 1)), v.Min), Binary(OpMul, halfOf(n), v.Max)
	case d == graph.Total:
		return halfOf(Offset(floor, 1)), halfOf(ceiling)
	case g.TwoWay():
		return floor, ceiling
	case g.Parallel:
		return floor, Binary(OpMul, g.treeEdges(), v.Max)
	case g.Bipartite: // The most edges are those between k vertices and all the others.
		k := Binary(OpMin, v.Max, halfOf(n))
		return floor, Binary(OpMul, k, Binary(OpSub, n, k))
	}
	// Without directed cycles, the k vertices at one end of the order have room for only 0 to k-1 edges.
	k := Binary(OpMin, v.Max, g.treeEdges())
	return floor, Binary(OpSub, Binary(OpMul, n, k), halfOf(Binary(OpMul, k, Offset(k, 1))))
}

func halfOf(e *Expr) *Expr { return Binary(OpDiv, e, Integer(2)) }
