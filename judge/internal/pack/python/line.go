package python

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (w *writer) fields(line *format.Line) {
	if w.loose && len(line.Fields) == 1 {
		if s, ok := line.Fields[0].(*format.String); ok && s.AllowsEmpty() {
			w.line("r.allow_blank_line(%s)", expression(s.Length.Min))
		}
	}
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
		w.inDomain(a.Var)
	case *format.Word:
		w.word(a)
	case *format.String:
		w.stringField(a)
	}
}

func (w *writer) word(word *format.Word) {
	v := word.Var
	if word.Layout == nil {
		w.line("%s = r.word(%s, %s)", variable(v), quote(v.Name), optionTuple(v))
		return
	}
	w.startValue(word.Layout)
	w.line("%s = read_longest_word(r, %s, %s)", variable(v), quote(v.Name), optionTuple(v))
	w.fixedText(word.Layout.After)
}

func (w *writer) number(n *format.Number, low, high *format.Expr) {
	v := n.Var
	bounds := fmt.Sprintf("%s, %s, %s", quote(v.Name), expression(low), expression(high))
	switch {
	case n.Layout != nil:
		w.startValue(n.Layout)
		w.line("%s = read_padded_number(r, %s, %d, %d, %d, %s)",
			variable(v), bounds, n.MinPlaces, v.Places, max(n.Layout.Digits, 1), boolean(n.Layout.FixedWidth))
		w.fixedText(n.Layout.After)
	case v.Places > 0:
		w.line("%s = r.number(%s, %d, %d)", variable(v), bounds, n.MinPlaces, v.Places)
	default:
		w.line("%s = r.number(%s)", variable(v), bounds)
	}
}

// startValue reads what comes before a value that has a layout.
func (w *writer) startValue(layout *format.Layout) {
	w.include("layout.py")
	if !layout.Attached {
		w.line("r.space()")
	}
	w.fixedText(layout.Before)
}

// fixedText reads text that may touch a value.
func (w *writer) fixedText(text string) {
	if text != "" {
		w.include("layout.py")
		w.line("read_text(r, %s)", quote(text))
	}
}

// bounded assigns a value to v, and checks it against v's bounds.
func (w *writer) bounded(v *format.Var, value string) {
	w.line("%s = within(%s, %s, %s, %s)", variable(v), quote(v.Name), value, expression(v.Min), expression(v.Max))
	w.inDomain(v)
}

// inDomain checks v against its domain, but for what an assertion checks.
func (w *writer) inDomain(v *format.Var) {
	d := v.Domain
	if d == nil || len(d.Parts) == 1 && !slices.ContainsFunc(d.Qualifiers, func(q format.Qualifier) bool { return !q.Asserted }) {
		return
	}
	w.include("numbers.py")
	w.line("need(in_domain(%s, %s), %s)", variable(v), domain(d), quote(v.Name+" must be in "+v.Describe()))
}

// domain returns the arguments that describe a domain to the functions of scripts/rules/numbers.py.
func domain(d *format.Domain) string {
	var parts, congruences strings.Builder
	for _, part := range d.Parts {
		fmt.Fprintf(&parts, "(%s, %s),", expression(part.Min), expression(part.Max))
	}
	prime := false
	for _, q := range d.Qualifiers {
		switch {
		case q.Asserted:
		case q.Prime:
			prime = true
		default:
			fmt.Fprintf(&congruences, "(%s, %s),", expression(q.Step), expression(q.Remainder))
		}
	}
	return fmt.Sprintf("(%s), (%s), %s", &parts, &congruences, boolean(prime))
}
