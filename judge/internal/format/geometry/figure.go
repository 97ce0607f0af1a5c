package geometry

import (
	"math"
	"sort"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Shape is a look that a polygon or a set of points can have. The zero value leaves it to chance.
type Shape string

// These are the shapes, as a pin spells them.
const (
	ShapeRandom   Shape = "random"
	ShapeConvex   Shape = "convex" // every point is a corner of the convex hull
	ShapeCircle   Shape = "circle" // near the ellipse that fills the box
	ShapeThin     Shape = "thin"
	ShapeStar     Shape = "star"
	ShapeMonotone Shape = "monotone"
	ShapeSpiral   Shape = "spiral"
	ShapeComb     Shape = "comb"
	ShapeLine     Shape = "line"
	ShapeGrid     Shape = "grid"
	ShapeCluster  Shape = "cluster"
)

// Shapes lists the shapes that the rules allow. Seeds depend on their order.
func (r Rules) Shapes() []Shape {
	switch {
	case r.Convex:
		return []Shape{ShapeRandom, ShapeConvex, ShapeCircle, ShapeThin}
	case r.Polygon:
		return []Shape{ShapeRandom, ShapeConvex, ShapeCircle, ShapeThin, ShapeStar, ShapeMonotone, ShapeSpiral, ShapeComb}
	}
	return []Shape{ShapeRandom, ShapeConvex, ShapeCircle, ShapeLine, ShapeGrid, ShapeCluster}
}

// UpperBound returns a number of points that no list in a box can exceed. It is math.MaxInt64 if there is none.
func (r Rules) UpperBound(size Size) int64 {
	twoInEachRow := 2 * (size.shortSide() + 1)
	switch {
	case !r.Distinct:
		return math.MaxInt64
	case r.IsQuadratic():
		return min(twoInEachRow, size.pointCount(), MaxNonCollinear)
	case r.Polygon && size.shortSide() == 0:
		return 0
	case r.Convex && r.Collinear:
		return 2 * (size.Width + size.Height)
	case r.Convex:
		// A box of area A holds about 3.52 times the cube root of A, and 4 times at the very most.
		area := saturatedProduct(size.Width, size.Height)
		if area > math.MaxInt64/128 {
			return twoInEachRow
		}
		tooMany := sort.Search(1<<21, func(n int) bool { return cube(int64(n)) > 64*area })
		return min(twoInEachRow, int64(tooMany-1))
	}
	return size.pointCount()
}

func cube(n int64) int64 { return saturatedProduct(n*n, n) }

// Figure is what a Maker is asked for.
type Figure struct {
	Rules
	Shape Shape
}

// Capacity returns n if a Maker can put that many points of the figure into a box, and otherwise the most that it can.
func (f Figure) Capacity(poller *interrupt.Poller, size Size, n int) int {
	n = int(min(int64(n), f.UpperBound(size)))
	switch {
	case f.isStrictlyConvex():
		return convexCapacity(poller, size, n)
	case f.IsQuadratic():
		return nonCollinearCapacity(size, n)
	case f.Polygon && !f.Collinear:
		return cornerCapacity(poller, size, n)
	case f.Shape == ShapeLine && f.Distinct:
		return int(min(int64(n), max(size.Width, size.Height)+1))
	}
	return n
}

// Fits reports whether a Maker can put n points of the figure into a box.
func (f Figure) Fits(poller *interrupt.Poller, size Size, n int) bool {
	return int64(n) <= f.UpperBound(size) && f.Capacity(poller, size, n) == n
}

// isStrictlyConvex reports whether every point must be a corner of the convex hull.
func (f Figure) isStrictlyConvex() bool {
	return f.Convex && !f.Collinear || f.Shape == ShapeConvex || f.Shape == ShapeCircle && f.Polygon
}
