package declare

import (
	"fmt"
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
		return []entry{w.array(line)}
	case len(line.Fields) == 0:
		return []entry{{"text", quoted("")}}
	}
	row := w.newRow(line.Fields, shape.Slot, p)
	row.addFields(0, shape.Before)
	if line.Elements != nil {
		row.fields = append(row.fields, field{node: mapping(entry{"array", mapping(w.arrayKeys(line)...)})})
	}
	row.addFields(shape.Before, len(line.Fields))
	row.addConditions(line)
	if len(row.fields) == 1 && row.fields[0].isString && !p.isRow() {
		w.hasList = true
		w.addLengthVariable(row.fields[0].name, line.LengthSlot, line.Fields[0].Strings.Length)
		return []entry{{"string", row.fields[0].node}}
	}
	return row.keys()
}

// row builds the declaration of the fields of one line.
type row struct {
	*writer
	columns   []*observe.Column
	firstSlot layout.Slot
	place     place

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

func (w *writer) newRow(columns []*observe.Column, firstSlot layout.Slot, p place) *row {
	return &row{writer: w, columns: columns, firstSlot: firstSlot, place: p}
}

// variableAt returns the variable of a field, or nil if that is no integer.
func (r *row) variableAt(i int) *variable { return r.variables[r.firstSlot+layout.Slot(i)] }

// addFields declares the columns from one place up to another.
func (r *row) addFields(from, to int) {
	for i := from; i < to; i++ {
		r.fields = append(r.fields, r.field(i))
	}
}

func (r *row) field(i int) field {
	c := r.columns[i]
	slot := r.firstSlot + layout.Slot(i)
	delete(r.variables, slot) // The kinds of a choice share their slots.
	isSize := len(r.sizesFrom(slot)) > 0
	switch {
	case isSize || c.IsInteger() && !r.isDigitString(c):
		return r.integerField(i)
	case c == r.nameColumn || r.nameKeys != nil && c.RefersToNames():
		return r.nameField(i)
	case c.IsNumber() && !r.isDigitString(c):
		name := r.newName(columnNames)
		return field{name: name, node: mapping(append([]entry{{"name", plain("%s", name)}}, r.decimalKeys(c)...)...)}
	}
	return r.stringField(c)
}

func (r *row) integerField(i int) field {
	c := r.columns[i]
	slot := r.firstSlot + layout.Slot(i)
	s := subject{seen: c.Integers, negatives: c.Negatives, role: r.roleOf(i), isMany: r.place.repeat != nil}
	if i > 0 {
		s.neighbour = r.variables[slot-1]
		s.endsRange = r.startsRange(i - 1)
		s.isApart = r.areApart(i - 1)
	}
	if r.startsRange(i) {
		s.rangeEnd = r.columns[i+1].Integers
	}
	if repeat := r.place.repeat; repeat != nil {
		s.length = repeat.Layout.Count
		s.index = &repeat.Layout.Index
	}
	v := &variable{name: r.nameOf(i, s), slot: slot, seen: c.Integers, isSize: s.role.isSize}
	v.isFirst = len(r.variables) == 0
	v.declaredIntegers = r.integers(v.name, s)
	for _, other := range r.unequalTo(s, r.firstSlot) {
		r.addCondition(fmt.Sprintf("%s != %s", other.name, v.name))
	}
	r.noteEqualSizes(v)
	r.variables[slot] = v
	if c.Padded > 0 {
		digits := plain("%d", c.Strings.Length.Min)
		return field{name: v.name, node: mapping(entry{"name", plain("%s", v.name)}, entry{"values", plain("%s", v.values)}, entry{"digits", digits})}
	}
	return field{name: v.name, values: v.values}
}

// roleOf says how the bounds of an integer field may be widened, so that the sizes which follow from it stay sensible.
func (r *row) roleOf(i int) role {
	slot := r.firstSlot + layout.Slot(i)
	result := role{least: 1, isSize: r.lengthSlots[slot]}
	// The first number of a test is nearly always a size, even if it counts vertices or places and no lines.
	if len(r.variables) == 0 && len(r.sizes) > 0 && len(r.columns) > 1 && r.place.repeat == nil && !r.hasFewCases {
		result.isSize = true
	}
	for _, size := range r.sizesFrom(slot) {
		result.isSize = true
		result.least = max(result.least, int64(1-size.Plus))
		result.keepsMax = result.keepsMax || size.Formula == layout.PowerOfTwo
		if size.Formula == layout.Half || size.Formula == layout.Pairs {
			result.least = max(result.least, 2)
		}
	}
	// A number that is always the same, before other lines, may count some of them. Samples show that only of a 1
	// that stands alone on the first line, which often counts tests.
	seen := r.columns[i].Integers
	mayCountTests := slot == 0 && len(r.columns) == 1 && seen.Max == 1
	if !result.isSize && seen.Min == seen.Max && r.hasSeveralLines && (mayCountTests || !r.hasFewCases) {
		result.keepsMax = true
	}
	return result
}

// startsRange reports whether a field is believed never to be above the next, as the left end of an interval is not.
func (r *row) startsRange(i int) bool {
	if i < 0 || i+1 >= len(r.columns) || !r.columns[i].IsInteger() || !r.columns[i+1].IsInteger() {
		return false
	}
	start, end := r.columns[i].Integers, r.columns[i+1].Integers
	seen := end.Against(r.firstSlot + layout.Slot(i))
	// In samples, a place in a list is often below the value beside it, which is then beyond the end of the list.
	isPlaceAndValue := r.hasFewCases && r.hasList && r.isWithinSize(start) && !r.isWithinSize(end)
	return seen.AlwaysAtLeast() && seen.Count() > 1 && !isPlaceAndValue
}

// nameOf chooses the name that a statement would give to an integer field.
func (r *row) nameOf(i int, s subject) string {
	hasSizes := len(r.sizes) > 0
	switch {
	case s.role.isSize && r.place.isRow():
		return r.newName(rowSizeNames)
	case s.role.isSize && r.hasList:
		return r.newName(r.namesOfLaterSize(r.firstSlot + layout.Slot(i)))
	case s.role.isSize || len(r.variables) == 0 && !s.isMany && (hasSizes || len(r.columns) == 1):
		return r.newName(sizeNames)
	case r.startsRange(i) && (s.isMany || len(r.variables) > i) && !r.names["l"] && !r.names["r"]:
		return r.newName("l")
	case r.startsRange(i-1) && s.neighbour != nil && s.neighbour.name == "l":
		return r.newName("r")
	case s.isMany:
		return r.newName(columnNames)
	case hasSizes:
		return r.newName(parameterNames)
	}
	return r.newName(scalarNames)
}

// namesOfLaterSize gives the names for a size that comes after a list. If it counts the last thing, those are queries.
func (w *writer) namesOfLaterSize(slot layout.Slot) string {
	if w.countsLastRepeat == slot {
		return queryNames
	}
	return sizeNames
}

// keys returns the key "line", and those for the conditions and the changes that follow it.
func (r *row) keys() []entry {
	return slices.Concat([]entry{{"line", r.list()}}, assertKeys(r.conditions), r.changes)
}

func assertKeys(conditions []string) []entry {
	if len(conditions) == 0 {
		return nil
	}
	return []entry{{"assert", plain("%s", strings.Join(conditions, " and "))}}
}

// list writes the fields, and lets neighbours with the same values share them.
func (r *row) list() *yaml.Node {
	var nodes []*yaml.Node
	for i := 0; i < len(r.fields); i++ {
		first := r.fields[i]
		if first.node != nil {
			nodes = append(nodes, first.node)
			continue
		}
		names := []string{first.name}
		for i+1 < len(r.fields) && r.fields[i+1].values == first.values {
			i++
			names = append(names, r.fields[i].name)
		}
		nodes = append(nodes, plain("%s in %s", strings.Join(names, " "), first.values))
	}
	return list(nodes...)
}
