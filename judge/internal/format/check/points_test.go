package check_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestMessagesAboutPolygons(t *testing.T) {
	for _, tc := range []struct{ keys, input, want string }{
		{"", "2,0 0,1 1", "2:1: a polygon needs at least 3 vertices, but this one has 2"},
		{"", "0", "2:1: a polygon needs at least 3 vertices, but this one has 0"},
		{"", "3,0 0,0 1,0 2", "2:1: the polygon must be simple, but the edges from (0, 0) to lines 4 and 3 overlap"},
		{"", "4,0 0,0 1,0 2,1 1", "no error"},
		{"", "6,0 0,2 2,4 0,4 4,2 2,0 4", "6:1: the vertices must be distinct, but (2, 2) is also on line 3"},
		{"", "5,0 0,4 0,0 2,4 4,0 4", "4:1: the polygon must be simple, but (0, 2) lies on the edge from line 6 to line 2"},
		{"", "8,0 0,5 0,5 2,4 2,3 0,2 0,1 2,0 2", "7:1: the polygon must be simple, but (2, 0) lies on the edge from line 2 to line 3"},
		{"convex: true", "5,0 3,6 3,1 0,3 5,5 0", "6:1: the polygon must be simple, but the edge from (5, 0) to line 2 crosses"},
		{"convex: true", "4,0 0,0 1,0 2,1 1", "3:1: no three consecutive vertices may be collinear"},
		{"convex: true, collinear: true", "4,0 0,0 1,0 2,1 1", "no error"},
		{"direction: counterclockwise", "3,0 0,0 1,1 0", "2:1: the vertices must be in counterclockwise order, but are in clockwise order"},
		{"direction: clockwise", "3,0 0,0 1,1 0", "no error"},
	} {
		f := formattest.Parse(t, formattest.Lines("line: n in 0..9", "polygon: {vertices: n, coordinates: 0..9, "+tc.keys+"}"))
		got := formattest.FirstFault(formattest.Check(f, strings.ReplaceAll(tc.input, ",", "\n")+"\n"))
		if !strings.HasPrefix(got, tc.want) {
			t.Errorf("%s %s\n got %s\nwant %s", tc.keys, tc.input, got, tc.want)
		}
	}
}

func TestTooManyPointsForAQuadraticCheckAreRefusedAtTheFirst(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("array: {name: a, length: 2, values: 1..10^6}",
		"points: {count: sum(a), coordinates: 0..10^9, collinear: false}"))
	got := formattest.FirstFault(formattest.Check(f, "10000 1\n0 0\n"))
	if !strings.HasPrefix(got, "2:1: there are 10001 points, but that no three are on a line can be checked for at most 10000") {
		t.Errorf("got %s", got)
	}
}
