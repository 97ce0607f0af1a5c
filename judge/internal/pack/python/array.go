package python

import (
	_ "embed"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// array reads an array or a matrix. Arrays do not nest, so all of them can use the same loop variables.
func (w *writer) array(a *format.Array) {
	v := a.Element.Variable()
	rows := "1"
	if a.Rows != nil {
		rows = "size(" + expression(a.Rows) + ")"
	}
	list := variable(v) + "_list"
	w.line("rows, cols, %s = %s, size(%s), []", list, rows, expression(a.Length))
	if a.Symmetric {
		w.line("need(rows == cols, %s)", quote(a.Name+" must be square"))
	}
	if a.Permutation && v.Domain == nil {
		w.line("need(rows * cols == (%s) - (%s) + 1, %s)",
			expression(v.Max), expression(v.Min), quote(a.Name+" cannot be a permutation"))
	}
	if a.Distinct || a.Order != format.Unsorted {
		w.line("elements = Sequence(%s, %d, %s)", quote(a.Name), int(a.Order), boolean(a.Distinct))
	}
	w.block(a.Before)
	row := func() {
		w.startRow(a.Row)
		w.line("for col in range(cols):")
		w.indented(func() {
			w.separate(a.Row)
			w.element(a, v, list)
		})
		if a.Row != nil {
			w.fixedText(a.Row.After)
		}
	}
	if a.Rows == nil {
		row()
	} else {
		w.line("for row in range(rows):")
		w.indented(func() {
			row()
			w.line("r.end_line()")
		})
	}
	if a.Permutation && v.Domain != nil {
		w.line("need(fills_domain(%s, %s), %s)", list, domain(v.Domain), quote(a.Name+" cannot be a permutation"))
	}
	if a.Sum != nil {
		w.bounded(a.Sum, "sum("+list+")")
	}
}

// startRow reads what comes before the elements of a row. The layout may be nil.
func (w *writer) startRow(row *format.RowLayout) {
	switch {
	case row == nil:
	case row.Before == "" && row.After == "":
		w.line("if cols:")
		w.indented(func() { w.line("r.space()") })
	default:
		w.line("r.space()")
		w.fixedText(row.Before)
	}
}

// separate reads what comes before an element, if that is not the usual space.
func (w *writer) separate(row *format.RowLayout) {
	if row == nil {
		return
	}
	if row.Separator != "" {
		w.line("if col:")
		w.indented(func() { w.fixedText(row.Separator) })
	}
	w.line("r.started = False")
}

func (w *writer) element(a *format.Array, v *format.Var, list string) {
	if a.Index != nil {
		w.line("%s = len(%s) + 1", variable(a.Index), list)
	}
	if number, ok := a.Element.(*format.Number); ok && a.Diagonal != nil {
		w.line("if row == col:")
		w.indented(func() { w.number(number, a.Diagonal, a.Diagonal) })
		w.line("else:")
		w.indented(func() { w.atom(number) })
	} else {
		w.atom(a.Element)
	}
	w.line("%s.append(%s)", list, variable(v))
	w.block(a.After)
	if a.Distinct || a.Order != format.Unsorted {
		w.line("elements.add(%s)", comparisonKey(v))
	}
	if a.Symmetric {
		w.line("need(col >= row or %s == %s[col * cols + row], %s)", variable(v), list, quote(a.Name+" must be symmetric"))
	}
}
