package shrink

import (
	"math/rand/v2"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/geometry"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// simplifyPoints changes all the points of a polygon or a set together, since moving one alone soon breaks a rule.
func (s *shrinker) simplifyPoints() {
	s.sample(func() int { return len(s.pointLists()) }, func(i int) {
		s.keepTrying(func(yield func([]byte) bool) {
			l := elementOrZero(s.pointLists(), i)
			if l.Node == nil {
				return
			}
			for _, points := range s.simplerPoints(l) {
				if !yield(s.withPoints(l, points)) {
					return
				}
			}
		})
	})
}

// pointLists returns the polygons and the sets of points that are not empty.
func (s *shrinker) pointLists() []edit.List {
	return lists.Filter(s.Lists, func(l edit.List) bool {
		return l.Repeat != nil && l.Repeat.Points != nil && len(l.Children) > 0
	})
}

// simplerPoints returns what could replace the points of a list, the boldest change first.
func (s *shrinker) simplerPoints(l edit.List) [][]geometry.Point {
	points := make([]geometry.Point, len(l.Children))
	for i, row := range l.Children {
		x, y := row.Coordinates()
		points[i] = geometry.Point{X: x.Value.Int64(), Y: y.Value.Int64()}
	}
	corner, size := geometry.Extent(points)
	geometry.Translate(points, geometry.Point{}.Sub(corner))
	candidates := s.tightFigures(l.Repeat.Points.Rules, len(points))
	for side := int64(1); side < max(size.Width, size.Height); side += side/2 + 1 {
		candidates = append(candidates, geometry.Squeezed(points, geometry.Size{Width: side, Height: side}))
	}
	narrower := geometry.Size{Width: size.Width / 2, Height: size.Height}
	lower := geometry.Size{Width: size.Width, Height: size.Height / 2}
	candidates = append(candidates, geometry.Squeezed(points, narrower), geometry.Squeezed(points, lower))
	candidates = append(candidates, geometry.Sheared(points)...)
	return append(candidates, points)
}

// tightFigures returns a few new figures in the least square that holds n points, for a failure that needs only
// their number.
func (s *shrinker) tightFigures(rules geometry.Rules, n int) (figures [][]geometry.Point) {
	const tries = 3
	figure := geometry.Figure{Rules: rules}
	var size geometry.Size
	for !figure.Fits(s.poller, size, n) {
		side := size.Width + size.Width/8 + 1
		size = geometry.Size{Width: side, Height: side}
	}
	maker := geometry.Maker{Poller: s.poller, Random: rand.NewPCG(0, 0).Uint64}
	for range tries {
		figures = append(figures, maker.Make(figure, size, n))
	}
	return figures
}

// withPoints returns the input with other points in a list, moved so that their box starts at the simplest values.
func (s *shrinker) withPoints(l edit.List, points []geometry.Point) []byte {
	rules := l.Repeat.Points
	points = slices.Clone(points)
	corner, size := geometry.Extent(points)
	start := geometry.Point{
		X: min(simplestValue(rules.X).Int64(), rules.X.Span.Hi.Int64()-size.Width),
		Y: min(simplestValue(rules.Y).Int64(), rules.Y.Span.Hi.Int64()-size.Height),
	}
	geometry.Translate(points, start.Sub(corner))
	for i, row := range l.Children {
		x, y := row.Coordinates()
		s.Set(x, bigint.Of(points[i].X))
		s.Set(y, bigint.Of(points[i].Y))
	}
	return s.write()
}
