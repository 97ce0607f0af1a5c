package generate

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func (b *builder) stringField(s *format.String, length bigint.Int, model *format.Node) bool {
	v, start := s.Length, len(b.out)
	if length.Saturated() > maxBytes || !b.fits(v.Pos, 1, int(length.Int64()), 1) {
		return b.tooLarge(v.Pos)
	}
	b.out = append(b.out, make([]byte, length.Int64())...)
	cells := b.out[start:]
	if !b.fillCells(v.Pos, &s.Alphabet, cells, len(cells), model) {
		return false
	}
	if v.KeepText {
		b.Texts[v.Slot] = string(cells)
	}
	return true
}

func (b *builder) grid(g *format.Grid, model *format.Node) bool {
	rows, ok := b.size(g.Pos, g.Rows)
	if !ok {
		return false
	}
	cols, ok := b.size(g.Pos, g.Cols)
	if !ok || !b.fits(g.Pos, rows, cols, 1) {
		return false
	}
	cells := make([]byte, rows*cols)
	if !b.fillCells(g.Pos, &g.Alphabet, cells, cols, model) {
		return false
	}
	for row := range rows {
		b.out = append(append(b.out, cells[row*cols:(row+1)*cols]...), '\n')
	}
	return true
}

// fillCells fills rows of some width with characters.
func (b *builder) fillCells(pos diag.Pos, a *format.Alphabet, cells []byte, width int, model *format.Node) bool {
	filler := a.Uncounted
	if filler == "" {
		filler = a.Chars
	}
	if model != nil {
		b.copyCells(filler, cells, width, model)
		return b.repairCounts(a, filler, cells)
	}
	b.pattern(filler, cells, width)
	return len(a.Counts) == 0 || b.placeCounted(pos, a, cells)
}

func (b *builder) copyCells(filler string, cells []byte, width int, model *format.Node) {
	old := int(model.Value.Int64())
	for i := range cells {
		if row, col := i/width, i%width; col < old && row*old+col < len(model.Text) {
			cells[i] = model.Text[row*old+col]
		} else {
			cells[i] = filler[min(b.random.below(len(filler)), b.random.below(len(filler)))]
		}
	}
}

// repairCounts changes as few cells as it can to bring the counted characters within their bounds.
func (b *builder) repairCounts(a *format.Alphabet, filler string, cells []byte) bool {
	for _, count := range a.Counts {
		lo, hi, ok := b.declaredRange(count.Var)
		if !ok {
			return false
		}
		have := bigint.Of(bytes.Count(cells, []byte{count.Char}))
		missing := have.Clamp(lo, hi).Sub(have).Saturated()
		for i, start := 0, b.random.below(len(cells)); i < len(cells) && missing != 0; i++ {
			switch cell := &cells[(start+i)%len(cells)]; {
			case missing < 0 && *cell == count.Char:
				*cell = filler[0]
				missing++
			case missing > 0 && *cell != count.Char && strings.IndexByte(filler, *cell) >= 0:
				*cell = count.Char
				missing--
			}
		}
	}
	return true
}

// pattern fills cells evenly, sparsely, densely or regularly.
func (b *builder) pattern(chars string, cells []byte, width int) {
	r := &b.random
	if len(chars) > 3 && b.retries == 0 && r.oneIn(2) {
		// Few letters make repeats, which is what string algorithms trip on.
		from := [...]int{0, 0, len(chars) - 3}[r.below(3)]
		chars = chars[from : from+2+r.below(2)]
	}
	style := r.below(16)
	if b.retries > 0 {
		style = 15
	}
	common, rarity := chars[0], 1
	switch style {
	case 0, 1, 2, 3, 4, 5:
		rarity = 2 + r.below(2+2*style)
	case 6, 7:
		common, rarity = chars[r.below(len(chars))], 2+r.below(8)
	case 8:
		rarity = len(cells) + 1
	case 9:
		common, rarity = chars[r.below(len(chars))], 4*len(cells)+1
	}
	for i := range cells {
		if cells[i] = common; rarity == 1 || r.oneIn(rarity) {
			cells[i] = chars[r.below(len(chars))]
		}
	}
	switch style {
	case 10:
		for period, i := 1+r.below(min(width, 6)+1), 0; i+period < len(cells); i++ {
			cells[i+period] = cells[i]
		}
	case 11:
		for i := range len(cells) / 2 {
			cells[len(cells)-1-i] = cells[i]
		}
	case 12:
		if slices.Sort(cells); r.oneIn(2) {
			slices.Reverse(cells)
		}
	}
}

// placeCounted draws how often each counted character occurs, and scatters them.
func (b *builder) placeCounted(pos diag.Pos, a *format.Alphabet, cells []byte) bool {
	type bounds struct{ lo, hi bigint.Int }
	windows := make([]bounds, 0, 4)
	var least, most bigint.Int // that the characters still to be drawn can take
	for _, count := range a.Counts {
		lo, hi, ok := b.allowedRange(count.Var)
		if !ok {
			return false
		}
		lo = bigint.Max(lo, bigint.Int{})
		windows, least, most = append(windows, bounds{lo, hi}), least.Add(lo), most.Add(hi)
	}
	// The counted characters are gathered at the front, then each is swapped to a random place.
	placed := 0
	for i, w := range windows {
		least, most = least.Sub(w.lo), most.Sub(w.hi)
		left := bigint.Of(len(cells) - placed)
		if w.hi = bigint.Min(w.hi, left.Sub(least)); a.Uncounted == "" {
			w.lo = bigint.Max(w.lo, left.Sub(most))
		}
		if b.relaxed && b.pins[a.Counts[i].Var.Slot].kind == atMax {
			w.lo = bigint.Min(w.lo, bigint.Max(w.hi, b.Eval(a.Counts[i].Var.Min)))
		}
		if w.hi.Less(w.lo) || w.hi.Sign() < 0 {
			return b.fail(pos, "there was no room for the counted characters", "")
		}
		for range b.random.boundaryBiased(w.lo, w.hi).Int64() {
			cells[placed] = a.Counts[i].Char
			placed++
		}
	}
	if placed > 1 && b.random.oneIn(10) {
		cells[placed-1], cells[len(cells)-1] = cells[len(cells)-1], cells[placed-1] // opposite corners
		return true
	}
	for i := placed - 1; i >= 0; i-- {
		j := i + b.random.below(len(cells)-i)
		cells[i], cells[j] = cells[j], cells[i]
	}
	return true
}
