package declare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// These are the names that statements usually give to each kind of value, with the likeliest first.
const (
	sizeNames      = "n m k p"
	queryNames     = "q m k"
	rowSizeNames   = "k c p"
	parameterNames = "k x y z d p c b"
	scalarNames    = "a b c d e f g h x y z"
	columnNames    = "x y z c d e f h"
	arrayNames     = "a b c d e"
	stringNames    = "s t x y z"
	tableNames     = "g h"
)

// newName takes the first of some names that is free. If none is, it numbers the first.
func (w *writer) newName(names string) string {
	choices := strings.Fields(names)
	for number := 2; ; number++ {
		free := slices.IndexFunc(choices, func(name string) bool { return !w.names[name] })
		if free >= 0 {
			w.names[choices[free]] = true
			return choices[free]
		}
		choices = []string{fmt.Sprint(strings.Fields(names)[0], number)}
	}
}

// expression writes a size with the names of its variables. A slot that has none is the index of a repeat.
func (w *writer) expression(size layout.Size) string {
	return size.Expression(func(slot layout.Slot) string {
		if v := w.variables[slot]; v != nil {
			return v.name
		}
		return "i"
	})
}

// sizesFrom lists the sizes that depend on a slot.
func (w *writer) sizesFrom(slot layout.Slot) []layout.Size {
	var sizes []layout.Size
	for _, size := range w.sizes {
		if size.DependsOn(slot) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// countsRows reports whether a slot is the count of some rows of several values, such as edges or queries.
func (w *writer) countsRows(slot layout.Slot) bool { return slices.Contains(w.rowCounts, slot) }

// rowCountsOf lists the slots that count rows of several values among some items.
func rowCountsOf(items []layout.Item) []layout.Slot {
	var slots []layout.Slot
	for _, item := range items {
		repeat, isRepeat := item.(*layout.Repeat)
		if !isRepeat {
			continue
		}
		line := repeat.OnlyLine()
		if line != nil && repeat.Count != nil && line.HasSeveralFields() {
			slots = append(slots, repeat.Count.Slots()...)
		}
		slots = append(slots, rowCountsOf(repeat.Body)...)
	}
	return slots
}

// countOfLastRepeat returns the slot that counts the innermost repeat with which some items end, or -1.
func countOfLastRepeat(items []layout.Item) layout.Slot {
	repeat, ok := items[len(items)-1].(*layout.Repeat)
	switch {
	case !ok:
		return -1
	case repeat.OnlyLine() == nil:
		return countOfLastRepeat(repeat.Body)
	case repeat.Count == nil || repeat.Count.Formula != layout.Value:
		return -1
	}
	return repeat.Count.A
}

// noteEqualSizes says that the cases cannot tell a size from an earlier number, if the two are always equal.
func (w *writer) noteEqualSizes(v *variable) {
	for _, seen := range v.seen.Comparisons {
		other := w.variables[seen.Slot]
		if other != nil && seen.AlwaysEqual() && (v.isSize || other.isSize) {
			w.noteGuess("%s and %s are equal in every case, so the format may have one in the place of the other.", other.name, v.name)
		}
	}
}
