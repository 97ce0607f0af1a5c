package declare

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// line declares a line, as the keys of an entry of "lines".
func (w *writer) line(line *observe.Line, p place) []entry {
	shape := line.Layout
	switch {
	case shape.Form == layout.Choice || w.hasKinds(line):
		return []entry{{"choice", w.choice(line, p)}}
	case shape.Form == layout.Text:
		name := w.newName(stringNames)
		keys := w.textKeys(name, line.Text)
		w.addLengthVariable(name, line.LengthSlot, line.Text.Whole.Length)
		return []entry{{"string", mapping(keys...)}}
	case shape.IsArray():
		return []entry{w.array(line, p)}
	case len(line.Fields) == 0:
		return []entry{{"text", quoted("")}}
	}
	l := w.newLineWriter(line.Fields, shape.Slot, p)
	l.addFields(0, shape.Before)
	if line.Elements != nil {
		l.fields = append(l.fields, field{node: mapping(entry{"array", mapping(w.arrayKeys(line, p)...)})})
	}
	l.addFields(shape.Before, len(line.Fields))
	l.addConditions(line)
	if len(l.fields) == 1 && l.fields[0].isString && !p.isRow() {
		w.hasList = true
		w.addLengthVariable(l.fields[0].name, line.LengthSlot, line.Fields[0].Strings.Length)
		return []entry{{"string", l.fields[0].node}}
	}
	return l.keys()
}

// lineWriter builds the declaration of the fields of one line.
type lineWriter struct {
	*writer
	columns   []*observe.Column
	firstSlot layout.Slot
	place     place
	// keepsFirstAsSeen gives the first field no other values than those that were seen.
	keepsFirstAsSeen bool

	fields []field
	// conditions are those that the bounds cannot say.
	conditions []string
	// changes has the key "then", if the line changes the running state.
	changes []entry
}

// field is a declared value of a line. It has either a node, or names and values for the form "x y in 1..n".
type field struct {
	node     *yaml.Node
	isString bool
	isWord   bool
	name     string
	values   string
}

func (w *writer) newLineWriter(columns []*observe.Column, firstSlot layout.Slot, p place) *lineWriter {
	return &lineWriter{writer: w, columns: columns, firstSlot: firstSlot, place: p}
}

// variableAt returns the variable of a field, or nil if that is no integer.
func (l *lineWriter) variableAt(i int) *variable { return l.variables[l.firstSlot+layout.Slot(i)] }

// addFields declares the columns from one place up to another.
func (l *lineWriter) addFields(from, to int) {
	for i := from; i < to; i++ {
		l.fields = append(l.fields, l.field(i))
	}
}

// keys returns the key "line", and those for the conditions and the changes that follow it.
func (l *lineWriter) keys() []entry {
	return slices.Concat([]entry{{"line", l.list()}}, assertKeys(l.conditions), l.changes)
}

func assertKeys(conditions []string) []entry {
	if len(conditions) == 0 {
		return nil
	}
	return []entry{{"assert", plain("%s", strings.Join(conditions, " and "))}}
}

// list writes the fields, and lets neighbours with the same values share them.
func (l *lineWriter) list() *yaml.Node {
	var nodes []*yaml.Node
	for i := 0; i < len(l.fields); i++ {
		first := l.fields[i]
		if first.node != nil {
			nodes = append(nodes, first.node)
			continue
		}
		names := []string{first.name}
		for i+1 < len(l.fields) && l.fields[i+1].values == first.values {
			i++
			names = append(names, l.fields[i].name)
		}
		nodes = append(nodes, plain("%s in %s", strings.Join(names, " "), first.values))
	}
	return list(nodes...)
}
