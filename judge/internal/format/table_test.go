package format_test

import (
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

func TestCellsWithFollowsTheLatestGrid(t *testing.T) {
	table := &format.Table{Var: &format.Var{}}
	env := format.NewEnv(interrupt.NewPoller(t.Context()), &format.Format{Vars: []*format.Var{table.Var}})
	for _, tc := range []struct {
		lines         string
		with, without []format.Cell
	}{
		{".#\n##\n", []format.Cell{{Row: 1, Col: 1}}, []format.Cell{{Row: 1, Col: 2}, {Row: 2, Col: 1}, {Row: 2, Col: 2}}},
		{"#.\n", []format.Cell{{Row: 1, Col: 2}}, []format.Cell{{Row: 1, Col: 1}}},
		{"", nil, nil},
	} {
		env.SetGrid(table, tc.lines, 2)
		for range 2 {
			with, without := env.CellsWith(table, ".", true), env.CellsWith(table, ".", false)
			if !slices.Equal(with, tc.with) || !slices.Equal(without, tc.without) {
				t.Errorf("%q: got %v and %v", tc.lines, with, without)
			}
		}
	}
}
