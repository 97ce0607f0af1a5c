package python

import "github.com/gavel-judge/gavel/judge/internal/format"

func (w *writer) grid(g *format.Grid) {
	w.line("cells = r.grid(%s, size(%s), size(%s), %s)",
		quote(g.Name), expression(g.Rows), expression(g.Cols), alphabetPattern(g.Chars))
	w.counts(g.Counts, "cells")
}

// cell translates the expression for a cell of a grid or an element of a matrix.
func cell(*format.Expr) string { panic("TODO") }
