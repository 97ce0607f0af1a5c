package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/geometry"
)

// pointList is the points of a Repeat so far.
type pointList []geometry.Point

// point keeps the point just read, if checkPoints needs it.
func (r *repeatReader) point(line int) error {
	rules := r.repeat.Points
	if rules.IsQuadratic() && r.limit > geometry.MaxNonCollinear {
		const message = "there are %d points, but that no three are on a line can be checked for at most %d"
		return r.errorOnLine(line, message, r.limit, geometry.MaxNonCollinear)
	}
	if rules.Distinct {
		r.keepPlaces(rules.X, rules.Y)
		r.points = append(r.points, geometry.Point{X: r.Values[rules.X.Slot].Int64(), Y: r.Values[rules.Y.Slot].Int64()})
	}
	return nil
}

// checkPoints enforces the rules that need all the points. A point starts its line, so a message is at column 1.
func (r *repeatReader) checkPoints() error {
	fault := r.repeat.Points.Check(r.Poller, r.points)
	if fault == nil {
		return nil
	}
	return r.errorOnLine(r.lineOfPoint(fault.At), "%s", r.describePointFault(fault))
}

func (r *repeatReader) lineOfPoint(i int) int {
	if r.loose && i < len(r.points) {
		return r.keptPlace(i, false).Line
	}
	return r.firstLine + i
}

func (r *repeatReader) describePointFault(fault *geometry.Fault) string {
	rules := r.repeat.Points
	if fault.Kind == geometry.TooFew {
		return fmt.Sprintf("a polygon needs at least 3 vertices, but this one has %d", len(r.points))
	}
	lineOf := func(i int) int { return r.lineOfPoint((i + len(r.points)) % len(r.points)) }
	p := r.points[fault.At]
	point := fmt.Sprintf("(%s, %s)", rules.X.Show(bigint.Of(p.X)), rules.Y.Show(bigint.Of(p.Y)))
	otherEdge := fmt.Sprintf("the edge from line %d to line %d", lineOf(fault.Other), lineOf(fault.Other+1))
	neighbours := fmt.Sprintf("lines %d and %d", lineOf(fault.At-1), lineOf(fault.At+1))
	switch fault.Kind {
	case geometry.Repeated:
		noun := "points"
		if rules.Polygon {
			noun = "vertices"
		}
		return fmt.Sprintf("the %s must be distinct, but %s is also on line %d", noun, point, lineOf(fault.Other))
	case geometry.OnOneLine:
		const message = "no three points may be collinear, but %s is with those of lines %d and %d"
		return fmt.Sprintf(message, point, lineOf(fault.Other), lineOf(fault.Third))
	case geometry.Straight:
		const message = "no three consecutive vertices may be collinear, but %s is with those of %s"
		return fmt.Sprintf(message, point, neighbours)
	case geometry.DoublesBack:
		return fmt.Sprintf("the polygon must be simple, but the edges from %s to %s overlap", point, neighbours)
	case geometry.Touches:
		return fmt.Sprintf("the polygon must be simple, but %s lies on %s", point, otherEdge)
	case geometry.Crosses:
		return fmt.Sprintf("the polygon must be simple, but the edge from %s to line %d crosses %s", point, lineOf(fault.At+1), otherEdge)
	case geometry.Reflex:
		return fmt.Sprintf("the polygon must be convex, but its inner angle at %s is more than 180 degrees", point)
	}
	return fmt.Sprintf("the vertices must be in %s order, but are in %s order", rules.Direction, -rules.Direction)
}
