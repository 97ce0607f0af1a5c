package python

import (
	_ "embed"
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (w *writer) fields(line *format.Line) {
	for _, field := range line.Fields {
		switch field := field.(type) {
		case *format.Literal:
			w.line("r.literal(%s)", quote(field.Text))
		case *format.Array:
			w.array(field)
			if field.Rows != nil {
				return // a matrix ends its own lines
			}
		case format.Atom:
			w.atom(field)
		}
	}
	w.line("r.end_line()")
}

func (w *writer) atom(a format.Atom) {
	switch a := a.(type) {
	case *format.Number:
		w.number(a, a.Var.Min, a.Var.Max)
	case *format.Word:
		w.line("%s = r.word(%s, %s)", variable(a.Var), quote(a.Var.Name), optionTuple(a.Var))
	case *format.String:
		w.stringField(a)
	}
}

func (w *writer) number(n *format.Number, low, high *format.Expr) {
	places := ""
	if n.Var.Places > 0 {
		places = fmt.Sprintf(", %d, %d", n.MinPlaces, n.Var.Places)
	}
	w.line("%s = r.number(%s, %s, %s%s)", variable(n.Var), quote(n.Var.Name), expression(low), expression(high), places)
}

// bounded assigns a value to v, and checks it against v's bounds.
func (w *writer) bounded(v *format.Var, value string) {
	w.line("%s = within(%s, %s, %s, %s)", variable(v), quote(v.Name), value, expression(v.Min), expression(v.Max))
}
