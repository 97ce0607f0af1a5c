package shrink_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

func TestGridsShrinkToAFewCells(t *testing.T) {
	const maze = `chars: ".#SD", count: {S: 1, D: 1}, border: "#", reachable: {from: S, to: D, through: .}`
	for _, tc := range []struct {
		keys, pins, part string // the program fails on a grid that holds the part
		cells            int
	}{
		{maze, "n=400 m=500 shape(g)=maze", ".#.", 25},
		{maze, "n=40 m=50 shape(g)=snake", "..", 18},
		{`chars: ".#", reachable: {from: ., to: .}`, "n=40 m=50 shape(g)=spiral", ".#.", 6},
		{`chars: ".#", reachable: {from: [1, 1], to: [n, m], through: .}`, "n=40 m=50 shape(g)=maze", "#.#", 9},
		{`chars: ".#", border: ., reachable: [{from: "#", to: "#"}, {from: ., to: .}]`, "n=40 m=50 shape(g)=blocks", "##", 12},
		{`chars: ".*", isolated: "*"`, "n=40 m=50 shape(g)=dense", "*.*", 3},
		{`chars: LRUD, dominoes: LRUD`, "n=40 m=50 shape(g)=random", "ULRU", 8},
		{`chars: .LRUD, count: {.: 1}, dominoes: LRUD`, "n=41 m=51 shape(g)=random", "ULR", 9},
	} {
		f := formattest.Parse(t, formattest.Lines("line: [n m in 1..500]", "grid: {name: g, rows: n, cols: m, "+tc.keys+"}"))
		input := formattest.Generate(t, f, generate.Options{Seed: 1}, strings.Fields(tc.pins)...)
		p := probe{t: t, format: f, fails: func(input []byte) bool { return bytes.Contains(input, []byte(tc.part)) }}
		got, err := shrink.Input(t.Context(), f, input, p.oracle)
		formattest.Must(t, err)
		size := formattest.Integers(got)
		if !p.fails(got) || int(size[0]*size[1]) > tc.cells {
			t.Errorf("%s: got %.200q", tc.keys, got)
		}
	}
}

// needsDetour reports whether the open cells of a grid join its corners, but not by steps right and down alone.
func needsDetour(input []byte) bool {
	rows := bytes.Fields(input[bytes.IndexByte(input, '\n'):])
	reached := make([]bool, len(rows[0]))
	reached[0] = true
	for _, row := range rows {
		for col, char := range row {
			reached[col] = char == '.' && (reached[col] || col > 0 && reached[col-1])
		}
	}
	return !reached[len(reached)-1]
}

func TestGridsShrinkWithTheirCountOfWalls(t *testing.T) {
	for _, route := range []string{"{from: [1, 1], to: [n, m], through: .}", "{from: ., to: .}"} {
		f := formattest.Parse(t, formattest.Lines("line: [n m in 1..500, k in 0..n*m]",
			`grid: {name: g, rows: n, cols: m, chars: ".#", count: {"#": k}, reachable: `+route+"}", `assert: g[1][1] == "." and g[n][m] == "."`))
		for seed := range uint64(2) {
			input := formattest.Generate(t, f, generate.Options{Seed: seed}, "n=41", "m=51", "k=1000", "shape(g)=maze")
			p := probe{t: t, format: f, fails: needsDetour}
			got, err := shrink.Input(t.Context(), f, input, p.oracle)
			formattest.Must(t, err)
			size := formattest.Integers(got)
			if !needsDetour(got) || size[0]*size[1] > 10 {
				t.Errorf("%s: got %.200q", route, got)
			}
		}
	}
}
