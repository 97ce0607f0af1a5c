package declare

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// Answers says whether the answers have a line for each repetition of a repeat.
type Answers int

// What the answers show.
const (
	AnswersUnknown  Answers = iota
	AnswersOneEach          // Every answer has as many lines as there are repetitions.
	AnswersSomeEach         // No answer has fewer.
	AnswersFewer            // Some answer has fewer.
)

// With returns what the answers show once there is one more, which has some lines for so many repetitions.
func (a Answers) With(lines, repetitions int) Answers {
	switch {
	case lines < repetitions:
		return AnswersFewer
	case lines > repetitions:
		return max(a, AnswersSomeEach)
	}
	return max(a, AnswersOneEach)
}

// file declares the keys of the whole block.
func (w *writer) file(evidence Evidence) *yaml.Node {
	var entries []entry
	if evidence.Layout.Spacing != layout.Strict {
		entries = append(entries, entry{"spacing", plain("loose")})
	}
	if evidence.Layout.Spacing == layout.LooseLines {
		w.noteUnexplained("The empty lines follow no rule, so new inputs have none.")
	}
	tests := w.repeatOfTests(evidence)
	if tests == nil {
		return blockMapping(append(entries, entry{"lines", w.items(evidence.Items, place{})})...)
	}

	var keys []entry
	if tests.Layout.Count == nil {
		keys = w.untilKeys(tests, "tests")
	} else {
		keys = []entry{{"count", plain("%s", w.timesOf(tests, "tests"))}}
	}
	// The count of the tests is no size of a test.
	w.sizes = layout.Sizes(tests.Layout.Body)
	lines := w.items(tests.Body, place{})
	keys = append(keys, w.sumKeys(tests)...)
	return blockMapping(append(entries, entry{"tests", mapping(keys...)}, entry{"lines", lines})...)
}

// repeatOfTests returns the repeat whose repetitions are independent tests, or nil.
func (w *writer) repeatOfTests(evidence Evidence) *observe.Repeat {
	items := evidence.Items
	repeat := items[len(items)-1].Repeat
	if repeat == nil || len(w.sizesFrom(repeat.Layout.Index)) > 0 || evidence.Answers == AnswersFewer {
		return nil
	}
	isWholeFile := len(items) == 1 && repeat.Layout.Count == nil
	if !isWholeFile && !w.isCountedByFirstLine(items, repeat) {
		return nil
	}
	line := repeat.OnlyLine()
	if line == nil {
		return repeat
	}
	// Rows that each get a line of output could also be the items of one list. Many cases would show its rules.
	isList := slices.ContainsFunc(line.Fields, func(c *observe.Column) bool {
		return !w.hasFewCases && (w.order(c) != "" || !isWholeFile && isIndexInto(c, repeat.Layout.Count.A))
	})
	if evidence.Answers != AnswersOneEach || isList || line.Layout.Form == layout.Choice || w.hasKinds(line) {
		return nil
	}
	return repeat
}

// isIndexInto reports whether the integers of a column reach the value of a slot, and never pass it.
func isIndexInto(c *observe.Column, slot layout.Slot) bool {
	seen := c.Integers.Against(slot)
	return seen.AlwaysAtMost() && seen.ComesWithinOne() && c.Integers.Max > 1
}

// isCountedByFirstLine reports whether the items are one number, and then a repeat that alone depends on it.
func (w *writer) isCountedByFirstLine(items []observe.Item, repeat *observe.Repeat) bool {
	first := items[0].Line
	if len(items) != 2 || first == nil || len(first.Fields) != 1 || !first.Fields[0].IsInteger() || first.Elements != nil || repeat.Layout.Count == nil {
		return false
	}
	slot := first.Layout.Slot
	return *repeat.Layout.Count == layout.Size{Formula: layout.Value, A: slot} && len(w.sizesFrom(slot)) == 1
}

// timesOf bounds the number of repetitions of tests, or of lines that nothing counts. One is always enough.
func (w *writer) timesOf(repeat *observe.Repeat, what string) interval {
	times := w.widen(repeat.Times, sizeRole)
	times.lo = min(times.lo, 1)
	w.noteWidening("the number of "+what, repeat.Times, times)
	return times
}

// untilKeys declares how a repeat that has no count ends.
func (w *writer) untilKeys(repeat *observe.Repeat, what string) []entry {
	keys := []entry{{"until", quoted(repeat.Layout.Sentinel)}}
	if repeat.Layout.RunsToEnd() {
		keys[0].value = plain("eof")
		w.noteUnexplained("No number in the input counts the %s, so they go on to its end.", what)
	}
	times := w.timesOf(repeat, what)
	if times.lo != 1 {
		keys = append(keys, entry{"min", plain("%d", times.lo)})
	}
	return append(keys, entry{"max", plain("%s", number(times.hi))})
}

// sumKeys bounds the sums of the sizes in the body of a repeat, if the cases never have many large ones together.
func (w *writer) sumKeys(repeat *observe.Repeat) []entry {
	const leastLarge = 1000
	var sums []entry
	for _, item := range repeat.Body {
		if item.Line == nil {
			continue
		}
		for i, column := range item.Line.Fields {
			v := w.variables[item.Line.Layout.Slot+layout.Slot(i)]
			if v == nil || !v.isSize || column.List.HasHugeSum || !w.allowsListRules() {
				continue
			}
			most := max(column.List.Sums.Max, v.bounds.hi)
			if float64(v.bounds.hi)*float64(repeat.Times.Max) > 2*float64(max(most, leastLarge)) {
				w.noteRule("the sum of %s is at most %s", v.name, number(most))
				sums = append(sums, entry{v.name, plain("%s", number(most))})
			}
		}
	}
	if len(sums) == 0 {
		return nil
	}
	return []entry{{"sum", mapping(sums...)}}
}
