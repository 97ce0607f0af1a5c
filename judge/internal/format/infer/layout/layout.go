// Package layout finds how some inputs are laid out: which lines they have, and which numbers say how many lines or
// values follow. It says nothing of the bounds of values.
//
// A [Layout] is a list of items, each a [Line] or a [Repeat]. [Find] searches for the simplest one that some inputs
// have in common, and [Layout.Walk] shows an input to a [Visitor], line by line.
//
// The search is in search.go. It reads all inputs side by side, and extends a partial layout by one item at a time.
// The items that could come next are in linemoves.go, repeatmoves.go and sentinel.go. Which layout is simpler is said
// by cost.go for an item, by penalty.go for the text that it is tried on, and by hints.go for the layout as a whole.
package layout

import "slices"

// Layout is the structure of an input.
type Layout struct {
	Items   []Item
	Spacing Spacing

	cost cost
}

// Spacing says which blanks of an input count.
type Spacing int

// The kinds of spacing.
const (
	// Strict has one space between values, none at the ends of a line, and a newline after every line.
	Strict Spacing = iota
	// Loose allows any blanks within a line, and any empty lines at the end of the input.
	Loose
	// LooseLines also allows empty lines anywhere.
	LooseLines
)

// Item is a *Line or a *Repeat.
type Item interface{ isItem() }

// Slot numbers the values that later items may depend on: the fields of lines, and the indexes of repeats.
type Slot int

// Line is one line of an input.
type Line struct {
	Form Form
	// Before and After are the numbers of single fields on either side of the array. A line with no array has only
	// fields Before it, and a line with no fields either is empty.
	Before, After int
	// Length is that of the array, or nil if there is none.
	Length *Size
	// Slot is that of the first field. The other fields follow in order.
	Slot Slot
}

// Form is the way in which a line is divided.
type Form int

// The forms of a line.
const (
	// Fields is a fixed number of values, and perhaps an array among them.
	Fields Form = iota
	// Choice starts with a word that says how many values follow.
	Choice
	// Text has any number of words.
	Text
)

// MaxFields is how many single fields a line can have. A longer line of a fixed length is an array.
const MaxFields = 8

// MaxKinds is how many different words the lines of a Choice can start with.
const MaxKinds = 16

// Repeat is some items that occur several times.
type Repeat struct {
	// Count is nil if the repetitions go on until the Sentinel or, without one, until the input ends.
	Count    *Size
	Sentinel string
	Body     []Item
	// Index is the slot of the repetition's number, which starts at 1.
	Index Slot
}

func (*Line) isItem()   {}
func (*Repeat) isItem() {}

// IsArray reports whether the line holds an array and nothing else.
func (l *Line) IsArray() bool { return l.Length != nil && l.Before+l.After == 0 }

// HasSeveralFields reports whether the line is a choice, or several fields with no array, as edges and queries are.
func (l *Line) HasSeveralFields() bool { return l.Form == Choice || l.Length == nil && l.Before > 1 }

// OnlyLine returns the line that is the whole body of the repeat, or nil.
func (r *Repeat) OnlyLine() *Line {
	if len(r.Body) != 1 {
		return nil
	}
	line, _ := r.Body[0].(*Line)
	return line
}

// RunsToEnd reports whether nothing but the end of the input stops the repeat.
func (r *Repeat) RunsToEnd() bool { return r.Count == nil && r.Sentinel == "" }

// Sizes lists the lengths of the arrays and the counts of the repeats among some items, and within them.
func Sizes(items []Item) []Size {
	var sizes []Size
	for _, item := range items {
		switch item := item.(type) {
		case *Line:
			if item.Length != nil {
				sizes = append(sizes, *item.Length)
			}
		case *Repeat:
			if item.Count != nil {
				sizes = append(sizes, *item.Count)
			}
			sizes = append(sizes, Sizes(item.Body)...)
		}
	}
	return sizes
}

// hasChoice reports whether a line among some items, or within them, is a Choice.
func hasChoice(items []Item) bool {
	return slices.ContainsFunc(items, func(item Item) bool {
		if repeat, ok := item.(*Repeat); ok {
			return hasChoice(repeat.Body)
		}
		line, _ := item.(*Line)
		return line.Form == Choice
	})
}
