package graph

import (
	"math/big"
	"slices"
)

// Shape is the name of a family of graphs, which a pin asks for or a format requires.
type Shape string

// These are the shapes.
const (
	Path        Shape = "path"
	OrderedPath Shape = "ordered-path" // edge i leads from vertex i to vertex i+1
	Star        Shape = "star"
	Caterpillar Shape = "caterpillar"
	Binary      Shape = "binary"
	Broom       Shape = "broom"  // a path of half the vertices, with the others at its end
	Spider      Shape = "spider" // equal paths from one vertex, about as many as each is long
	Deep        Shape = "deep"   // a long path with short branches
	Random      Shape = "random"

	Cycle        Shape = "cycle"
	Complete     Shape = "complete"
	Grid         Shape = "grid"
	Bipartite    Shape = "bipartite"
	DenseCore    Shape = "dense-core" // the edges that connecting does not need join as few vertices as they can
	Disconnected Shape = "disconnected"
)

// TreeShapes lists the shapes that only trees have.
func TreeShapes() []Shape {
	return []Shape{Path, Star, Caterpillar, Binary, Broom, Spider, Deep, OrderedPath}
}

// IsTree reports whether the shape is among TreeShapes.
func (s Shape) IsTree() bool { return slices.Contains(TreeShapes(), s) }

// Shapes lists the shapes that a pin can give to a tree or a graph of this kind.
func (k Kind) Shapes(tree bool) []Shape {
	switch k.Required {
	case Path:
		return []Shape{Path, OrderedPath, Random}
	case Caterpillar:
		return []Shape{Caterpillar, Path, Star, Broom, OrderedPath, Random}
	case Binary:
		return []Shape{Binary, Path, Caterpillar, Deep, OrderedPath, Random}
	case OrderedPath:
		return []Shape{OrderedPath, Path, Random}
	case Star, Cycle, Complete:
		return []Shape{k.Required, Random}
	}
	shapes := append(TreeShapes(), Random)
	if tree {
		return shapes
	}
	if !k.Acyclic && (k.TwoWay() || !k.Directed) {
		shapes = append(shapes, Cycle)
	}
	if !k.IsForest() {
		shapes = append(shapes, Complete, Grid, Bipartite, DenseCore)
	}
	if !k.Connected {
		shapes = append(shapes, Disconnected)
	}
	return shapes
}

// EdgesOf returns how many edges a shape has on n vertices. If the shape leaves that open, fixed is false.
func (k Kind) EdgesOf(s Shape, n int64) (edges int64, fixed bool) {
	n = min(n, 1<<31) // No input holds the edges of so many, and the products below then fit.
	switch {
	case s.IsTree():
		return max(n-1, 0), true
	case s == Cycle:
		return n, true
	case s == Grid:
		width := Side(n)
		rows := (n + width - 1) / width
		return max(2*n-rows-width, 0), true
	case s != Complete:
		return 0, false
	}
	edges = n * (n - 1) / 2
	if k.Bipartite {
		edges = n / 2 * (n - n/2)
	}
	if k.TwoWay() {
		edges *= 2
	}
	return edges, true
}

// Side returns the side of the largest square that n vertices fill, and at least 1.
func Side(n int64) int64 { return new(big.Int).Sqrt(big.NewInt(max(n, 1))).Int64() }
