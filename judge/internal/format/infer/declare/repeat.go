package declare

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// repeat declares a repeat, as one or more entries of "lines".
func (w *writer) repeat(r *observe.Repeat) []*yaml.Node {
	line := r.OnlyLine()
	holdsNames := line != nil && slices.Contains(line.Fields, w.nameColumn)
	if line != nil && line.Rows > 0 && r.Layout.Count != nil && !holdsNames {
		if graph := w.graph(r, line); graph != nil {
			return []*yaml.Node{graph}
		}
		if table := w.table(r, line); table != nil {
			return table
		}
	}

	var keys []entry
	if r.Layout.Count == nil {
		keys = w.untilKeys(r, "lines")
	} else {
		keys = []entry{{"count", plain("%s", w.expression(*r.Layout.Count))}}
	}
	inside := place{repeat: r}
	if line != nil && line.Elements != nil && len(w.sizesFrom(r.Layout.Index)) == 0 && w.ownRow(line.Elements, r.Layout, "i") != "" {
		inside.indexName = w.newName("v j")
		keys = append(keys, entry{"index", plain("%s", inside.indexName)})
	}
	switch {
	case line != nil && line.Layout.Form == layout.Choice, line != nil && w.hasKinds(line):
		keys = append(keys, w.line(line, inside)...)
	case line != nil && line.Layout.Length == nil && len(line.Fields) > 0:
		keys = append(keys, w.rowKeys(r, line)...)
	default:
		keys = append(keys, entry{"lines", w.items(r.Body, inside)})
	}
	keys = append(keys, w.sumKeys(r)...)
	if holdsNames {
		return []*yaml.Node{nameState(), oneEntry("repeat", keys...)}
	}
	return []*yaml.Node{oneEntry("repeat", keys...)}
}

// rowKeys declares the only line of a repeat, and the rules that hold between its rows.
func (w *writer) rowKeys(r *observe.Repeat, line *observe.Line) []entry {
	l := w.newLineWriter(line.Fields, line.Layout.Slot, place{repeat: r})
	// If the first field may be either a kind or a left end, only the values that were seen are right for both.
	l.keepsFirstAsSeen = len(line.Fields) > 2 && w.mayNumberKinds(line)
	l.addFields(0, len(line.Fields))
	l.addConditions(line)
	for i, c := range line.Fields {
		ownPlace := w.ownPlace(c, r.Layout.Count)
		v := l.variableAt(i)
		if ownPlace != "" && v != nil {
			l.addCondition(v.name + " != " + ownPlace)
		}
	}
	if l.addFollowingIntervals(r) {
		return l.keys()
	}
	rules := slices.Concat(l.sortedKeys(), l.distinctKeys(r))
	return append(l.keys(), rules...)
}

// areApart reports whether a field and the next are believed to be intervals that each start after the last one ends.
func (l *lineWriter) areApart(i int) bool {
	repeat := l.place.repeat
	if repeat == nil || i < 0 || i >= len(repeat.Gaps) || l.firstSlot == observe.KindSlot || !l.allowsListRules() {
		return false
	}
	// Queries, which follow a list, are apart by chance more often than intervals that are the data themselves.
	enoughRows := 1
	if l.hasList {
		enoughRows = 3
	}
	gap := repeat.Gaps[i]
	return l.rangeStep() == 1 && l.startsRange(i) && gap.AlwaysAtLeast() && gap.Above >= enoughRows
}

// addFollowingIntervals adds the condition that each interval starts after the last one ends, and reports whether
// that is believed.
func (l *lineWriter) addFollowingIntervals(repeat *observe.Repeat) bool {
	for i, gap := range repeat.Gaps {
		start, end := l.variableAt(i), l.variableAt(i+1)
		if start == nil || end == nil || !l.areApart(i) {
			continue
		}
		operator := ">="
		if gap.Equal == 0 {
			operator = ">"
		}
		l.addCondition(fmt.Sprintf("%s %s prev(%s)", start.name, operator, end.name))
		return true
	}
	return false
}

// sortedKeys declares the first field by which the rows are sorted. Any further one gets a condition.
func (l *lineWriter) sortedKeys() []entry {
	var keys []entry
	for i, c := range l.columns {
		order := l.order(c)
		v := l.variableAt(i)
		switch {
		case order == "" || v == nil || v.values == indexValues:
		case keys != nil && !l.hasFewCases || keys == nil && l.dependsOnOwnLine(v):
			l.addCondition(fmt.Sprintf("%s %s prev(%[1]s)", v.name, comparisonOf(order, c.List)))
		case keys == nil:
			l.noteRule("%s is in %s order", v.name, order)
			keys = []entry{{"sorted", plain("%s", strings.TrimSuffix(v.name+" "+order, " "+ascending))}}
		}
	}
	return keys
}

// dependsOnOwnLine reports whether another field of its line bounds a variable. The key "sorted" does not allow that.
func (l *lineWriter) dependsOnOwnLine(v *variable) bool {
	isOnLine := func(other *variable) bool { return other != nil && other.slot >= l.firstSlot && other.slot < v.slot }
	return isOnLine(v.lower) || slices.ContainsFunc(v.uppers, func(r relation) bool { return isOnLine(r.to) })
}

// comparisonOf returns the operator that holds between each element of a sorted list and the one before it.
func comparisonOf(order string, list *observe.List) string {
	operator := ">"
	if order == descending {
		operator = "<"
	}
	if list.Ties > 0 {
		return operator + "="
	}
	return operator
}

func (l *lineWriter) distinctKeys(repeat *observe.Repeat) []entry {
	for i, c := range l.columns {
		f := l.fields[i]
		if f.name != "" && f.values != indexValues && (l.isDistinct(c) || c == l.nameColumn) {
			l.noteRule("no two rows have the same %s", f.name)
			return []entry{{"distinct", list(plain("%s", f.name))}}
		}
	}
	if !l.arePairsDistinct(repeat) {
		return nil
	}
	first, second := l.fields[0].name, l.fields[1].name
	l.noteRule("no two rows have the same %s and %s", first, second)
	return []entry{{"distinct", list(plain("%s", first), plain("%s", second))}}
}

// arePairsDistinct reports whether no two rows are believed to have the same first two fields. Points usually have
// to differ, while queries, which follow a list, usually need not.
func (l *lineWriter) arePairsDistinct(repeat *observe.Repeat) bool {
	const enoughPairs = 6
	pairs := repeat.Pairs
	if pairs == nil || pairs.IsVoid || pairs.HasDuplicate || !l.allowsListRules() || repeat.Times.Max < 2 {
		return false
	}
	if l.variableAt(0) == nil || l.variableAt(1) == nil || l.fields[0].values == indexValues {
		return false
	}
	return !l.hasFewCases || !l.hasList && pairs.Count >= enoughPairs && l.fields[0].name != "l"
}
