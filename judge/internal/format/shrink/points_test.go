package shrink_test

import (
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

// turnsBothWays reports whether an input that is a count and a polygon is not convex.
func turnsBothWays(input []byte) bool {
	points := slices.Collect(slices.Chunk(formattest.Integers(input)[1:], 2))
	var left, right bool
	for i, a := range points {
		b, c := points[(i+1)%len(points)], points[(i+2)%len(points)]
		cross := (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
		left = left || cross > 0
		right = right || cross < 0
	}
	return left && right
}

func TestLargeFiguresShrinkToAFewSmallPoints(t *testing.T) {
	atLeast := func(n int64) func([]byte) bool {
		return func(input []byte) bool { return formattest.Integers(input)[0] >= n }
	}
	const polygon = "polygon: {name: p, vertices: n, coordinates: -10^9..10^9, direction: clockwise"
	for _, tc := range []struct {
		name, entry     string
		pins            []string
		fails           func([]byte) bool
		points, largest int64
	}{
		{"maze", polygon + "}", []string{"n=max", "shape(p)=random"}, turnsBothWays, 4, 3},
		{"spiral", polygon + ", collinear: false}", []string{"n=500", "shape(p)=spiral"}, turnsBothWays, 4, 3},
		{"convex", polygon + ", convex: true}", []string{"n=max", "x=max"}, atLeast(12), 12, 9},
		{"no three on a line", "points: {count: n, coordinates: 1..10^9, collinear: false}", []string{"n=100"}, atLeast(8), 8, 9},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := formattest.Parse(t, formattest.Lines("line: n in 3..2000", tc.entry))
			p := probe{t: t, format: f, fails: tc.fails}
			got, err := shrink.Input(t.Context(), f, failing(t, f, tc.fails, tc.pins...), p.oracle)
			formattest.Must(t, err)
			t.Logf("%d calls, %d candidates", p.calls, p.tried)
			values := formattest.Integers(got)
			if values[0] != tc.points || slices.Max(values[1:]) > tc.largest || slices.Min(values) < -tc.largest {
				t.Errorf("got %.300q", got)
			}
		})
	}
}
