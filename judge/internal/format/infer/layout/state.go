package layout

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// state is a partial layout, with the place that it has reached in each input. It is never changed.
type state struct {
	// items are those of the innermost block that is still open, or else of the whole input.
	items []Item
	// cursors have one place for each input. In an open block they follow only its first repetition.
	cursors []cursor
	// scope has the slots that a size may depend on, and used the sizes so far.
	scope    []Slot
	used     []Size
	nextSlot Slot
	// block is nil at the top level.
	block *openBlock
}

// openBlock is a repeat of several lines whose body is not yet complete.
type openBlock struct {
	// repeat lacks its Body.
	repeat Repeat
	// outer is the state just before the repeat.
	outer *state
	depth int
}

func (s *state) depth() int {
	if s.block == nil {
		return 0
	}
	return s.block.depth
}

func (s *state) isAtStart() bool { return s.block == nil && len(s.items) == 0 }

func (s *state) startsBlock() bool { return s.block != nil && len(s.items) == 0 }

// isMoreThanOneLine reports whether the items are several, or a repeat.
func (s *state) isMoreThanOneLine() bool {
	return len(s.items) > 1 || len(s.items) == 1 && (&Repeat{Body: s.items}).OnlyLine() == nil
}

// isComplete reports whether the layout explains all of every input.
func (s *state) isComplete() bool { return s.block == nil && s.bytesLeft() == 0 }

func (s *state) bytesLeft() int {
	left := 0
	for i := range s.cursors {
		left += len(s.cursors[i].rest)
	}
	return left
}

// followsField reports whether a slot is that of a field which is not the first of its line.
func (s *state) followsField(slot Slot) bool {
	return slices.ContainsFunc(s.items, func(item Item) bool {
		line, isLine := item.(*Line)
		return isLine && line.Slot < slot && slot < slotAfter(line)
	})
}

// recentSlots returns the slots that sizes are tried from.
func (s *state) recentSlots() []Slot {
	const most = 10
	return s.scope[max(len(s.scope)-most, 0):]
}

// with returns the state after one more item, which has moved the cursors to new places.
func (s *state) with(item Item, cursors []cursor, nextSlot Slot) *state {
	next := &state{
		items:    append(slices.Clip(s.items), item),
		cursors:  cursors,
		scope:    slices.Clip(s.scope),
		used:     slices.Concat(s.used, Sizes([]Item{item})),
		nextSlot: nextSlot,
		block:    s.block,
	}
	line, isLine := item.(*Line)
	if !isLine {
		return next
	}
	for slot := line.Slot; slot < nextSlot; slot++ {
		isSize := func(c cursor) bool { return 0 <= c.values[slot] && c.values[slot] <= maxSize }
		if lists.All(cursors, isSize) {
			next.scope = append(next.scope, slot)
		}
	}
	return next
}

// inside returns the state at the start of the first repetition of a repeat. It has no cursor for an input in which
// the repeat is empty, and it is nil if a count is impossible or if the repeat is empty in all.
func (s *state) inside(repeat Repeat) *state {
	inner := &state{
		scope:    s.scope,
		used:     slices.Concat(s.used, Sizes([]Item{&repeat})),
		nextSlot: repeat.Index + 1,
		block:    &openBlock{repeat: repeat, outer: s, depth: s.depth() + 1},
	}
	for _, c := range s.cursors {
		isEmpty := c.atEnd()
		switch {
		case repeat.Count != nil:
			count := repeat.Count.Of(&c.values)
			if count < 0 || count > len(c.rest) {
				return nil
			}
			isEmpty = count == 0
		case repeat.Sentinel != "":
			isEmpty = c.skipSentinel(repeat.Sentinel)
		}
		if !isEmpty {
			c.values[repeat.Index] = 1
			inner.cursors = append(inner.cursors, c)
		}
	}
	if len(inner.cursors) == 0 {
		return nil
	}
	return inner
}
