package declare

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// array declares a line that is one array, or the parents of a tree.
func (w *writer) array(line *observe.Line, p place) entry {
	if keys := w.parentsKeys(line); keys != nil {
		return entry{"tree", mapping(keys...)}
	}
	return entry{"array", mapping(w.arrayKeys(line, p)...)}
}

func (w *writer) arrayKeys(line *observe.Line, p place) []entry {
	name := w.newName(arrayNames)
	c := line.Elements
	length := line.Layout.Length
	w.hasList = true
	keys := []entry{{"name", plain("%s", name)}, {"length", plain("%s", w.expression(*length))}}
	if w.isPermutation(c) {
		w.noteRule("%s is a permutation", name)
		if c.List.FromZero {
			last := layout.Size{Formula: length.Formula, A: length.A, B: length.B, Plus: length.Plus - 1}
			keys = append(keys, entry{"values", plain("0..%s", w.expression(last))})
		}
		return slices.Concat(keys, []entry{flag("permutation")}, w.elementConditions(name, line, p))
	}
	keys = append(keys, w.elementKeys(name, c, length)...)
	if order := w.order(c); order != "" {
		w.noteRule("%s is in %s order", name, order)
		keys = append(keys, entry{"sorted", plain("%s", order)})
	}
	if w.isDistinct(c) {
		w.noteRule("the elements of %s are distinct", name)
		keys = append(keys, flag("distinct"))
	}
	if total := w.totalOf(c); total != nil {
		w.noteRule("the sum of %s is %s", name, total.name)
		return append(keys, entry{"sum", plain("%s", total.name)}) // An array cannot have conditions too.
	}
	return append(keys, w.elementConditions(name, line, p)...)
}

// elementConditions declares what each element of an array differs from.
func (w *writer) elementConditions(name string, line *observe.Line, p place) []entry {
	c := line.Elements
	others := []string{w.ownPlace(c, line.Layout.Length), textIf(w.neighboursDiffer(c), "prev("+name+")")}
	if p.indexName != "" {
		others = append(others, w.ownRow(c, p.repeat.Layout, p.indexName))
	}
	var conditions []string
	for _, other := range others {
		if other != "" {
			w.noteRule("%s != %s", name, other)
			conditions = append(conditions, name+" != "+other)
		}
	}
	return assertKeys(conditions)
}

// elementKeys declares what each element of an array or a matrix is.
func (w *writer) elementKeys(name string, c *observe.Column, length *layout.Size) []entry {
	switch {
	case c.Count == 0:
		w.noteUnexplained("%s is empty in every case, so its elements are a guess.", name)
		return []entry{{"values", plain("1..10")}}
	case c.IsInteger() && !w.isDigitString(c):
		declared := w.integers(name, subject{seen: c.Integers, negatives: c.Negatives, role: role{least: 1}, isMany: true, length: length})
		return []entry{{"values", plain("%s", declared.values)}}
	case c.IsNumber() && !w.isDigitString(c):
		return w.decimalKeys(name, c)
	}
	words := w.words(c, true)
	switch {
	case len(words) > 1 && arePlainWords(words):
		return []entry{{"values", plain("%s", strings.Join(words, "|"))}}
	case len(words) > 0:
		return []entry{wordsKey(words)}
	}
	return []entry{{"values", mapping(w.stringKeys(name, c)...)}}
}

// hasListRules reports whether a column forms lists about which rules may be declared.
func (w *writer) hasListRules(c *observe.Column) bool {
	return w.allowsListRules() && c.List != nil && c.List.Lists > 0
}

// enoughNeighbours is how many pairs of neighbours seldom fall into an order, or a permutation, by chance.
const enoughNeighbours = 4

func (w *writer) isPermutation(c *observe.Column) bool {
	if !w.hasListRules(c) || !c.IsInteger() {
		return false
	}
	l := c.List
	// A sample that is just 1, 2, 3 and so on is the plainest array, and no evidence of a permutation.
	return (l.FromOne || l.FromZero) && l.Falls > 0 && l.Rises+l.Falls >= enoughNeighbours
}

// The orders of a sorted list.
const (
	ascending  = "ascending"
	descending = "descending"
)

// order returns ascending or descending if the lists of a column are believed to be sorted, and otherwise "".
func (w *writer) order(c *observe.Column) string {
	if !w.hasListRules(c) || !c.IsInteger() {
		return ""
	}
	l := c.List
	// Samples are often written in order for no reason, so one list has to be longer than several together.
	enough := enoughNeighbours
	if l.Lists == 1 {
		enough++
	}
	switch {
	case l.Falls == 0 && l.Rises >= enough:
		return ascending
	case l.Rises == 0 && l.Falls >= enough:
		return descending
	}
	return ""
}

// isDistinct reports whether the lists of a column are believed never to have an element twice.
func (w *writer) isDistinct(c *observe.Column) bool {
	const enoughExpected, enoughLists = 4, 8
	if !w.hasListRules(c) || c.List.MayRepeat || c.Decimals.Count > 0 {
		return false
	}
	switch l := c.List; {
	case !w.hasFewCases:
		// Those who write many cases try equal elements, if they are allowed.
		return l.Lists >= enoughLists
	case c.IsInteger():
		return l.ExpectedRepeats >= enoughExpected || w.order(c) != ""
	}
	return c.Count > enoughNeighbours && c.Strings.Length.Max > 1 && w.words(c, true) == nil
}

// neighboursDiffer reports whether the lists of a column, which repeat elements, are believed never to do so at once.
func (w *writer) neighboursDiffer(c *observe.Column) bool {
	const enoughLists = 12
	return w.hasListRules(c) && c.IsInteger() && !w.hasFewCases && c.List.Lists >= enoughLists && c.List.Ties == 0 && c.List.MayRepeat
}

// totalOf returns the variable that is believed to be the sum of each list of a column, or nil.
func (w *writer) totalOf(c *observe.Column) *variable {
	if !w.hasListRules(c) || !c.IsInteger() || c.Integers.Max <= 1 {
		return nil
	}
	for _, seen := range c.List.Sums.Comparisons {
		if v := w.variables[seen.Slot]; v != nil && seen.AlwaysEqual() && c.List.Lists > 1 {
			return v
		}
	}
	return nil
}
