package generate

import (
	"context"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// Enlarge returns a valid input in which the lists and strings of another are repeated until their sizes are at their
// maximum, or at most some length. Such an input often has the same kind of answer as the short one. It returns nil if
// it finds none. Its only error is that of ctx.
func Enlarge(ctx context.Context, f *format.Format, input []byte, longest int) ([]byte, error) {
	isFirstTry := true
	return editUntilValid(ctx, f, input, 0, func(m mutator) {
		if !isFirstTry {
			return // Another try would make the same edits.
		}
		isFirstTry = false
		for _, a := range m.Axes {
			size := m.sizeOf(a)
			if size != nil && slices.Contains(f.Columns, size) {
				m.lengthen(a, int(min(size.Span.Hi.Saturated(), int64(longest))))
			}
		}
	})
}

// sizeOf returns the variable that says how long an axis is, or nil if there is none or it counts the tests.
func (m mutator) sizeOf(a *edit.Axis) *format.Var {
	for _, c := range m.Columns {
		if c.Var.IsSize && slices.Contains(c.Cells, a.Size) {
			return c.Var
		}
	}
	for _, t := range m.Texts {
		if a.Size == nil && t.String != nil && len(a.Lists) > 0 && a.Lists[0].Node == t.Node {
			return t.String.Length
		}
	}
	return nil
}

// lengthen repeats each list of an axis that has one element for each place. FromDraft fills any other list anew.
func (m mutator) lengthen(a *edit.Axis, length int) {
	old := a.Length()
	if old == 0 || length <= old || len(a.Graphs) > 0 {
		return
	}
	times := length/old + 1
	for _, l := range a.Lists {
		m.Poller.Steps(length)
		switch {
		case len(l.Text) == old && l.Value.Equal(bigint.Of(old)):
			m.Change(l.Node).SetText(strings.Repeat(l.Text, times)[:length], int64(length))
		case len(l.Children) == old && l.Repeat != nil:
			m.Change(l.Node).Children = slices.Repeat(l.Children, times)[:length]
		case len(l.Children) == old && l.Value.Equal(bigint.Of(old)):
			m.Change(l.Node).Children = slices.Repeat(l.Children, times)[:length]
			l.Value = bigint.Of(length)
		}
	}
	if a.Size != nil {
		m.Set(a.Size, a.Size.Value.Plus(int64(length-old)))
	}
}
