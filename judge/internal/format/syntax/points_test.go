package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestFaultsOfPointsAndPolygons(t *testing.T) {
	for entry, want := range map[string]string{
		"polygon: {vertices: n}":                                            `the key "coordinates" is needed, or else both "x" and "y"`,
		"polygon: {vertices: n, x: 0..9}":                                   `the key "coordinates" is needed`,
		"polygon: {vertices: n, coordinates: 0..9, y: 0..9}":                `"y" does not apply beside "coordinates"`,
		"polygon: {vertices: 2, coordinates: 0..9}":                         "3:23: a polygon has at least 3 vertices",
		"polygon: {vertices: n, x: 0..9, y: 4}":                             "room for at most 0 such points",
		"polygon: {vertices: n-1, x: 0..9, y: 4}":                           "no room for a polygon",
		"polygon: {vertices: 30, coordinates: 0..9, convex: true}":          "room for at most 17 such points",
		"polygon: {vertices: n, coordinates: 0..9, direction: left}":        "the direction is counterclockwise, clockwise or either",
		"polygon: {vertices: n, coordinates: L|R}":                          "coordinates are one range of numbers",
		"polygon: {vertices: n, coordinates: 0..i}":                         "the same for every point",
		"polygon: {vertices: n, coordinates: 0..10^18+1}":                   "within -10^18..10^18",
		"polygon: {vertices: n, coordinates: 0..10^9, decimals: 10}":        "a decimal counts as if it had no point",
		"polygon: {vertices: n, coordinates: 0..9, names: [a]}":             "a point has two coordinates to name",
		"polygon: {vertices: n, coordinates: 0..9, names: [a, n]}":          `the name "n" is already in use`,
		"points: {count: 5, coordinates: 0..1, distinct: true}":             "room for at most 4 such points",
		"points: {count: 21, coordinates: 0..9, collinear: false}":          "room for at most 20 such points",
		"points: {count: n*n, coordinates: 0..10^9, collinear: false}":      "can be checked for at most 10000 points",
		"points: {count: 1, x: 1, y: 1, collinear: false, distinct: false}": "makes the points distinct",
	} {
		_, err := formattest.TryParse(formattest.Lines("line: n in 1..1000", entry))
		if got := formattest.FirstFault(err); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", entry, got, want)
		}
	}
}

func TestNamesOfCoordinates(t *testing.T) {
	const point = "points: {count: 1, coordinates: 0..9}"
	for _, tc := range []struct{ format, good, bad string }{
		{formattest.Lines(point, "assert: max(x) < y[1]"), "1 2\n", "2 1\n"},
		{formattest.Lines(point, point, "assert: x[1] == 5"), "1 2\n5 5\n", "5 5\n1 2\n"},
		{formattest.Lines("line: x in 1..9", point, "line: k in x..y[1]"), "2\n7 3\n3\n", "2\n1 3\n1\n"},
		{formattest.Lines(point, "repeat: {count: 1, line: [x y in 0..9]}", "assert: x[1] == 5"), "1 2\n5 5\n", "5 5\n1 2\n"},
		{formattest.Lines(point, "array: {name: x, length: 1, values: '0..y[1]'}"), "1 2\n2\n", "3 2\n3\n"},
		{formattest.Lines(point, "points: {count: 1, coordinates: 0..9, names: [y, x]}", "assert: x[1] == 5"), "1 2\n0 5\n", "5 5\n5 0\n"},
		{formattest.Lines("points: {count: 1, coordinates: 0..9, names: [a, b]}", "line: x in a[1]..b[1]"), "1 2\n2\n", "1 2\n3\n"},
		{formattest.Lines("points: {count: 1, coordinates: 0..9, with: r in 0..x}"), "2 1 2\n", "1 2 2\n"},
	} {
		f := formattest.Parse(t, tc.format)
		if formattest.Check(f, tc.good) != nil || formattest.Check(f, tc.bad) == nil {
			t.Errorf("%s\ndoes not tell %q from %q", tc.format, tc.good, tc.bad)
		}
	}
	_, err := formattest.TryParse(formattest.Lines(point, "line: x in 0..max(x)"))
	if got := formattest.FirstFault(err); !strings.Contains(got, "names: [px, py]") {
		t.Errorf("got %s", got)
	}
}
