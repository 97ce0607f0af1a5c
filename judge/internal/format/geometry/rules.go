package geometry

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Direction is the way in which the vertices of a polygon go round it, with y pointing up.
type Direction int

// These are the directions. Each is the sign of the turns of a convex polygon.
const (
	Clockwise        Direction = -1
	EitherDirection  Direction = 0
	Counterclockwise Direction = 1
)

func (d Direction) String() string {
	return [...]string{"clockwise", "either", "counterclockwise"}[d-Clockwise]
}

// Rules says what a list of points must be.
type Rules struct {
	Polygon   bool // the points are the vertices of a simple polygon, in order
	Convex    bool // only with Polygon
	Direction Direction
	Distinct  bool // always set with Polygon, and unless Collinear is
	// Collinear allows three points on a line. In a polygon it is only about three consecutive vertices.
	Collinear bool
}

// MaxNonCollinear is the most points of which Check may be asked that no three are on a line. That takes quadratic time.
const MaxNonCollinear = 10_000

// IsQuadratic reports whether the rules allow no more than MaxNonCollinear points.
func (r Rules) IsQuadratic() bool { return !r.Polygon && !r.Collinear }

// FaultKind is a way to break the Rules.
type FaultKind int

// These are the kinds of fault. An edge has the index of the vertex at which it starts.
const (
	TooFew         FaultKind = iota // a polygon has fewer than three vertices
	Repeated                        // the point At equals the earlier point Other
	OnOneLine                       // the point At is on the line through the earlier points Other and Third
	DoublesBack                     // the two edges at the vertex At overlap
	Straight                        // the vertex At is on the line between its neighbours
	Touches                         // the vertex At is inside the edge Other
	Crosses                         // the edge At crosses the earlier edge Other
	Reflex                          // the inner angle at the vertex At is more than 180 degrees
	WrongDirection                  // the vertices go round the other way
)

// Fault says which points break a rule, by their indices.
type Fault struct {
	Kind             FaultKind
	At, Other, Third int
}

// Check returns a fault of some points, or nil if they follow the rules.
func (r Rules) Check(poller *interrupt.Poller, points []Point) *Fault {
	if r.Polygon && len(points) < 3 {
		return &Fault{Kind: TooFew}
	}
	if !r.Distinct {
		return nil
	}
	sorted := sortVertices(poller, points)
	fault := firstRepeat(sorted)
	switch {
	case fault != nil:
		return fault
	case r.Polygon:
		return r.checkPolygon(poller, points, sorted)
	case !r.Collinear:
		return firstOnOneLine(poller, points)
	}
	return nil
}

// vertex is a point with its index in a list.
type vertex struct {
	Point
	index int
}

// sortVertices returns the points in the order of Point.compare, and equal ones in the order of the list.
func sortVertices(poller *interrupt.Poller, points []Point) []vertex {
	sorted := make([]vertex, len(points))
	for i, p := range points {
		sorted[i] = vertex{p, i}
	}
	sortBy(poller, sorted, func(a, b vertex) int { return cmp.Or(a.compare(b.Point), a.index-b.index) })
	return sorted
}

// firstRepeat finds the earliest point that equals one before it.
func firstRepeat(sorted []vertex) (first *Fault) {
	for i := 1; i < len(sorted); i++ {
		earlier, later := sorted[i-1], sorted[i]
		if earlier.Point == later.Point && (first == nil || later.index < first.At) {
			first = &Fault{Kind: Repeated, At: later.index, Other: earlier.index}
		}
	}
	return first
}

// checkPolygon is Check for a polygon whose vertices are known to be distinct.
func (r Rules) checkPolygon(poller *interrupt.Poller, polygon []Point, sorted []vertex) *Fault {
	for i, p := range polygon {
		poller.Step()
		before, after := neighbours(polygon, i)
		switch {
		case turn(before, p, after) != 0:
		case !isInside(p, before, after):
			return &Fault{Kind: DoublesBack, At: i}
		case !r.Collinear:
			return &Fault{Kind: Straight, At: i}
		}
	}
	// A convex polygon is swept too, because a star that winds twice also turns the same way at every vertex.
	fault := findContact(poller, polygon, sorted)
	if fault != nil {
		return fault
	}
	direction := directionOf(polygon)
	for i := 0; r.Convex && i < len(polygon); i++ {
		poller.Step()
		if Direction(turnAt(polygon, i)) == -direction {
			return &Fault{Kind: Reflex, At: i}
		}
	}
	if direction == -r.Direction {
		return &Fault{Kind: WrongDirection}
	}
	return nil
}

// directionOf returns the direction of a simple polygon, which is that of its turn at the leftmost vertex.
func directionOf(polygon []Point) Direction {
	leftmost := slices.MinFunc(polygon, Point.compare)
	return Direction(turnAt(polygon, slices.Index(polygon, leftmost)))
}
