package geometry

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// simplePolygon makes a polygon that need not be convex. If the box is too tight for the shape, it takes one that
// always fits.
func (m Maker) simplePolygon(f Figure, size Size, n int) []Point {
	for _, shape := range []Shape{f.Shape, f.Shape, f.Shape, ShapeRandom} {
		polygon := m.shapedPolygon(Figure{f.Rules, shape}, size, n)
		if polygon != nil && (f.Collinear || !hasStraightAngle(polygon)) {
			return polygon
		}
	}
	switch {
	case f.Collinear:
		return m.shapedPolygon(Figure{f.Rules, ShapeStar}, size, n)
	case convexCapacity(m.Poller, size, n) == n:
		return m.strictlyConvex(ShapeRandom, size, n)
	}
	return m.zigzag(size, n)
}

// shapedPolygon makes a simple polygon, which may have straight angles whatever the rules say. It returns nil if it
// finds no room, which never happens for a star.
func (m Maker) shapedPolygon(f Figure, size Size, n int) []Point {
	switch {
	case f.Shape == ShapeStar:
		return starOrder(m.Poller, m.spanningPoints(size, n))
	case f.Shape == ShapeMonotone:
		return monotoneOrder(m.Poller, m.spanningPoints(size, n))
	case n < minCells || f.Shape == ShapeRandom && n <= maxIncremental:
		return m.grownPolygon(f.Collinear, size, n)
	}
	return m.cellPolygon(f, size, n)
}

func hasStraightAngle(polygon []Point) bool {
	for i := range polygon {
		if turnAt(polygon, i) == 0 {
			return true
		}
	}
	return false
}

// spanningPoints draws distinct points that are not all on one line.
func (m Maker) spanningPoints(size Size, n int) []Point {
	points := m.makeDistinct(m.scattered(size, n), size)
	for areOnOneLine(points) {
		p := m.pointIn(size)
		if turn(points[0], points[1], p) != 0 {
			points[2] = p
		}
	}
	return points
}

// areOnOneLine reports whether two or more distinct points are all on one line.
func areOnOneLine(points []Point) bool {
	return !slices.ContainsFunc(points, func(p Point) bool { return turn(points[0], points[1], p) != 0 })
}

// grownPolygon starts with a triangle, and adds one random point after another wherever it can be a vertex.
// It returns nil if too many points cannot.
func (m Maker) grownPolygon(collinear bool, size Size, n int) []Point {
	polygon := m.spanningPoints(size, 3)
	for tries := 0; len(polygon) < n; tries++ {
		if tries == 10*n {
			return nil
		}
		p := m.pointIn(size)
		if slices.Contains(polygon, p) {
			continue
		}
		start := m.index(len(polygon))
		for step := range len(polygon) {
			at := (start + step) % len(polygon)
			polygon = slices.Insert(polygon, at, p)
			if isSoundAt(polygon, at, collinear) {
				break
			}
			polygon = slices.Delete(polygon, at, at+1)
		}
	}
	return polygon
}

// isSoundAt reports whether a polygon with distinct vertices is valid, given that it is without vertex at.
func isSoundAt(polygon []Point, at int, collinear bool) bool {
	n := len(polygon)
	p := polygon[at]
	before, after := neighbours(polygon, at)
	for i, a := range polygon {
		b := polygon[(i+1)%n]
		if crosses(before, p, a, b) || crosses(p, after, a, b) || isInside(p, a, b) || isInside(a, before, p) || isInside(a, p, after) {
			return false
		}
	}
	return collinear || !hasStraightAngle(polygon)
}

// monotoneOrder joins some points by a lower and an upper chain from left to right. They must be distinct, and not
// all on one line.
func monotoneOrder(poller *interrupt.Poller, points []Point) []Point {
	sortBy(poller, points, Point.compare)
	first, last := points[0], points[len(points)-1]
	// The points on the line from the first to the last go with one side, and the other side must not be empty.
	side := -1
	if slices.ContainsFunc(points, func(p Point) bool { return turn(first, last, p) > 0 }) {
		side = 1
	}
	var there, back []Point
	for _, p := range points {
		poller.Step()
		if turn(first, last, p) == side {
			back = append(back, p)
		} else {
			there = append(there, p)
		}
	}
	slices.Reverse(back)
	return append(there, back...)
}

// starOrder joins some points in the order of their angles around the most central one. They must be distinct, and
// not all on one line.
func starOrder(poller *interrupt.Poller, points []Point) []Point {
	centre := mostCentral(points)
	rays := slices.DeleteFunc(points, func(p Point) bool { return p == centre })
	Translate(rays, centre.times(-1))
	sortBy(poller, rays, func(u, v Point) int { return cmp.Or(compareAngles(u, v), u.abs().compare(v.abs())) })
	// The centre is a vertex too. If half a turn or more has no point, it must go there.
	start := 0
	for i := 1; i < len(rays); i++ {
		if compareAngles(rays[i-1], rays[i]) != 0 && crossSign(rays[i-1], rays[i]) <= 0 {
			start = i
		}
	}
	polygon := slices.Concat([]Point{{}}, rays[start:], rays[:start])
	// The points at one angle are visited outward, but those at the last angle on the way back to the centre.
	lastRay := len(polygon) - 1
	for compareAngles(polygon[lastRay-1], polygon[lastRay]) == 0 {
		lastRay--
	}
	slices.Reverse(polygon[lastRay:])
	Translate(polygon, centre)
	return polygon
}

// mostCentral returns the point that is nearest to the middle of the box around them all.
func mostCentral(points []Point) Point {
	corner, size := Extent(points)
	middle := corner.Add(Point{size.Width / 2, size.Height / 2})
	distance := func(p Point) int64 {
		offset := p.Sub(middle).abs()
		return offset.X + offset.Y
	}
	return slices.MinFunc(points, func(p, q Point) int { return cmp.Or(cmp.Compare(distance(p), distance(q)), p.compare(q)) })
}
