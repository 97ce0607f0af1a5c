// Package python writes standalone Python programs that do what gavel does itself, for judges that do not have gavel.
// Validator translates an input format, and Checker writes a built-in comparer. Both follow the ICPC protocol.
package python

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

//go:embed scripts/reader.py
var readerScript string

// constantsPrefix marks an argument as meant for the translated format. A package gives a group's arguments to every
// validator, so the scripts around the other validators drop the arguments that start with it.
const constantsPrefix = "constants:"

// GroupArg returns the argument that makes the validator also check the tighter bounds of a group's format.
func GroupArg(f *format.Format) string {
	return constantsPrefix + strings.Join(strings.Fields(strings.Join(f.Overrides(), ",")), "")
}

// Validator returns a program that accepts the same inputs as the format whole. Constants are folded into a format
// when it is parsed, so the format of each group becomes a function of its own, which GroupArg selects.
func Validator(whole *format.Format, groups []*format.Format) string {
	w := &writer{}
	w.WriteString(readerScript)
	w.function("whole", whole)
	table := []string{`"": whole`}
	var known []string
	for _, f := range groups {
		arg := GroupArg(f)
		if slices.Contains(known, arg) {
			continue
		}
		known = append(known, arg)
		name := fmt.Sprint("group_", len(known))
		w.function(name, f)
		table = append(table, quote(arg)+": "+name)
	}
	fmt.Fprintf(w, "\n\nFORMATS = {\n    %s,\n}\n\nif __name__ == \"__main__\":\n    main()\n", strings.Join(table, ",\n    "))
	return w.String()
}

// writer holds the program so far. Most of its methods write the statements that read one kind of item of a format.
// The functions that those statements call, and the reader r, are defined in scripts/reader.py.
type writer struct {
	strings.Builder
	depth int // the level of indentation
	loops int // the number of repeats so far in this function, which keeps their variables apart
}

func (w *writer) line(format string, args ...any) {
	w.WriteString(strings.Repeat("    ", w.depth) + fmt.Sprintf(format, args...) + "\n")
}

func (w *writer) indented(body func()) {
	w.depth++
	before := w.Len()
	body()
	if w.Len() == before {
		w.line("pass")
	}
	w.depth--
}

func (w *writer) function(name string, f *format.Format) {
	w.line("\n\ndef %s(r):", name)
	w.loops = 0
	w.indented(func() { w.block(f.Body) })
}

func (w *writer) block(items []format.Item) {
	for _, item := range items {
		switch item := item.(type) {
		case *format.Line:
			w.fields(item)
		case *format.Grid:
			w.line("cells = r.grid(%s, size(%s), size(%s), %s)",
				quote(item.Name), expression(item.Rows), expression(item.Cols), alphabetPattern(item.Chars))
			w.counts(item.Counts, "cells")
		case *format.Repeat:
			w.repeat(item)
		case *format.Choice:
			w.choice(item)
		case *format.Assert:
			w.line("need(%s, %s)", expression(item.Condition), quote(item.Condition.Source+" does not hold"))
		}
	}
}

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
		text := comparisonKey(a.Length)
		w.line("%s = r.string(%s)", text, alphabetPattern(a.Chars))
		w.bounded(a.Length, "len("+text+")")
		w.counts(a.Counts, text)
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

func (w *writer) counts(counts []format.CharCount, text string) {
	for _, count := range counts {
		w.bounded(count.Var, fmt.Sprintf("%s.count(%s)", text, quote(string(rune(count.Char)))))
	}
}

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
	if a.Permutation {
		w.line("need(rows * cols == (%s) - (%s) + 1, %s)",
			expression(v.Max), expression(v.Min), quote(a.Name+" cannot be a permutation"))
	}
	if a.Distinct || a.Order != format.Unsorted {
		w.line("elements = Sequence(%s, %d, %s)", quote(a.Name), int(a.Order), boolean(a.Distinct))
	}
	row := func() {
		w.line("for col in range(cols):")
		w.indented(func() { w.element(a, v, list) })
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
	if a.Sum != nil {
		w.bounded(a.Sum, "sum("+list+")")
	}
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
	if a.Distinct || a.Order != format.Unsorted {
		w.line("elements.add(%s)", comparisonKey(v))
	}
	if a.Symmetric {
		w.line("need(col >= row or %s == %s[col * cols + row], %s)", variable(v), list, quote(a.Name+" must be symmetric"))
	}
}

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
	case r.ToEOF:
		w.line("while not r.at_end():")
	default:
		w.line("while not r.at_end() and not r.at_line(%s):", quote(r.Until))
	}
	w.indented(func() {
		w.line("%s, start%d = %[1]s + 1, r.at", index, id)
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
	if g := r.Graph; g != nil {
		w.line("check_graph(edges%d, size(%s), directed=%s, connected=%s, acyclic=%s, ordered=%s, loops=%s, parallel=%s)",
			id, expression(g.Vertices), boolean(g.Directed), boolean(g.Connected), boolean(g.Acyclic),
			boolean(g.Ordered), boolean(g.Loops), boolean(g.Parallel))
	}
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

// alphabetPattern returns a literal of the regular expression that matches any number of the characters.
func alphabetPattern(chars string) string {
	return quote("[" + strings.ReplaceAll(regexp.QuoteMeta(chars), "-", `\-`) + "]*")
}
