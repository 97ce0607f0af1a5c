// Package edit changes a valid input in ways that respect its format, for mutation and shrinking.
//
// A Draft holds the input as a tree of format.Node, and indexes the tree by what an edit wants to
// change: a Column is all values of a variable, a Text is a string or a grid, and an Axis is a size
// with every List that grows with it. An edit need not leave the input valid, since
// generate.FromDraft repairs what it can when it writes the draft.
//
// A new kind of item or field is indexed in scan.go. If removing a part of it takes more than
// cutting a list, as with the vertices of a graph, that goes beside graph.go.
package edit

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Draft is a valid input as a tree, with an index of how its parts depend on each other.
// Edits change the tree in place, and Revert takes them back.
type Draft struct {
	Format  *format.Format
	Root    *format.Node
	Axes    []*Axis
	Columns []Column // by slot
	Texts   []Text
	Lists   []List // each array and repeat
	// Poller counts the steps of the edits, and has the context of Open. Whoever edits must defer interrupt.Catch.
	Poller *interrupt.Poller

	latestAxis []*Axis // by slot, the axis of the latest value of each variable during the scan
	changes    []change
}

// change is what a node held before an edit.
type change struct {
	at  *format.Node
	old format.Node
}

// Column is every value of one variable.
type Column struct {
	Var   *format.Var
	Cells []*format.Node
}

// Text is a string or a grid.
type Text struct {
	*format.Node
	Alphabet *format.Alphabet
	String   *format.String // nil for a grid
	Grid     *format.Grid   // nil for a string
}

// Axis is a size, and everything that grows with it.
type Axis struct {
	Size     *format.Node // nil for a list that nothing counts
	Lists    []List
	Graphs   []List // those whose vertices it counts
	pointers []pointer
}

// List is the elements, rows, columns or repetitions of a node.
type List struct {
	*format.Node
	Repeat    *format.Repeat // nil unless it is a list of repetitions
	EdgeCount *format.Node   // for a graph, the number of its edges if that is a variable of its own
	shape     shape
	numeric   bool // its elements are numbers that can be added up
}

// shape says which way a List runs through its node.
type shape uint8

const (
	shapeChildren shape = iota
	shapeRows           // of a table of children or of characters
	shapeCols
)

// pointer is a number that names a place on an axis, such as an index into an array.
type pointer struct {
	*format.Node
	first int64 // the number of the first place
}

// Open reads a valid input as a Draft.
func Open(ctx context.Context, f *format.Format, input []byte) (_ *Draft, err error) {
	defer interrupt.Catch(&err)
	root, err := check.Tree(ctx, f, input)
	if err != nil {
		return nil, err
	}
	d := &Draft{Format: f, Root: root, Columns: make([]Column, len(f.Vars)), latestAxis: make([]*Axis, len(f.Vars))}
	d.Poller = interrupt.NewPoller(ctx)
	for slot, v := range f.Vars {
		d.Columns[slot].Var = v
	}
	d.scanBlock(f.Body, root)
	d.Axes = slices.DeleteFunc(d.Axes, func(a *Axis) bool { return len(a.Lists)+len(a.Graphs)+len(a.pointers) == 0 })
	return d, nil
}

// Change saves a node for Revert, and returns it for the caller to change.
// Its children must be replaced by a new slice, not overwritten.
func (d *Draft) Change(n *format.Node) *format.Node {
	d.Poller.Step()
	d.changes = append(d.changes, change{n, *n})
	return n
}

// Set changes the value of a node.
func (d *Draft) Set(n *format.Node, x bigint.Int) { d.Change(n).Value = x }

// Changed reports whether there is an edit to revert.
func (d *Draft) Changed() bool { return len(d.changes) > 0 }

// Revert takes back every edit.
func (d *Draft) Revert() {
	for _, c := range slices.Backward(d.changes) {
		d.Poller.Step()
		*c.at = c.old
	}
	d.changes = d.changes[:0]
}
