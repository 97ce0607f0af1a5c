package generate

import (
	"bytes"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Mutate returns a valid input that differs a little from a valid one: in a
// character, a value, an edge, the order of two parts, or a size by one. The
// result depends on the seed alone. If it finds none, it returns the input. Its only error is that of ctx.
func Mutate(ctx context.Context, f *format.Format, input []byte, seed uint64) ([]byte, error) {
	mutated, err := editUntilValid(ctx, f, input, seed, mutator.editOnce)
	if mutated == nil && err == nil {
		return input, nil
	}
	return mutated, err
}

// editUntilValid tries random edits of a valid input, one at a time, until one gives another valid input.
// It returns nil if none does.
func editUntilValid(ctx context.Context, f *format.Format, input []byte, seed uint64, editOnce func(mutator)) (_ []byte, err error) {
	defer interrupt.Catch(&err)
	const tries = 40
	d, err := edit.Open(ctx, f, input)
	if err != nil {
		return nil, ctx.Err()
	}
	if f.Loose {
		// A change of spacing alone is no edit, so results are compared with the input as it would be written.
		d.Change(d.Root)
		input = FromDraft(d, seed)
	}
	// The number of tests is the caller's to choose.
	d.Columns = slices.DeleteFunc(d.Columns, func(c edit.Column) bool {
		return len(c.Cells) == 0 || f.Tests != nil && c.Var == f.TestCount()
	})
	r := rng.New(seed)
	m := mutator{Draft: d, random: &r}
	for range tries {
		editOnce(m)
		output := FromDraft(d, r.Next())
		if output == nil || bytes.Equal(output, input) {
			continue
		}
		valid, err := check.Valid(ctx, f, output)
		if err != nil {
			return nil, err
		}
		if valid {
			return output, nil
		}
	}
	return nil, nil
}

// mutator makes random edits to a draft.
type mutator struct {
	*edit.Draft
	random *rng.Source
}

func (m mutator) editOnce() {
	r := m.random
	kind := r.Below(8)
	switch {
	case kind < 4 && len(m.Texts) > 0:
		m.changeChar(rng.Pick(r, m.Texts))
	case kind < 6 && len(m.Columns) > 0:
		m.changeValue(rng.Pick(r, m.Columns))
	case kind == 6 && len(m.Lists) > 0:
		m.swapChildren(rng.Pick(r, m.Lists))
	case len(m.Axes) > 0:
		m.resize(rng.Pick(r, m.Axes))
	}
}

// changeChar replaces a character or swaps two. A counted character is only ever swapped, which keeps its count.
func (m mutator) changeChar(t edit.Text) {
	r := m.random
	cells := []byte(t.Text)
	if len(cells) == 0 {
		return
	}
	i, j := r.Below(len(cells)), r.Below(len(cells))
	if t.String != nil && !t.String.Plain() {
		m.changeRuledChar(t.String, cells, i, j)
		m.Change(t.Node).Text = string(cells)
		return
	}
	if len(t.Alphabet.Counts) > 0 && r.OneIn(3) {
		counted := rng.Pick(r, t.Alphabet.Counts).Char
		i = max(bytes.IndexByte(cells, counted), 0)
	}
	uncounted := []byte(t.Alphabet.Uncounted)
	if !slices.Contains(uncounted, cells[i]) || r.OneIn(4) {
		cells[i], cells[j] = cells[j], cells[i]
	} else {
		cells[i] = rng.Pick(r, uncounted)
	}
	m.Change(t.Node).Text = string(cells)
}

// changeRuledChar changes cell i of a string that has a pattern, brackets or a shape, or swaps it with cell j.
// Where that breaks the rule, FromDraft repairs the cells that follow.
func (m mutator) changeRuledChar(s *format.String, cells []byte, i, j int) {
	r := m.random
	if s.Required == format.StringPalindrome {
		// FromDraft mirrors the first half.
		i, j = min(i, len(cells)-1-i), min(j, len(cells)-1-j)
	}
	if s.Required == format.StringOneLetter {
		i = 0
	}
	fitting := fittingChars(s, cells, i)
	if len(fitting) == 0 || r.OneIn(4) {
		cells[i], cells[j] = cells[j], cells[i]
		return
	}
	cells[i] = rng.Pick(r, fitting)
}

// fittingChars returns the other characters that could stand in cell i of a string.
func fittingChars(s *format.String, cells []byte, i int) []byte {
	fits := func(byte) bool { return true }
	switch {
	case s.Pattern != nil:
		state := pattern.Start
		for _, char := range cells[:i] {
			state = s.Pattern.Next(state, char)
		}
		fits = func(char byte) bool { return s.Pattern.CanEnd(s.Pattern.Next(state, char), len(cells)-i-1) }
	case s.Brackets != "":
		// A closing bracket takes its kind from the opening one, so it can only move.
		fits = func(char byte) bool {
			return !s.Brackets.Closes(cells[i]) && !s.Brackets.Closes(char) && s.Brackets.Opens(char) == s.Brackets.Opens(cells[i])
		}
	}
	return slices.DeleteFunc([]byte(s.Chars), func(char byte) bool { return char == cells[i] || !fits(char) })
}

// changeValue changes one value of a column. It may leave the bounds, since FromDraft brings a value back to the nearest.
func (m mutator) changeValue(c edit.Column) {
	r := m.random
	v := c.Var
	cell := rng.Pick(r, c.Cells)
	way := r.Below(6)
	switch {
	case v.IsSize || way < 2 || !v.Span.Known:
		m.Set(cell, beside(v, cell.Value, rng.Pick(r, []int64{-1, 1})))
	case way == 2:
		m.Set(cell, cell.Value.Plus(rng.Pick(r, []int64{-2, 2})))
	case way == 3 || v.Role == format.RoleVertex && way == 4:
		m.Set(cell, rng.Pick(r, c.Cells).Value)
	default:
		m.Set(cell, r.BoundaryBiased(v.Span.Lo, bigint.Max(v.Span.Lo, v.Span.Hi)))
	}
}

// beside returns the next value of a variable above x if the step is 1, or below it if the step is -1.
func beside(v *format.Var, x bigint.Int, step int64) bigint.Int {
	next := x.Plus(step)
	if v.Domain == nil || !v.Domain.Known {
		return next
	}
	allowed, found := v.Domain.Widest.AtLeast(next)
	if step < 0 {
		allowed, found = v.Domain.Widest.AtMost(next)
	}
	if !found {
		return x
	}
	return allowed
}

func (m mutator) swapChildren(l edit.List) {
	if len(l.Children) > 1 {
		children := slices.Clone(l.Children)
		rng.SwapTwo(m.random, children)
		m.Change(l.Node).Children = children
	}
}

// resize removes one place from an axis, or adds one for FromDraft to fill. It leaves the number of tests alone.
func (m mutator) resize(a *edit.Axis) {
	if slices.ContainsFunc(a.Lists, func(l edit.List) bool { return l.Repeat != nil && l.Repeat == m.Format.Tests }) {
		return
	}
	n := a.Length()
	if t, found := m.ruledStringOn(a); found {
		m.resizeRuledString(a, t)
		return
	}
	switch {
	case n > 0 && m.random.OneIn(3):
		at := m.random.Below(n)
		m.Remove(a, at, at+1, edit.Renumber)
	case a.Size != nil:
		m.Set(a.Size, a.Size.Value.Plus(1))
		for _, g := range a.Graphs {
			if g.EdgeCount != nil {
				m.Set(g.EdgeCount, g.EdgeCount.Value.Plus(1))
			}
		}
	case a.Lists[0].Repeat != nil: // a repeat that has no count
		list := a.Lists[0]
		m.Change(list.Node).Children = append(slices.Clone(list.Children), nil)
	case n > 0: // a string
		s := a.Lists[0]
		repeated := s.Text[m.random.Below(n)]
		m.Change(s.Node).SetText(s.Text+string(repeated), int64(n+1))
	}
}

// ruledStringOn returns the first list of an axis that is a string with a pattern, brackets or a shape, if it has a character for each place.
func (m mutator) ruledStringOn(a *edit.Axis) (text edit.Text, found bool) {
	ruled := map[*format.Node]edit.Text{}
	for _, t := range m.Texts {
		if t.String != nil && !t.String.Plain() && len(t.Text) == a.Length() {
			ruled[t.Node] = t
		}
	}
	for _, l := range a.Lists {
		if t, found := ruled[l.Node]; found {
			return t, true
		}
	}
	return edit.Text{}, false
}

// resizeRuledString moves an axis to the next shorter or longer length that one of its strings can have.
func (m mutator) resizeRuledString(a *edit.Axis, t edit.Text) {
	n := a.Length()
	_, shorter, canShorten := t.String.LengthsWithin(0, n-1)
	longer, _, canLengthen := t.String.LengthsWithin(n+1, maxBytes)
	switch {
	case canShorten && (!canLengthen || m.random.OneIn(3)):
		at := m.random.Below(shorter + 1)
		m.Remove(a, at, at+n-shorter, edit.Renumber)
	case canLengthen && a.Size != nil:
		m.Set(a.Size, a.Size.Value.Plus(int64(longer-n)))
	case canLengthen:
		// The new characters repeat a run, since a pattern that lets a string grow mostly allows that.
		at := m.random.Below(max(n-(longer-n), 0) + 1)
		end := min(at+longer-n, n)
		m.Change(t.Node).SetText(t.Text[:end]+t.Text[at:], int64(longer))
	}
}
