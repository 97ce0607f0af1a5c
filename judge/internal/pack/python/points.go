package python

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/geometry"
)

// checkPoints enforces the rules of some points on the list of that name.
func (w *writer) checkPoints(rules *format.Points, points string) {
	switch {
	case rules.Polygon:
		w.include("polygon.py")
		w.line("check_polygon(%s, convex=%s, direction=%d, collinear=%s)",
			points, boolean(rules.Convex), int(rules.Direction), boolean(rules.Collinear))
	case rules.Distinct:
		w.line(`need(len(set(%s)) == len(%[1]s), "the points must be distinct")`, points)
	}
	if rules.IsQuadratic() {
		w.include("collinear.py")
		w.line("check_no_three_collinear(%s, limit=%d)", points, geometry.MaxNonCollinear)
	}
}
