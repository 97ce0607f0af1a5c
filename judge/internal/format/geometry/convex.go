package geometry

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// strictlyConvex makes a convex polygon without a straight angle, as n of the corners of a larger one.
// Only where the box is too small for a random polygon is that made of the shortest edges.
func (m Maker) strictlyConvex(shape Shape, size Size, n int) []Point {
	for _, drawn := range []int{n, n + n/8 + 1, 2 * n} {
		// Many random edges always have some that point the same way, and in a tight box most do.
		if n > maxIncremental && (drawn == n && shape != ShapeCircle || !isRoomy(size, n, 2)) {
			continue
		}
		var points []Point
		if shape == ShapeCircle {
			points = m.onEllipse(size, drawn)
		} else {
			points = walk(m.Poller, m.closedEdges(size, drawn))
		}
		corners := hull(m.Poller, points)
		if len(corners) >= n {
			return subset(m, corners, n)
		}
	}
	edges := shortestEdges(m.Poller, size, n+m.index(n/4+2))
	polygon := subset(m, walk(m.Poller, edges), n)
	stretch(polygon, size)
	return polygon
}

// closedEdges draws up to n vectors that are the edges of a convex polygon as large as a box, by Valtr's method.
func (m Maker) closedEdges(size Size, n int) []Point {
	xs := m.thereAndBack(size.Width, n)
	ys := m.thereAndBack(size.Height, n)
	shuffle(m, ys)
	edges := make([]Point, n)
	for i := range edges {
		edges[i] = Point{xs[i], ys[i]}
	}
	return slices.DeleteFunc(edges, func(e Point) bool { return e == Point{} })
}

// thereAndBack draws n steps, of which the positive ones add up to a length, and the negative ones to its opposite.
func (m Maker) thereAndBack(length int64, n int) []int64 {
	stops := make([]int64, n-2)
	for i := range stops {
		stops[i] = m.below(length + 1)
	}
	sortBy(m.Poller, stops, cmp.Compare)
	steps := make([]int64, 0, n)
	var there, back int64
	for _, stop := range stops {
		if m.oneIn(2) {
			steps = append(steps, stop-there)
			there = stop
		} else {
			steps = append(steps, back-stop)
			back = stop
		}
	}
	return append(steps, length-there, back-length)
}

// walk returns the convex polygon that has some edges, which add up to zero. Its box starts at the origin.
func walk(poller *interrupt.Poller, edges []Point) []Point {
	sortBy(poller, edges, func(u, v Point) int { return cmp.Or(compareAngles(u, v), u.compare(v)) })
	polygon := make([]Point, len(edges))
	for i := 1; i < len(edges); i++ {
		polygon[i] = polygon[i-1].Add(edges[i-1])
	}
	corner, _ := Extent(polygon)
	Translate(polygon, corner.times(-1))
	return polygon
}

// hull returns the corners of the convex hull of some points, which it sorts.
func hull(poller *interrupt.Poller, points []Point) []Point {
	sortBy(poller, points, Point.compare)
	var corners []Point
	for range 2 {
		start := len(corners)
		for _, p := range points {
			poller.Step()
			for len(corners) >= start+2 && turn(corners[len(corners)-2], corners[len(corners)-1], p) <= 0 {
				corners = corners[:len(corners)-1]
			}
			corners = append(corners, p)
		}
		corners = corners[:len(corners)-1]
		slices.Reverse(points)
	}
	return corners
}

// onEllipse returns n points that are spread round the ellipse that fills a box, rounded toward its centre.
func (m Maker) onEllipse(size Size, n int) []Point {
	// A quarter of the unit circle is ((1-t²)/(1+t²), 2t/(1+t²)) for t from 0 to 1, and unit stands for 1.
	const unit = 1 << 30
	radius := Point{size.Width / 2, size.Height / 2}
	gap := 4 * unit / int64(n)
	offset := m.below(gap)
	points := make([]Point, n)
	for i := range points {
		m.Poller.Step()
		around := fraction(4*unit, int64(i), int64(n)) + offset
		t := around % unit
		x, y := unit*unit-t*t, 2*unit*t
		for range around / unit {
			x, y = -y, x
		}
		whole := unit*unit + t*t
		points[i] = radius.Add(Point{signedFraction(radius.X, x, whole), signedFraction(radius.Y, y, whole)})
	}
	return points
}

// signedFraction is fraction for a part that may be negative. It rounds toward zero.
func signedFraction(x, part, whole int64) int64 {
	if part < 0 {
		return -fraction(x, -part, whole)
	}
	return fraction(x, part, whole)
}

// weaklyConvex makes a convex polygon that may have straight angles. It enlarges one with fewer corners, so that
// its edges pass through enough points. Failing that, it takes the box itself.
func (m Maker) weaklyConvex(size Size, n int) []Point {
	for count := min(3+m.index(n), n); count >= 3; count /= 2 {
		factor := int64((n + count - 1) / count)
		reduced := Size{size.Width / factor, size.Height / factor}
		if convexCapacity(m.Poller, reduced, count) < count {
			continue
		}
		corners := m.strictlyConvex(ShapeRandom, reduced, count)
		for i, p := range corners {
			corners[i] = p.times(factor)
		}
		return m.subdivide(corners, n)
	}
	box := []Point{{0, 0}, {size.Width, 0}, {size.Width, size.Height}, {0, size.Height}}
	return m.subdivide(box[:min(n, 4)], n)
}

// subdivide adds vertices inside the edges of a polygon until it has n. The edges must pass through enough points.
func (m Maker) subdivide(corners []Point, n int) []Point {
	var available int64
	for i, p := range corners {
		_, next := neighbours(corners, i)
		available += latticeLength(next.Sub(p)) - 1
	}
	chosen := m.sample(n-len(corners), available)
	polygon := make([]Point, 0, n)
	var passed int64 // the points inside the earlier edges
	for i, p := range corners {
		m.Poller.Step()
		_, next := neighbours(corners, i)
		side := next.Sub(p)
		length := latticeLength(side)
		step := Point{side.X / length, side.Y / length}
		polygon = append(polygon, p)
		for len(chosen) > 0 && chosen[0] < passed+length-1 {
			polygon = append(polygon, p.Add(step.times(chosen[0]-passed+1)))
			chosen = chosen[1:]
		}
		passed += length - 1
	}
	return polygon
}
