package geometry

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Squeezed returns some points moved to the origin, and scaled down along each axis on which they exceed a box.
// Their coordinates are rounded, which may break a rule.
func Squeezed(points []Point, size Size) []Point {
	corner, own := Extent(points)
	squeeze := func(x, from, to int64) int64 {
		if from <= to {
			return x
		}
		return (fraction(x, 2*to, from) + 1) / 2
	}
	return lists.Map(points, func(p Point) Point {
		p = p.Sub(corner)
		return Point{squeeze(p.X, own.Width, size.Width), squeeze(p.Y, own.Height, size.Height)}
	})
}

// Sheared returns the copies of some points that are smaller for having one coordinate added to the other or taken
// from it. A shear keeps every area, and so every rule.
func Sheared(points []Point) (copies [][]Point) {
	_, own := Extent(points)
	for _, by := range []Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		sheared := lists.Map(points, func(p Point) Point { return Point{p.X + by.X*p.Y, p.Y + by.Y*p.X} })
		_, size := Extent(sheared)
		if size.Width < own.Width || size.Height < own.Height {
			copies = append(copies, sheared)
		}
	}
	return copies
}

// Untangled returns the vertices of a polygon in an order in which its edges do not meet, and that has the direction
// of the rules. It returns them as they are if they are in such an order, or if none can help.
func (r Rules) Untangled(poller *interrupt.Poller, polygon []Point) []Point {
	simple := Rules{Polygon: true, Distinct: true, Collinear: true}
	fault := simple.Check(poller, polygon)
	if fault != nil && (fault.Kind == TooFew || fault.Kind == Repeated || areOnOneLine(polygon)) {
		return polygon
	}
	polygon = slices.Clone(polygon)
	if fault != nil {
		polygon = starOrder(poller, polygon)
	}
	orient(polygon, r.Direction)
	return polygon
}
