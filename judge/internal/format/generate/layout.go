package generate

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// startValue writes what comes before a number or a word. The layout may be nil.
func (b *builder) startValue(layout *format.Layout) {
	if layout == nil || !layout.Attached {
		b.space()
	}
	if layout != nil {
		b.out = append(b.out, layout.Before...)
	}
}

func (b *builder) word(w *format.Word, option bigint.Int) {
	b.startValue(w.Layout)
	b.out = append(b.out, w.Var.Options[option.Int64()]...)
	if w.Layout != nil {
		b.out = append(b.out, w.Layout.After...)
	}
}

func (b *builder) number(n *format.Number, x bigint.Int) {
	b.startValue(n.Layout)
	start := len(b.out)
	b.out = x.AppendDecimal(b.out, n.Var.Places, n.MinPlaces)
	if n.Layout == nil {
		return
	}
	if x.Sign() < 0 {
		start++
	}
	whole, _, _ := bytes.Cut(b.out[start:], []byte("."))
	for range n.Layout.Digits - len(whole) {
		b.out = slices.Insert(b.out, start, '0')
	}
	b.out = append(b.out, n.Layout.After...)
}

// startRow writes what comes before the elements of a row.
func (a *arrayBuilder) startRow() {
	row := a.array.Row
	if row != nil && (a.cols > 0 || row.Before != "" || row.After != "") {
		a.space()
		a.out = append(a.out, row.Before...)
	}
}

// separate writes what comes before the element in a column, if that is not the usual space.
func (a *arrayBuilder) separate(col int) {
	if a.array.Row == nil {
		return
	}
	if col > 0 {
		a.out = append(a.out, a.array.Row.Separator...)
	}
	a.started = false
}

// endRow writes what comes after the elements of a row.
func (a *arrayBuilder) endRow() {
	if a.array.Row != nil {
		a.out = append(a.out, a.array.Row.After...)
	}
	if a.array.Rows != nil {
		a.endLine()
	}
}
