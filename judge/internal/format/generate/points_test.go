package generate_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// coordinatesOf returns the columns of an input that is a count and then points.
func coordinatesOf(input []byte) (xs, ys []int64) {
	for pair := range slices.Chunk(formattest.Integers(input)[1:], 2) {
		xs = append(xs, pair[0])
		ys = append(ys, pair[1])
	}
	return xs, ys
}

func TestTheMostPointsAreAsManyAsFit(t *testing.T) {
	for _, tc := range []struct{ first, entry, pins, want string }{
		{"n in 3..10^5", "polygon: {vertices: n, coordinates: 0..9}", "", "100\n"},
		{"n in 3..10^5", "polygon: {vertices: n, coordinates: 0..9}", "shape(polygon)=convex", "16\n"},
		{"n in 3..10^5", "polygon: {vertices: n, coordinates: 0..9, convex: true}", "", "16\n"},
		{"n in 3..10^5", "polygon: {vertices: n, coordinates: 0..9, convex: true, collinear: true}", "", "36\n"},
		{"n in 3..10^5", "polygon: {vertices: n, coordinates: 0..10^9, convex: true}", "x=0..3 y=5..8", "8\n"},
		{"n in 1..10^5", "polygon: {vertices: n+1, coordinates: 0..9, convex: true}", "", "15\n"},
		{"n in 3..10^3, w in 1..9", "polygon: {vertices: n, coordinates: 0..w, convex: true}", "", "16 9\n"},
		{"n in 3..10^3, w in 1..9", "polygon: {vertices: n, coordinates: 0..w, convex: true}", "w=3", "8 3\n"},
		{"n in 3..10^3", "polygon: {vertices: n, coordinates: 1..n, convex: true}", "", "44\n"},
		{"n in 3..13|17..99", "polygon: {vertices: n, coordinates: 0..9, convex: true}", "", "13\n"},
		{"n in 1..10^3", "points: {count: n, coordinates: 1..10, collinear: false}", "", "20\n"},
		{"n in 1..10^3", "points: {count: n, coordinates: 1..10, distinct: true}", "x=4", "10\n"},
	} {
		f := formattest.Parse(t, formattest.Lines("line: ["+tc.first+"]", tc.entry))
		for seed := range uint64(3) {
			got := formattest.Generate(t, f, generate.Options{Seed: seed}, strings.Fields("n=max "+tc.pins)...)
			if !bytes.HasPrefix(got, []byte(tc.want)) {
				t.Errorf("%s %s, seed %d: got %.20q, want %q", tc.entry, tc.pins, seed, got, tc.want)
			}
		}
	}
}

func TestTooManyPinnedPointsAreRefused(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: n in 3..999", "polygon: {vertices: n, coordinates: 0..10^9, convex: true}"))
	for pins, want := range map[string]string{"n=17 x=0..9 y=0..9": "at most 16 such points", "x=5": "at most 0 such points"} {
		_, err := generate.Input(t.Context(), f, generate.Options{Pins: formattest.Pins(t, strings.Fields(pins)...)})
		if got := formattest.FirstFault(err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", pins, got)
		}
	}
}

func TestPinsOnCoordinatesHoldInEveryShape(t *testing.T) {
	for _, entry := range []string{
		"polygon: {name: p, vertices: n, coordinates: -1000..1000}",
		"polygon: {name: p, vertices: n, coordinates: -1000..1000, convex: true}",
		"points: {name: p, count: n, coordinates: -1000..1000, collinear: false}",
		"points: {name: p, count: n, coordinates: -1000..1000, distinct: true}",
	} {
		f := formattest.Parse(t, formattest.Lines("line: n in 3..60", entry))
		for _, shape := range f.Shapes[0].Options {
			for seed := range 8 {
				o := generate.Options{Seed: uint64(seed), Scale: seed % 2 * 3}
				xs, ys := coordinatesOf(formattest.Generate(t, f, o, "x=max", "y=min", "shape(p)="+shape))
				if slices.Max(xs) != 1000 || slices.Min(ys) != -1000 {
					t.Errorf("%s, %s, seed %d: the bounds are not reached", entry, shape, seed)
				}
				xs, _ = coordinatesOf(formattest.Generate(t, f, o, "x=200..300", "n=max", "shape(p)="+shape))
				if len(xs) != 60 || slices.Min(xs) < 200 || slices.Max(xs) > 300 {
					t.Errorf("%s, %s, seed %d: x is %v", entry, shape, seed, xs)
				}
			}
		}
	}
}

func TestSmallPolygonsAreSmallAndVaried(t *testing.T) {
	const seeds = 200
	f := formattest.Parse(t, formattest.Lines("line: n in 3..10^5", "polygon: {vertices: n, coordinates: -10^9..10^9, convex: true}"))
	small := map[string]bool{}
	for seed := range uint64(seeds) {
		input := formattest.Generate(t, f, generate.Options{Seed: seed, Scale: 3})
		xs, ys := coordinatesOf(input)
		all := slices.Concat(xs, ys)
		if slices.Min(all) >= -3 && slices.Max(all) <= 3 {
			small[string(input)] = true
		}
	}
	if len(small) < seeds/2 {
		t.Errorf("only %d different small polygons", len(small))
	}
}
