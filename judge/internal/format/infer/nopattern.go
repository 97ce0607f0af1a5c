package infer

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/declare"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// hasNoPattern reports whether a format would say no more than "lines of any characters". Any text has that format, so
// inputs made from it would have nothing in common with the cases.
func hasNoPattern(evidence declare.Evidence) bool {
	followsValue := func(size layout.Size) bool { return size.Formula != layout.Constant }
	return !slices.ContainsFunc(layout.Sizes(evidence.Layout.Items), followsValue) && slices.ContainsFunc(evidence.Items, isNoise)
}

// isNoise reports whether an item has strings in which most of the punctuation of a keyboard occurs.
func isNoise(item observe.Item) bool {
	if item.Repeat != nil {
		return slices.ContainsFunc(item.Repeat.Body, isNoise)
	}
	line := item.Line
	var chars observe.CharCounts
	add := func(c *observe.Column) {
		for char, count := range c.Strings.Chars {
			chars[char] += count
		}
	}
	for _, c := range line.Fields {
		add(c)
	}
	if line.Text != nil {
		add(line.Text.Tokens)
	}
	const manyMarks = 20
	marks := 0
	for char, count := range chars {
		if count > 0 && !observe.IsAlphanumeric(byte(char)) {
			marks++
		}
	}
	return marks >= manyMarks
}
