// Package observe gathers facts about the values of inputs that share a layout. It draws no conclusions from them.
//
// An [Observer] mirrors the layout: it has a [Line] for each line and a [Repeat] for each repeat. A line has a [Column]
// for each of its fields, which sums up all the tokens that have stood there. The parts of a column are in numbers.go,
// strings.go and list.go. Facts about the rows of a repeat as a whole are in pairs.go and table.go.
//
// The facts are gathered as the inputs go by, so memory is needed only for the one list that is being read.
package observe

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Observer is the layout.Visitor that gathers the facts.
type Observer struct {
	Items []Item
	Names Names

	lines   map[*layout.Line]*Line
	repeats map[*layout.Repeat]*Repeat
	// lastLine saves looking up the same line for each row of a repeat.
	lastLine *Line
	// nextLengthSlot is the first spare slot that no line has taken for its length.
	nextLengthSlot layout.Slot
	poller         *interrupt.Poller
}

// Item has either a Line or a Repeat.
type Item struct {
	Line   *Line
	Repeat *Repeat
}

// New returns an Observer that has seen no input yet.
func New(l *layout.Layout, poller *interrupt.Poller) *Observer {
	o := &Observer{lines: map[*layout.Line]*Line{}, repeats: map[*layout.Repeat]*Repeat{}, poller: poller}
	o.nextLengthSlot = layout.FirstSpareSlot
	o.Items = o.mirror(l.Items, nil)
	return o
}

// mirror makes the items of a block. The scope has the slots that their numbers are compared with.
func (o *Observer) mirror(items []layout.Item, scope []layout.Slot) []Item {
	var mirrored []Item
	for _, item := range items {
		switch item := item.(type) {
		case *layout.Line:
			line := newLine(item, scope, o.poller)
			o.lines[item] = line
			if o.Names.Column != nil {
				o.Names.later = append(o.Names.later, line.Fields...)
			}
			scope = withSlots(scope, item.Slot, item.Before+item.After)
			mayBeString := item.Form == layout.Text || item.Before == 1 && item.Length == nil
			if mayBeString && len(items) > 1 && o.nextLengthSlot < KindSlot {
				line.LengthSlot = o.nextLengthSlot
				o.nextLengthSlot++
				scope = withSlots(scope, line.LengthSlot, 1)
			}
			mirrored = append(mirrored, Item{Line: line})
		case *layout.Repeat:
			body := o.mirror(item.Body, withSlots(scope, item.Index, 1))
			repeat := newRepeat(item, body, scope, o.poller)
			o.repeats[item] = repeat
			if line := repeat.OnlyLine(); line != nil && line.Layout.Before > 0 && o.Names.Column == nil {
				o.Names = Names{Column: line.Fields[0], current: map[string]bool{}}
			}
			mirrored = append(mirrored, Item{Repeat: repeat})
		}
	}
	return mirrored
}

// withSlots returns a scope with some more slots, which follow one another.
func withSlots(scope []layout.Slot, first layout.Slot, count int) []layout.Slot {
	scope = slices.Clone(scope)
	for i := range count {
		scope = append(scope, first+layout.Slot(i))
	}
	return scope
}

// Line records a row.
func (o *Observer) Line(line *layout.Line, row *layout.Row, values *layout.Values) bool {
	if o.lastLine == nil || o.lastLine.Layout != line {
		o.lastLine = o.lines[line]
	}
	o.lastLine.add(row, values)
	if len(o.Names.later) > 0 && row.Numbers < row.Tokens {
		o.Names.add(o.lastLine, row)
	}
	return true
}

// BeginRepeat starts new lists for the lines of a repeat.
func (o *Observer) BeginRepeat(repeat *layout.Repeat) {
	r := o.repeats[repeat]
	r.begin()
	if line := r.OnlyLine(); line != nil && slices.Contains(line.Fields, o.Names.Column) {
		o.Names.begin()
	}
}

// EndRepeat records the facts of a repeat as a whole.
func (o *Observer) EndRepeat(repeat *layout.Repeat, times int, values *layout.Values) {
	o.repeats[repeat].end(times, values)
}
