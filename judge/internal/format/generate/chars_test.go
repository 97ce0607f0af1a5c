package generate_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func TestCountOfCharactersIsAsGreatAsTheCellsAllow(t *testing.T) {
	const sizes = "line: [n m in 1..30, k in 0..10^6]"
	for _, tc := range []struct{ sizes, cells, pins, want string }{
		{sizes, `grid: {rows: n, cols: m, chars: ".#S", count: {S: 1, "#": k}}`, "n=4 m=5 k=max", "4 5 19\n"},
		{sizes, `grid: {rows: n, cols: m, chars: ".#S", count: {S: 1, "#": k}}`, "k=max", ""},
		{sizes, `string: {length: n, chars: ".#S", count: {S: 1, "#": k}}`, "n=9 m=1 k=max", "9 1 8\n"},
		{sizes, `string: {length: 1..n, chars: abc, count: {a: k, b: k+1}}`, "n=9 m=1 k=max", "9 1 4\n"},
		{sizes, `string: {length: n, chars: ab, count: {a: m, b: k}}`, "n=9 m=2 k=min", "9 2 7\n"},
		{"line: [k in 0..10^6, n in 1..30]", `string: {length: n, chars: ".#S", count: {S: 1, "#": k}}`, "k=max", "29 30\n"},
	} {
		f := formattest.Parse(t, formattest.Lines(tc.sizes, tc.cells))
		input := formattest.Generate(t, f, generate.Options{Seed: 1}, strings.Fields(tc.pins)...)
		if !bytes.HasPrefix(input, []byte(tc.want)) {
			t.Errorf("%s with %s: got %q", tc.cells, tc.pins, input)
		}
	}
}

func TestCountedCharactersFillEveryCellUnderARelaxedPin(t *testing.T) {
	for _, cells := range []string{
		"string: {length: 1..10^4, chars: ab, count: {b: 0..3, a: 0..900}}",
		"string: {length: n, chars: ab, count: {b: 0..1, a: 0..20}}",
		"grid: {rows: n, cols: n, chars: ab, count: {b: 0..3, a: 0..90}}",
	} {
		f := formattest.Parse(t, formattest.Lines("line: n in 1..40", cells))
		for seed := range uint64(5) {
			formattest.Generate(t, f, generate.Options{Seed: seed}, "count(a)=max")
			formattest.Generate(t, f, generate.Options{Seed: seed}, "count(a)=max", "count(b)=max")
		}
	}
}

func TestGroupCanRequireAShapeOfAGrid(t *testing.T) {
	whole := formattest.Parse(t, formattest.Lines("line: [n m in 2..9]", `grid: {name: g, rows: n, cols: m, chars: ".#S", count: {S: 1}}`))
	shapes, err := yamlnode.Parse("group.yaml", []byte("g: empty"))
	formattest.Must(t, err)
	group := syntax.WithShapes(whole, shapes)
	formattest.Must(t, shapes.Err())

	const withWall = "2 2\nS.\n.#\n"
	formattest.Must(t, formattest.Check(whole, withWall))
	fault := formattest.Check(group, withWall)
	if fault == nil || !strings.Contains(fault.Error(), `3:2: row 2, column 2 of g is "#", but the shape empty has "." there`) {
		t.Errorf("the group's verdict on a wall is %v", fault)
	}
	for seed := range uint64(8) {
		ofGroup := formattest.Generate(t, group, generate.Options{Seed: seed})
		pinned, err := generate.Input(t.Context(), whole, generate.Options{Seed: seed, Pins: whole.PinsForShapesOf(group)})
		formattest.Must(t, err)
		if bytes.Contains(ofGroup, []byte("#")) || !formattest.Valid(group, pinned) {
			t.Errorf("seed %d gives %q, and with the group's pins %q", seed, ofGroup, pinned)
		}
	}
}

func TestCellIsNotFixedByACounterThatChangesAfterTheGrid(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("state: {c: 1}",
		`grid: {name: g, rows: 1, cols: 2, chars: ".#", count: {"#": 1}}`, "{line: x in 1..9, then: c += 1}", `assert: g[1][c] == "#"`))
	formattest.Generate(t, f, generate.Options{})
}
