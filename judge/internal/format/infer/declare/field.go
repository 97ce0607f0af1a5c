package declare

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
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
	if i > 0 {
		s.neighbour = l.variables[slot-1]
		s.endsRange = l.startsRange(i - 1)
		s.isApart = l.areApart(i - 1)
	}
	if l.startsRange(i) {
		s.rangeEnd = l.columns[i+1].Integers
	}
	if repeat := l.place.repeat; repeat != nil {
		s.length = repeat.Layout.Count
		s.index = &repeat.Layout.Index
	}
	v := &variable{name: l.nameOf(i, s), slot: slot, seen: c.Integers, isSize: s.role.isSize}
	v.isFirst = len(l.variables) == 0
	v.declaredIntegers = l.integers(v.name, s)
	for _, other := range l.unequalTo(s, l.firstSlot) {
		l.addCondition(fmt.Sprintf("%s != %s", other.name, v.name))
	}
	l.noteEqualSizes(v)
	l.variables[slot] = v
	if c.Padded > 0 {
		digits := plain("%d", c.Strings.Length.Min)
		return field{name: v.name, node: mapping(entry{"name", plain("%s", v.name)}, entry{"values", plain("%s", v.values)}, entry{"digits", digits})}
	}
	return field{name: v.name, values: v.values}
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

// startsRange reports whether a field is believed never to be above the next, as the left end of an interval is not.
func (l *lineWriter) startsRange(i int) bool {
	if i < 0 || i+1 >= len(l.columns) || !l.columns[i].IsInteger() || !l.columns[i+1].IsInteger() {
		return false
	}
	start, end := l.columns[i].Integers, l.columns[i+1].Integers
	seen := end.Against(l.firstSlot + layout.Slot(i))
	// In samples, a place in a list is often below the value beside it, which is then beyond the end of the list.
	isPlaceAndValue := l.hasFewCases && l.hasList && l.isWithinSize(start) && !l.isWithinSize(end)
	return seen.AlwaysAtLeast() && seen.Count() > 1 && !isPlaceAndValue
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
	case l.startsRange(i) && (s.isMany || len(l.variables) > i) && !l.names["l"] && !l.names["r"]:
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
