// Package geometry checks and makes polygons and sets of points whose coordinates are integers.
//
// Rules says what a list of points must be, and Rules.Check finds the Fault of one that is not. A Figure is some
// Rules with a Shape, and a Maker draws its points. All arithmetic is exact, so the same random numbers give the
// same points everywhere.
package geometry

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// MaxCoordinate bounds the absolute value of a coordinate. It lets a perimeter fit an int64.
const MaxCoordinate = 1_000_000_000_000_000_000

// Point is a point or a vector.
type Point struct{ X, Y int64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the vector from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

func (p Point) times(k int64) Point { return Point{p.X * k, p.Y * k} }

func (p Point) abs() Point { return Point{max(p.X, -p.X), max(p.Y, -p.Y)} }

// compare orders points by x and then by y. Along any line, that is the order in which they lie.
func (p Point) compare(q Point) int {
	if p.X != q.X {
		return cmp.Compare(p.X, q.X)
	}
	return cmp.Compare(p.Y, q.Y)
}

// Size is the box of the points from (0, 0) to (Width, Height), both included.
type Size struct{ Width, Height int64 }

func (s Size) transposed() Size { return Size{s.Height, s.Width} }

func (s Size) shortSide() int64 { return min(s.Width, s.Height) }

// pointCount returns the number of points in the box, or math.MaxInt64 if there are more.
func (s Size) pointCount() int64 { return saturatedProduct(s.Width+1, s.Height+1) }

// Extent returns the lowest corner and the size of the least box around some points, of which there must be one.
func Extent(points []Point) (corner Point, size Size) {
	low, high := points[0], points[0]
	for _, p := range points {
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, Size{high.X - low.X, high.Y - low.Y}
}

// Translate moves every point by a vector.
func Translate(points []Point, by Point) {
	for i, p := range points {
		points[i] = p.Add(by)
	}
}

func transpose(points []Point) {
	for i, p := range points {
		points[i] = Point{p.Y, p.X}
	}
}

// turn returns 1 if the way from a through b to c turns left, -1 if it turns right, and 0 if the three are on a line.
func turn(a, b, c Point) int { return crossSign(b.Sub(a), c.Sub(a)) }

// crossSign returns the sign of the cross product of two vectors.
func crossSign(u, v Point) int {
	leftHigh, leftLow := wideProduct(u.X, v.Y)
	rightHigh, rightLow := wideProduct(u.Y, v.X)
	if leftHigh != rightHigh {
		return cmp.Compare(leftHigh, rightHigh)
	}
	return cmp.Compare(leftLow, rightLow)
}

// wideProduct returns a*b as a signed number of 128 bits.
func wideProduct(a, b int64) (high int64, low uint64) {
	unsignedHigh, low := bits.Mul64(uint64(a), uint64(b))
	return int64(unsignedHigh) - (a>>63)&b - (b>>63)&a, low
}

// saturatedProduct returns a*b, or math.MaxInt64 if that is less. Neither may be negative.
func saturatedProduct(a, b int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high > 0 || low > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(low)
}

// fraction returns x*part/whole, rounded down. None may be negative, and the result must fit an int64.
func fraction(x, part, whole int64) int64 {
	high, low := bits.Mul64(uint64(x), uint64(part))
	quotient, _ := bits.Div64(high, low, uint64(whole))
	return int64(quotient)
}

// latticeLength returns into how many steps the points with integer coordinates divide a vector.
func latticeLength(v Point) int64 {
	v = v.abs()
	for v.Y != 0 {
		v = Point{v.Y, v.X % v.Y}
	}
	return v.X
}

// compareAngles orders vectors counterclockwise, starting just after the one that points down. Neither may be zero.
func compareAngles(u, v Point) int {
	uSide, vSide := u.compare(Point{}), v.compare(Point{})
	if uSide != vSide {
		return vSide - uSide
	}
	return -crossSign(u, v)
}

// sortBy sorts a list. Elements that compare equal must be identical, or the result could change with the version of Go.
func sortBy[T any](poller *interrupt.Poller, list []T, compare func(a, b T) int) {
	slices.SortFunc(list, func(a, b T) int {
		poller.Step()
		return compare(a, b)
	})
}

// neighbours returns the vertices before and after vertex i of a polygon.
func neighbours(polygon []Point, i int) (before, after Point) {
	n := len(polygon)
	return polygon[(i+n-1)%n], polygon[(i+1)%n]
}

// turnAt returns the turn that a polygon makes at vertex i.
func turnAt(polygon []Point, i int) int {
	before, after := neighbours(polygon, i)
	return turn(before, polygon[i], after)
}

// crosses reports whether the segments ab and cd cross at a point that is an end of neither.
func crosses(a, b, c, d Point) bool {
	return turn(a, b, c)*turn(a, b, d) < 0 && turn(c, d, a)*turn(c, d, b) < 0
}

// isInside reports whether p is on the segment ab, and is neither of its ends.
func isInside(p, a, b Point) bool { return a.compare(p)*p.compare(b) > 0 && turn(a, b, p) == 0 }
