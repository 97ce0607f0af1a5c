package geometry

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// maxIncremental is the most points that are placed one by one, each tested against all the others. That is slow,
// but can give every valid figure, which is what small tests are for.
const maxIncremental = 32

// Maker draws figures. Saved cases depend on the order in which it asks for random numbers.
type Maker struct {
	Poller *interrupt.Poller
	Random func() uint64
}

// Make returns n points of a figure in a box, which they must fit. A polygon needs at least three.
func (m Maker) Make(f Figure, size Size, n int) []Point {
	if n == 0 {
		return nil
	}
	if f.Shape == "" {
		f.Shape = m.anyShape(f.Rules, size, n)
	}
	var points []Point
	if f.Polygon {
		points = m.polygon(f, size, n)
	} else {
		points = m.pointSet(f, size, n)
	}
	m.mirror(points, size)
	switch {
	case f.Polygon:
		start := m.index(n)
		points = slices.Concat(points[start:], points[:start])
		orient(points, cmp.Or(f.Direction, Direction(2*m.index(2)-1)))
	case m.oneIn(8):
		sortBy(m.Poller, points, Point.compare)
	default:
		shuffle(m, points)
	}
	return points
}

// anyShape chooses a shape that fits. It is the random one more often than any other.
func (m Maker) anyShape(r Rules, size Size, n int) Shape {
	shapes := r.Shapes()
	f := Figure{r, shapes[m.index(len(shapes))]}
	if m.oneIn(3) || !f.Fits(m.Poller, size, n) {
		return ShapeRandom
	}
	return f.Shape
}

func (m Maker) polygon(f Figure, size Size, n int) []Point {
	switch {
	case f.Shape == ShapeThin:
		return m.thinPolygon(f.Rules, size, n)
	case f.isStrictlyConvex():
		return m.strictlyConvex(f.Shape, size, n)
	case f.Convex:
		return m.weaklyConvex(size, n)
	}
	return m.simplePolygon(f, size, n)
}

// thinPolygon makes a polygon in a low box, and mostly tilts it by 45 degrees.
func (m Maker) thinPolygon(r Rules, size Size, n int) []Point {
	f := Figure{r, ShapeRandom}
	tilted := !m.oneIn(4)
	for height := 1 + m.below(3); height < size.Height; height *= 2 {
		slanting := Size{min(size.Width, size.Height-height), height}
		if tilted && slanting.Width > height && f.Fits(m.Poller, slanting, n) {
			points := m.polygon(f, slanting, n)
			for i := range points {
				points[i].Y += points[i].X
			}
			return points
		}
		level := Size{size.Width, height}
		if (!tilted || slanting.Width <= height) && f.Fits(m.Poller, level, n) {
			return m.polygon(f, level, n)
		}
	}
	return m.polygon(f, size, n)
}

// orient makes a simple polygon go in a direction, and keeps its first vertex.
func orient(polygon []Point, want Direction) {
	if directionOf(polygon) == -want {
		slices.Reverse(polygon[1:])
	}
}

// mirror reflects some points in neither, one or both of the axes of their box.
func (m Maker) mirror(points []Point, size Size) {
	flipX, flipY := m.oneIn(2), m.oneIn(2)
	for i, p := range points {
		if flipX {
			points[i].X = size.Width - p.X
		}
		if flipY {
			points[i].Y = size.Height - p.Y
		}
	}
}

// stretch moves a polygon to the origin, and multiplies its coordinates by as much as a box allows.
func stretch(polygon []Point, size Size) {
	corner, own := Extent(polygon)
	for i, p := range polygon {
		p = p.Sub(corner)
		polygon[i] = Point{size.Width / own.Width * p.X, size.Height / own.Height * p.Y}
	}
}

// below returns a number in [0, n).
func (m Maker) below(n int64) int64 {
	m.Poller.Step()
	high, _ := bits.Mul64(m.Random(), uint64(n))
	return int64(high)
}

// index returns a place in a list of n elements.
func (m Maker) index(n int) int { return int(m.below(int64(n))) }

func (m Maker) oneIn(n int64) bool { return m.below(n) == 0 }

func (m Maker) pointIn(size Size) Point {
	return Point{m.below(size.Width + 1), m.below(size.Height + 1)}
}

// sample returns k different numbers in [0, n), in ascending order, by Floyd's method.
func (m Maker) sample(k int, n int64) []int64 {
	numbers := make([]int64, 0, k)
	taken := make(map[int64]bool, k)
	for top := n - int64(k); top < n; top++ {
		x := m.below(top + 1)
		if taken[x] {
			x = top
		}
		taken[x] = true
		numbers = append(numbers, x)
	}
	sortBy(m.Poller, numbers, cmp.Compare)
	return numbers
}

// subset returns k of the elements of a list, in their order. It overwrites the list.
func subset[T any](m Maker, list []T, k int) []T {
	kept := list[:0]
	for i, element := range list {
		if m.index(len(list)-i) < k-len(kept) {
			kept = append(kept, element)
		}
	}
	return kept
}

func shuffle[T any](m Maker, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		j := m.index(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
