package generate

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// Mutate returns a valid input that differs a little from a valid one: in a
// character, a value, an edge, the order of two parts, or a size by one. The
// result depends on the seed alone. If it finds none, it returns the input.
func Mutate(f *format.Format, input []byte, seed uint64) []byte {
	const tries = 40
	s, err := edit.Open(f, input)
	if err != nil {
		return input
	}
	r := newRandom(seed)
	s.Columns = slices.DeleteFunc(s.Columns, func(c edit.Column) bool {
		return len(c.Cells) == 0 || f.Tests != nil && c.Var == f.TestCount()
	})
	for range tries {
		switch kind := r.below(8); {
		case kind < 4 && len(s.Texts) > 0:
			mutateText(s, &r, s.Texts[r.below(len(s.Texts))])
		case kind < 6 && len(s.Columns) > 0:
			mutateValue(s, &r, s.Columns[r.below(len(s.Columns))])
		case kind == 6 && len(s.Lists) > 0:
			swap(s, &r, s.Lists[r.below(len(s.Lists))])
		case len(s.Axes) > 0:
			resize(s, &r, s.Axes[r.below(len(s.Axes))])
		}
		if output := FromDraft(s, r.next()); output != nil && !bytes.Equal(output, input) && check.Valid(f, output) {
			return output
		}
	}
	return input
}

func mutateText(s *edit.Draft, r *random, sheet edit.Text) {
	cells, free := []byte(sheet.Text), sheet.Alphabet.Uncounted
	if len(cells) == 0 {
		return
	}
	i, j := r.below(len(cells)), r.below(len(cells))
	if counts := sheet.Alphabet.Counts; len(counts) > 0 && r.oneIn(3) {
		i = max(bytes.IndexByte(cells, counts[r.below(len(counts))].Char), 0)
	}
	if bytes.IndexByte([]byte(free), cells[i]) < 0 || r.oneIn(4) {
		cells[i], cells[j] = cells[j], cells[i]
	} else {
		cells[i] = free[r.below(len(free))]
	}
	s.Change(sheet.Node).Text = string(cells)
}

// mutateValue may leave the bounds, since render brings a value back to the nearest one.
func mutateValue(s *edit.Draft, r *random, c edit.Column) {
	cell, v := c.Cells[r.below(len(c.Cells))], c.Var
	switch way := r.below(6); {
	case v.IsSize || way < 2 || !v.Span.Known:
		s.Set(cell, cell.Value.Plus(int64(2*r.below(2)-1)))
	case way == 2:
		s.Set(cell, cell.Value.Plus(int64(4*r.below(2)-2)))
	case way == 3 || v.Role == format.RoleVertex && way == 4:
		s.Set(cell, c.Cells[r.below(len(c.Cells))].Value)
	default:
		s.Set(cell, r.boundaryBiased(v.Span.Lo, bigint.Max(v.Span.Lo, v.Span.Hi)))
	}
}

func swap(s *edit.Draft, r *random, l edit.List) {
	if len(l.Children) > 1 {
		children, i, j := slices.Clone(l.Children), r.below(len(l.Children)), r.below(len(l.Children))
		children[i], children[j] = children[j], children[i]
		s.Change(l.Node).Children = children
	}
}

// resize removes a part, or adds one that render invents. The number of tests is the caller's to choose.
func resize(s *edit.Draft, r *random, a *edit.Axis) {
	if slices.ContainsFunc(a.Lists, func(l edit.List) bool { return l.Repeat != nil && l.Repeat == s.Format.Tests }) {
		return
	}
	switch n := a.Length(); {
	case n > 0 && r.oneIn(3):
		at := r.below(n)
		s.Remove(a, at, at+1, edit.Renumber)
	case a.Size != nil:
		s.Set(a.Size, a.Size.Value.Plus(1))
		for _, g := range a.Graphs {
			if g.EdgeCount != nil {
				s.Set(g.EdgeCount, g.EdgeCount.Value.Plus(1))
			}
		}
	case a.Lists[0].Repeat == nil:
		text := a.Lists[0]
		if n > 0 {
			s.Change(text.Node).SetText(text.Text+string(text.Text[r.below(n)]), int64(n+1))
		}
	default:
		s.Change(a.Lists[0].Node).Children = append(slices.Clone(a.Lists[0].Children), nil)
	}
}
