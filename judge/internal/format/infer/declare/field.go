package declare

import (
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

func (l *lineWriter) field(i int) field {
	c := l.columns[i]
	slot := l.firstSlot + layout.Slot(i)
	delete(l.variables, slot) // The kinds of a choice share their slots.
	isSize := len(l.sizesFrom(slot)) > 0
	switch {
	case isSize || c.IsInteger() && !l.isDigitString(c):
		return l.integerField(i)
	case c == l.nameColumn || l.nameKeys != nil && c.RefersToNames():
		return l.nameField(i)
	case c.IsNumber() && !l.isDigitString(c):
		name := l.newName(columnNames)
		return field{name: name, node: mapping(append([]entry{{"name", plain("%s", name)}}, l.decimalKeys(name, c)...)...)}
	}
	return l.stringField(c)
}

func (l *lineWriter) integerField(i int) field {
	c := l.columns[i]
	slot := l.firstSlot + layout.Slot(i)
	s := subject{seen: c.Integers, negatives: c.Negatives, role: l.roleOf(i), isMany: l.place.repeat != nil}
	step := l.rangeStep()
	if i >= step {
		s.neighbour = l.variableAt(i - step)
		s.endsRange = l.startsRange(i - step)
		s.isApart = l.areApart(i - step)
	}
	if l.startsRange(i) {
		s.rangeEnd = l.columns[i+step].Integers
	}
	if repeat := l.place.repeat; repeat != nil {
		s.length = repeat.Layout.Count
		s.isInRow = true
	}
	if l.place.repeat != nil && l.place.indexName == "" && l.firstSlot != observe.KindSlot {
		s.index = &l.place.repeat.Layout.Index
	}
	v := &variable{name: l.nameOf(i, s), slot: slot, seen: c.Integers, isSize: s.role.isSize}
	v.isFirst = len(l.variables) == 0
	v.declaredIntegers = l.valuesOf(i, v, s)
	for _, other := range l.unequalTo(s, l.firstSlot) {
		l.addCondition(fmt.Sprintf("%s != %s", other.name, v.name))
	}
	l.noteEqualSizes(v)
	l.variables[slot] = v
	if c.Padded > 0 {
		return field{name: v.name, node: paddedInteger(v.name, v.values, c.Strings.Length.Min)}
	}
	return field{name: v.name, values: v.values}
}

// paddedInteger declares an integer that leading zeros fill up to a width.
func paddedInteger(name, values string, width int64) *yaml.Node {
	return mapping(entry{"name", plain("%s", name)}, entry{"values", plain("%s", values)}, entry{"digits", plain("%d", width)})
}

// valuesOf declares the values of an integer field.
func (l *lineWriter) valuesOf(i int, v *variable, s subject) declaredIntegers {
	if i == 0 && l.keepsFirstAsSeen {
		seen := interval{v.seen.Min, v.seen.Max}
		l.noteGuess("%s may say which kind of line this is, so it has only the values that were seen.", v.name)
		return declaredIntegers{values: seen.String(), bounds: seen}
	}
	if original := l.copiedSize(v); original != nil {
		l.noteRule("%s == %s", v.name, original.name)
		return declaredIntegers{values: original.name + ".." + original.name, bounds: original.bounds}
	}
	return l.integers(v.name, s)
}

// copiedSize returns the size on an earlier line that a size has followed through several values, or nil.
func (l *lineWriter) copiedSize(v *variable) *variable {
	for _, r := range l.relations(subject{seen: v.seen}) {
		if v.isSize && r.to.isSize && r.to.slot < l.firstSlot && r.seen.AlwaysEqual() && v.seen.Min < v.seen.Max {
			return r.to
		}
	}
	return nil
}

// roleOf says how the bounds of an integer field may be widened, so that the sizes which follow from it stay sensible.
func (l *lineWriter) roleOf(i int) role {
	slot := l.firstSlot + layout.Slot(i)
	result := role{least: 1, isSize: l.lengthSlots[slot]}
	// The first number of a test is nearly always a size, even if it counts vertices or places and no lines.
	if len(l.variables) == 0 && len(l.sizes) > 0 && len(l.columns) > 1 && l.place.repeat == nil && !l.hasFewCases {
		result.isSize = true
	}
	for _, size := range l.sizesFrom(slot) {
		result.isSize = true
		result.least = max(result.least, int64(1-size.Plus))
		result.keepsMax = result.keepsMax || size.Formula == layout.PowerOfTwo
		if size.Formula == layout.Half || size.Formula == layout.Pairs {
			result.least = max(result.least, 2)
		}
	}
	// A number that is always the same, before other lines, may count some of them. Samples show that only of a 1
	// that stands alone on the first line, which often counts tests.
	seen := l.columns[i].Integers
	mayCountTests := slot == 0 && len(l.columns) == 1 && seen.Max == 1
	if !result.isSize && seen.Min == seen.Max && l.hasSeveralLines && (mayCountTests || !l.hasFewCases) {
		result.keepsMax = true
	}
	return result
}

// rangeStep is how far the right end of an interval stands after its left end. That is 2 for the corners of a
// rectangle, as in "x1 y1 x2 y2", and otherwise 1.
func (l *lineWriter) rangeStep() int {
	const corners = 4
	areTwoIntervals := l.isNeverAbove(0, 1) && l.isNeverAbove(2, 3)
	if len(l.columns) >= corners && l.isNeverAbove(0, 2) && l.isNeverAbove(1, 3) && !areTwoIntervals {
		return 2
	}
	return 1
}

// isNeverAbove reports whether one field was at most a later one, in several rows.
func (l *lineWriter) isNeverAbove(i, later int) bool {
	if i < 0 || later >= len(l.columns) || !l.columns[i].IsInteger() || !l.columns[later].IsInteger() {
		return false
	}
	seen := l.columns[later].Integers.Against(l.firstSlot + layout.Slot(i))
	return seen.AlwaysAtLeast() && seen.Count() > 1
}

// startsRange reports whether a field is believed to be the left end of an interval.
func (l *lineWriter) startsRange(i int) bool {
	end := i + l.rangeStep()
	if !l.isNeverAbove(i, end) {
		return false
	}
	// In samples, a place in a list is often below the value beside it, which is then beyond the end of the list.
	isPlaceAndValue := l.hasFewCases && l.hasList && l.isWithinSize(l.columns[i].Integers) && !l.isWithinSize(l.columns[end].Integers)
	return !isPlaceAndValue
}

// nameOf chooses the name that a statement would give to an integer field.
func (l *lineWriter) nameOf(i int, s subject) string {
	hasSizes := len(l.sizes) > 0
	switch {
	case s.role.isSize && l.place.isRow():
		return l.newName(rowSizeNames)
	case s.role.isSize && l.hasList:
		return l.newName(l.namesOfLaterSize(l.firstSlot + layout.Slot(i)))
	case s.role.isSize || len(l.variables) == 0 && !s.isMany && (hasSizes || len(l.columns) == 1):
		return l.newName(sizeNames)
	case l.rangeStep() == 1 && l.startsRange(i) && (s.isMany || len(l.variables) > i) && !l.names["l"] && !l.names["r"]:
		return l.newName("l")
	case l.startsRange(i-1) && s.neighbour != nil && s.neighbour.name == "l":
		return l.newName("r")
	case s.isMany:
		return l.newName(columnNames)
	case hasSizes:
		return l.newName(parameterNames)
	}
	return l.newName(scalarNames)
}

// namesOfLaterSize gives the names for a size that comes after a list. If it counts the last thing, those are queries.
func (w *writer) namesOfLaterSize(slot layout.Slot) string {
	if w.countsLastRepeat == slot {
		return queryNames
	}
	return sizeNames
}
