package python

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (w *writer) grid(g *format.Grid) {
	w.line("rows, cols = size(%s), size(%s)", expression(g.Rows), expression(g.Cols))
	w.line("cells = r.grid(%s, rows, cols, %s)", quote(g.Name), alphabetPattern(g.Chars))
	w.counts(g.Counts, "cells")
	if g.Table != nil {
		name := variable(g.Table.Var)
		w.line("%s_rows = [cells[row * cols:(row + 1) * cols] for row in range(rows)]", name)
		w.line(`%[1]s = "".join(row + "\n" for row in %[1]s_rows)`, name)
	}
}

// cell translates the expression for a cell of a grid or an element of a matrix.
func cell(e *format.Expr) string {
	name := variable(e.Var)
	row, col := expression(e.Args[0]), expression(e.Args[1])
	matrix := e.Table.Matrix
	if matrix == nil {
		return fmt.Sprintf("at(at(%s_rows, %s), %s)", name, row, col)
	}
	// The list holds the rows one after another. Each range checks an index, and the first gives the start of the row.
	cols := operand(matrix.Length, precedencePrimary)
	start := fmt.Sprintf("at(range(0, len(%s_list), max(%s, 1)), %s)", name, cols, row)
	element := fmt.Sprintf("at(%s_list, %s + at(range(1, %s + 1), %s))", name, start, cols, col)
	if e.Var.Role == format.RoleOption {
		return optionTuple(e.Var) + "[" + element + "]"
	}
	return element
}
