package python

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (w *writer) grid(g *format.Grid) {
	w.line("rows, cols = size(%s), size(%s)", expression(g.Rows), expression(g.Cols))
	w.line("cells = r.grid(%s, rows, cols, %s)", quote(g.Name), alphabetPattern(g.Chars))
	w.counts(g.Counts, "cells")
	if g.Table == nil && !g.HasCellRules() {
		return
	}
	w.include("grid.py")
	w.line("lines = grid_rows(cells, rows, cols)")
	w.gridRules(g)
	if g.Table != nil {
		name := variable(g.Table.Var)
		w.line("%s_rows = lines", name)
		w.line(`%s = "".join(line + "\n" for line in lines)`, name)
	}
}

// gridRules enforces the rules of a grid on its rows, which the variable lines holds.
func (w *writer) gridRules(g *format.Grid) {
	chars := func(set format.CellChars) string { return quote(set.Among(g.Chars)) }
	if !g.Border.Or(g.OnlyOnBorder).Empty() {
		w.line("check_grid_border(lines, %s, %s)", chars(g.Border), chars(g.OnlyOnBorder))
	}
	if g.Required != "" {
		var tile []byte
		for cell := range 4 {
			tile = append(tile, g.ShapeChar(g.Required, cell/2, cell%2))
		}
		margin := 1
		if g.Border.Empty() {
			margin = 0
		}
		w.line("check_grid_shape(lines, %s, %s, %d)", quote(string(tile)), chars(g.Marks()), margin)
	}
	if !g.Apart.Empty() {
		w.line("check_grid_apart(lines, cols, %s, %d)", chars(g.Apart), g.ApartMoves)
	}
	if g.Dominoes != nil {
		w.line("check_grid_dominoes(lines, cols, %s)", quote(g.Dominoes.Halves()))
	}
	end := func(e format.RouteEnd) string {
		if e.Row == nil {
			return chars(e.Chars)
		}
		return "(" + expression(e.Row) + ", " + expression(e.Col) + ")"
	}
	for _, r := range g.Routes {
		w.line("check_grid_route(lines, cols, %s, %s, %s, %d)", end(r.From), end(r.To), chars(r.Through), r.Moves)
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
