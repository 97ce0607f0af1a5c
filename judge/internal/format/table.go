package format

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Table is a grid or a matrix whose cells an expression can read.
type Table struct {
	Name string
	// Var is the element of a matrix. For a grid it is a variable that only holds the grid's place among the slots:
	// its text is the rows, each with its newline, and its value is the number of columns.
	Var    *Var
	Matrix *Array // nil for a grid
}

// Cell is a place in a table, counted from 1.
type Cell struct{ Row, Col int64 }

// tableValues holds the answers of CellsWith for the latest content of each grid.
type tableValues struct{ found []foundCells }

// foundCells is one answer of CellsWith, with its arguments.
type foundCells struct {
	table *Table
	char  string
	equal bool
	cells []Cell
}

// SetGrid stores the content of a grid: its rows, each with its newline.
func (env *Env) SetGrid(t *Table, lines string, cols int64) {
	env.Texts[t.Var.Slot] = lines
	env.Values[t.Var.Slot] = bigint.Of(cols)
	env.tables.found = slices.DeleteFunc(env.tables.found, func(f foundCells) bool { return f.table == t })
}

// CellsWith lists, row after row, the cells of a grid that hold a character, or if equal is false those that do not.
// Only the first call for each content of the grid takes time. The caller must not change the list.
// For a matrix the list is empty.
func (env *Env) CellsWith(t *Table, char string, equal bool) []Cell {
	if t.Matrix != nil {
		return nil
	}
	for _, f := range env.tables.found {
		if f.table == t && f.char == char && f.equal == equal {
			return f.cells
		}
	}
	var cells []Cell
	lines := env.Texts[t.Var.Slot]
	stride := env.Values[t.Var.Slot].Int64() + 1
	for i := range int64(len(lines)) {
		env.Poller.Step()
		if lines[i] != '\n' && (lines[i:i+1] == char) == equal {
			cells = append(cells, Cell{Row: i/stride + 1, Col: i%stride + 1})
		}
	}
	env.tables.found = append(env.tables.found, foundCells{table: t, char: char, equal: equal, cells: cells})
	return cells
}

// cellNumber returns the element of a matrix that an OpCell names.
func (env *Env) cellNumber(e *Expr) bigint.Int {
	list := env.Lists[e.Var.Slot]
	cols := int(min(env.Eval(e.Table.Matrix.Length).Saturated(), int64(len(list))))
	rows := 0
	if cols > 0 {
		rows = len(list) / cols
	}
	cell, ok := env.CellAt(GridSize{Rows: rows, Cols: cols}, e.Args[0], e.Args[1])
	if !ok {
		return bigint.Int{}
	}
	return list[cell]
}

// cellText returns the character of a grid, or the word of a matrix, that an OpCell names.
func (env *Env) cellText(e *Expr) string {
	if e.Table.Matrix != nil {
		return e.Var.Options[env.cellNumber(e).Int64()]
	}
	lines := env.Texts[e.Var.Slot]
	cols := int(min(env.Values[e.Var.Slot].Int64(), int64(len(lines))))
	cell, ok := env.CellAt(GridSize{Rows: len(lines) / (cols + 1), Cols: cols}, e.Args[0], e.Args[1])
	if !ok {
		return ""
	}
	at := cell + cell/cols // Each earlier row has a newline.
	return lines[at : at+1]
}
