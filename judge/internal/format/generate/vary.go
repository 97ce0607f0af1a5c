package generate

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Hints are numbers and words that are likely to matter to a program, such as those in its source.
type Hints struct {
	Numbers []int64
	Words   []string
}

// Vary is Mutate with more kinds of edit, which aim at what programs test for: a value that equals another, or is
// a multiple of it, or is a hint; a list that is all one value, or sorted; a string that lacks a character, or holds
// a word. It returns nil if it finds no other valid input. Its only error is that of ctx.
//
// Unlike those of Input and Mutate, its results may change from one release to the next.
func Vary(ctx context.Context, f *format.Format, input []byte, seed uint64, hints Hints) ([]byte, error) {
	return editUntilValid(ctx, f, input, seed, func(m mutator) { varier{mutator: m, hints: hints}.editOnce() })
}

// varier makes the edits of Vary. Those of numbers are in varynumbers.go, and those of text in varytext.go.
type varier struct {
	mutator
	hints Hints
}

func (v varier) editOnce() {
	r := v.random
	// A text has more that can change than a number has.
	part := r.Below(len(v.Columns) + 3*min(len(v.Texts), 2) + 1)
	switch {
	case r.OneIn(4):
		v.mutator.editOnce()
	case len(v.Lists) > 0 && r.OneIn(10):
		v.copyChild(rng.Pick(r, v.Lists))
	case len(v.Axes) > 0 && r.OneIn(24):
		v.repeatLists(rng.Pick(r, v.Axes))
	case part < len(v.Columns):
		v.varyColumn(v.Columns[part])
	case len(v.Texts) > 0:
		v.varyText(rng.Pick(r, v.Texts))
	}
}

// repeatLists makes an axis twice as long, or as long as it can be if that is still short.
func (v varier) repeatLists(a *edit.Axis) {
	const short = 1000
	size := v.sizeOf(a)
	if size == nil {
		return
	}
	longest := int(min(size.Span.Hi.Saturated(), short+1))
	if longest > short || v.random.OneIn(2) {
		longest = min(longest, 2*a.Length())
	}
	v.lengthen(a, longest)
}

// copyChild makes one element or repetition of a list equal to another.
func (v varier) copyChild(l edit.List) {
	if len(l.Children) > 1 {
		children := slices.Clone(l.Children)
		children[v.place(len(children))] = rng.Pick(v.random, children)
		v.Change(l.Node).Children = children
	}
}

// place returns an index below n. It favours the first and the last, which loops get wrong.
func (v varier) place(n int) int {
	switch v.random.Below(5) {
	case 0:
		return 0
	case 1:
		return n - 1
	}
	return v.random.Below(n)
}

// Midpoint returns the input whose numbers are halfway between those of two inputs that have as many numbers each. It
// returns nil if they have not, or if nothing lies between them. The result is likely to be valid, but the caller
// must check it. Its only error is that of ctx.
func Midpoint(ctx context.Context, f *format.Format, a, b []byte) (middle []byte, err error) {
	defer interrupt.Catch(&err)
	from, err := edit.Open(ctx, f, a)
	if err != nil {
		return nil, ctx.Err()
	}
	to, err := edit.Open(ctx, f, b)
	if err != nil {
		return nil, ctx.Err()
	}
	for slot, column := range from.Columns {
		others := to.Columns[slot].Cells
		if len(others) != len(column.Cells) {
			return nil, nil
		}
		for i, cell := range column.Cells {
			distance := others[i].Value.Sub(cell.Value)
			if column.Var.Role == format.RoleValue && bigint.Of(1).Less(distance.Abs()) {
				from.Set(cell, cell.Value.Add(distance.ShiftRight(1)))
			}
		}
	}
	return FromDraft(from, 0), nil
}
