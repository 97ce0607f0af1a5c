package python

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (w *writer) choice(c *format.Choice) {
	w.line("%s = r.peek_word(%s, %s)", variable(c.Kind), quote(c.Kind.Name), optionTuple(c.Kind))
	keyword := "if"
	for i, kind := range c.Kinds {
		w.line("%s %s == %d:", keyword, variable(c.Kind), i)
		w.indented(func() { w.block(kind) })
		keyword = "elif"
	}
}

func (w *writer) repeat(r *format.Repeat) {
	w.loops++
	id := w.loops
	index := variable(r.Index)
	after := w.startRules(r, id)
	w.line("%s = 0", index)
	switch {
	case r.Count != nil:
		w.line("for _ in range(size(%s)):", expression(r.Count))
	case w.loose && r.MayBeBlank() && (r.ToEOF || r.Until != ""):
		w.line("while r.blank_lines and %s < %s or %s:", index, expression(r.Times.Max), continues(r))
	default:
		w.line("while %s:", continues(r))
	}
	w.indented(func() {
		w.line("%s, start%d = %[1]s + 1, r.place()", index, id)
		w.block(r.Body)
		w.line("r.progress(start%d, %s)", id, boolean(r.Count != nil))
		for _, statement := range after {
			w.line("%s", statement)
		}
	})
	if r.Count == nil {
		w.bounded(r.Times, index)
		if !r.ToEOF {
			w.line("r.closing_line(%s)", quote(r.Until))
		}
	}
	for _, total := range r.Totals {
		w.line("need(%s <= %s, %s)", variable(total.Var), expression(total.Var.Max), quote(total.Var.Name+" is too large"))
	}
	if r.Graph != nil {
		w.checkGraph(r.Graph, fmt.Sprint("edges", id))
	}
	if r.Points != nil {
		w.checkPoints(r.Points, fmt.Sprint("points", id))
	}
}

// continues returns the condition that a repeat with no count has not reached its end.
func continues(r *format.Repeat) string {
	if r.ToEOF {
		return "not r.at_end()"
	}
	return fmt.Sprintf("not r.at_end() and not r.at_line(%s)", quote(r.Until))
}

// startRules sets up what a repeat must remember, and returns the statements that follow each repetition.
func (w *writer) startRules(r *format.Repeat, id int) (after []string) {
	rule := func(name, start, step string) {
		w.line("%s = %s", name, start)
		after = append(after, name+step)
	}
	for _, v := range r.Columns {
		if v.KeepList {
			rule(variable(v)+"_list", "[]", ".append("+variable(v)+")")
		}
	}
	for _, total := range r.Totals {
		rule(variable(total.Var), "0", " += "+expression(total.Of))
	}
	if g := r.Graph; g != nil {
		rule(fmt.Sprint("edges", id), "[]", fmt.Sprintf(".append((%s, %s))", variable(g.From), variable(g.To)))
	}
	if points := r.Points; points != nil {
		rule(fmt.Sprint("points", id), "[]", fmt.Sprintf(".append((%s, %s))", variable(points.X), variable(points.Y)))
	}
	if v := r.Sorted; v != nil {
		sequence := fmt.Sprintf("Sequence(%s, %d, False)", quote(v.Name), int(r.Order))
		rule(fmt.Sprint("order", id), sequence, ".add("+variable(v)+")")
	}
	if len(r.Distinct) > 0 {
		var names, keys []string
		for _, v := range r.Distinct {
			names = append(names, v.Name)
			keys = append(keys, comparisonKey(v))
		}
		sequence := fmt.Sprintf("Sequence(%s, 0, True)", quote(strings.Join(names, ", ")))
		rule(fmt.Sprint("seen", id), sequence, ".add(("+strings.Join(keys, ", ")+"))")
	}
	return after
}
