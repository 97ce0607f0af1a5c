package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestGridFaults(t *testing.T) {
	const route = "{from: ., to: .}, "
	for _, tc := range []struct{ keys, assert, want string }{
		{"border: X", "", `"X" is not one of the characters ".#LRUD"`},
		{"reachable: {from: L, to: R}", "", `say which cells can be walked on, with "through" or "walls" / as in`},
		{"reachable: {from: L}", "", `"to"`},
		{`reachable: {from: L, to: R, through: ., walls: "#"}`, "", `"through" does not apply beside "walls"`},
		{"reachable: {from: L, to: R, walls: L}", "", "the ends of a path cannot be walls"},
		{"reachable: {from: [1], to: R, through: .}", "", "a cell is a row and a column"},
		{"reachable: {from: [0, 1], to: R, through: .}", "", "rows and columns are counted from 1"},
		{"reachable: {from: [1, 10], to: R, through: .}", "", "this cell is always outside the grid"},
		{"reachable: {from: ., to: ., moves: 6}", "", `the moves are 4, 8 or right-down, not "6"`},
		{"reachable: {from: ., to: ., moves: right-down}", "", "these moves need a row and a column at both ends"},
		{"reachable: [" + strings.Repeat(route, 9) + "]", "", "at most 8 rules"},
		{"apart: L, isolated: R", "", `"apart" does not apply beside "isolated"`},
		{"dominoes: LRUU", "", "dominoes have four different characters"},
		{"dominoes: LRUD, count: {L: 1}", "", "the halves of dominoes cannot be counted"},
		{"dominoes: LRUD, border: .", "", `"border" does not apply to a grid of dominoes`},
		{"shape: maze", "", "is one of empty, full, checkerboard, stripes / a pin can ask for other shapes"},
		{"", `g[1] == "."`, "a cell of g needs a row and a column / as in g[1][1]"},
		{"", `g[1][0.5] == "."`, "an index is a whole number"},
		{"", "g[1][1] == 1", "found a number where text is needed"},
		{"", "g == 1", "found a grid where a number is needed"},
	} {
		items := []string{"line: n in 1..9", `grid: {name: g, rows: n, cols: n, chars: ".#LRUD", ` + tc.keys + "}"}
		if tc.assert != "" {
			items = append(items, "assert: "+tc.assert)
		}
		_, err := formattest.TryParse(formattest.Lines(items...))
		if got := formattest.FirstFault(err); !strings.Contains(got, tc.want) {
			t.Errorf("%s%s\n got %s\nwant %s", tc.keys, tc.assert, got, tc.want)
		}
	}
}
