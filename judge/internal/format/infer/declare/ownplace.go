package declare

import (
	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// This file finds the indexes that never point at their own place, as nobody is their own neighbour or boss.

// ownPlace returns the place that the elements of a list are believed never to point at, as an expression over the
// index i. It is "" if they may.
func (w *writer) ownPlace(c *observe.Column, length *layout.Size) string {
	const enoughLists = 8
	if !w.hasListRules(c) || c.List.Lists < enoughLists || !pointsInto(c, length) {
		return ""
	}
	if c.Integers.Min == 0 {
		return textIf(c.List.AtPlaceFromZero == 0, "i-1")
	}
	return textIf(c.List.AtOwnPlace == 0, "i")
}

// ownRow is ownPlace for the arrays in the rows of a repeat, whose index has a name.
func (w *writer) ownRow(c *observe.Column, repeat *layout.Repeat, index string) string {
	if !w.allowsListRules() || w.hasFewCases || !pointsInto(c, repeat.Count) {
		return ""
	}
	seen := c.Integers.Against(repeat.Index)
	if seen.IsVoid {
		return ""
	}
	if c.Integers.Min == 0 {
		return textIf(seen.OneBelow == 0, index+"-1")
	}
	return textIf(seen.Equal == 0, index)
}

// pointsInto reports whether the integers of a column look like places in a list of some size.
func pointsInto(c *observe.Column, size *layout.Size) bool {
	if size == nil || !c.IsInteger() || *size != (layout.Size{Formula: layout.Value, A: size.A}) {
		return false
	}
	return c.Integers.Min >= 0 && isIndexInto(c, size.A)
}

func textIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
