package check_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestGridMessages(t *testing.T) {
	for _, tc := range []struct{ keys, assert, rows, want string }{
		{"only_on_border: S", "", "... .S. ...", `3:2: row 2, column 2 of g is "S", but that may occur only on the border`},
		{"shape: stripes", "", "... #.# ...", `3:2: row 2, column 2 of g is ".", but the shape stripes has "#" there`},
		{"isolated: S", "", "..S .S. ...", `3:2: row 2, column 2 of g is "S", but must not touch the "S" in row 1, column 3`},
		{"apart: S", "", "..S S.. .S.", "no error"},
		{"dominoes: LRUD", "", "..L ... ...", `2:3: row 1, column 3 of g is "L", but its other half would be outside the grid`},
		{"dominoes: LRUD", "", "LR. R.. ...", `3:1: row 2, column 1 of g is "R", but has no "L" on its left`},
		{"reachable: {from: [k, 1], to: S, through: .}", "", "..S #.. ...", `3:1: row 2, column 1 of g is "#", but a path must start or end there`},
		{"reachable: {from: [k+2, 1], to: S, through: .}", "", "..S #.. ...", "2:1: g has no cell [k+2, 1]: the index 4 is outside 1..3"},
		{"reachable: {from: S, to: D, through: .}", "", "S#S ### ###", "no error"},
		{"reachable: {from: S, to: D, through: .}", "", "SD# ### ##S", `4:3: row 3, column 3 of g is "S", but cannot be reached`},
		{"", `g[k][3] != "#" or k == 1`, "... ..# ...", `3:3: row 2, column 3 of g is "#", but g[k][3] != "#" or k == 1 must hold`},
		{"", `k == 2 or g[k+2][1] == "#"`, "... ... ...", "no error"},
		{"", `g[k+2][1] == "#"`, "... ... ...", "has no value: the index 4 is outside 1..3"},
		{"", `count(g, "##") == k`, "### #.# ##.", "no error"},
		{"", `count(g, "#") == k`, "### ... ...", "does not hold"},
		{"", "g[1][2] == g[3][3]", ".S. ... ..S", "no error"},
		{"", "g[1][2] == g[3][3]", ".S. ... ...", "g[1][2] == g[3][3] does not hold"},
	} {
		items := []string{"line: k in 1..3", `grid: {name: g, rows: 3, cols: 3, chars: ".#SLRUD", ` + tc.keys + "}"}
		if tc.assert != "" {
			items = append(items, "assert: "+tc.assert)
		}
		f := formattest.Parse(t, formattest.Lines(items...))
		got := formattest.FirstFault(formattest.Check(f, "2\n"+strings.ReplaceAll(tc.rows, " ", "\n")+"\n"))
		if !strings.Contains(got, tc.want) {
			t.Errorf("%s%s\n got %s\nwant %s", tc.keys, tc.assert, got, tc.want)
		}
	}
}

func TestMatrixElementsByRowAndColumn(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("matrix: {name: a, rows: 2, cols: 3, values: 0.0..9.0}",
		"matrix: {name: b, rows: 1, cols: 2, values: L|R}", "line: [r c in 0..4]", `assert: a[r][c] == 4.5 and b[1][r] == "R"`))
	for cell, valid := range map[string]bool{"2 1": true, "1 4": false, "1 2": false, "2 2": false, "0 1": false, "3 1": false} {
		if formattest.Valid(f, []byte("1.0 4.5 3.0\n4.5 5.0 6.0\nL R\n"+cell+"\n")) != valid {
			t.Errorf("%s: want valid = %v", cell, valid)
		}
	}
}
