package declare

import (
	"maps"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// hasKinds reports whether rows that all have as many fields are kinds of query, which their first fields name.
func (w *writer) hasKinds(line *observe.Line) bool {
	const mostKinds = 6
	kinds := len(line.Kinds)
	if line.Layout.Form != layout.Fields || kinds < 2 || kinds > mostKinds || line.Rows <= kinds || !w.allowsRelations() {
		return false
	}
	first := line.Fields[0]
	if w.nameColumn != nil && (first == w.nameColumn || first.RefersToNames()) {
		return false
	}
	if !first.IsInteger() {
		return w.words(first, true) != nil || first.Strings.Length.Max > 1 && kinds <= 3 && line.Rows >= 2*kinds-1
	}
	return w.mayNumberKinds(line) && !w.mayBeIntervals(line)
}

// mayNumberKinds reports whether the first field of some rows has only the few small integers that number kinds.
func (w *writer) mayNumberKinds(line *observe.Line) bool {
	const highest, highestInSamples = 4, 3
	kinds := len(line.Kinds)
	if kinds < 2 || line.Layout.Form != layout.Fields || !line.Fields[0].IsInteger() {
		return false
	}
	n := line.Fields[0].Integers
	areNumbered := (n.Min == 0 || n.Min == 1) && n.Max <= highest && n.Max-n.Min+1 == int64(kinds)
	// Other small numbers, such as the left ends of intervals in a sample, grow with the values beside them.
	areOthersLarger := slices.ContainsFunc(line.Fields[1:], func(c *observe.Column) bool { return !c.IsInteger() || c.Integers.Max > n.Max+1 })
	areFrequent := !w.hasFewCases || n.Max <= highestInSamples && line.Rows >= 2*kinds
	return areNumbered && areOthersLarger && areFrequent
}

// mayBeIntervals reports whether the rows of some samples could start with "l r" as well as with their kinds.
func (w *writer) mayBeIntervals(line *observe.Line) bool {
	order := line.Fields[1].Integers.Against(line.Layout.Slot)
	return w.hasFewCases && order.AlwaysAtLeast()
}

// choice declares each kind of a line. The kinds may use the same names.
func (w *writer) choice(line *observe.Line, p place) *yaml.Node {
	kinds := slices.SortedFunc(slices.Values(line.Kinds), func(a, b *observe.Kind) int { return text.NaturalCompare(a.Word, b.Word) })
	namesBefore := maps.Clone(w.names)
	namesAfter := maps.Clone(w.names)
	var nodes []*yaml.Node
	for _, kind := range kinds {
		w.names = maps.Clone(namesBefore)
		l := w.newLineWriter(kind.Fields, observe.KindSlot, p)
		l.fields = []field{{node: kindWord(kind.Word)}}
		l.addFields(0, len(kind.Fields))
		nodes = append(nodes, blockMapping(l.keys()...))
		maps.Copy(namesAfter, w.names)
	}
	w.names = namesAfter
	maps.DeleteFunc(w.variables, func(slot layout.Slot, _ *variable) bool { return slot >= observe.KindSlot })
	if p.repeat != nil {
		w.noteGuess("The kinds of line may come in any order, with values that do not depend on earlier lines.")
	}
	return blockList(nodes...)
}

// kindWord declares the fixed word that starts a kind of line.
func kindWord(word string) *yaml.Node {
	if alphabet(word).without(lowerCase+upperCase) == "" || alphabet(word).without(digits) == "" {
		return plain("%s", word)
	}
	return mapping(entry{"text", quoted(word)})
}
