package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (b *builder) grid(g *format.Grid, model *format.Node) bool {
	rows, ok := b.size(g.Pos, g.Rows)
	if !ok {
		return false
	}
	cols, ok := b.size(g.Pos, g.Cols)
	if !ok {
		return false
	}
	if !b.fits(rows, cols, 1) {
		return b.tooLarge(g.Pos)
	}
	b.cells = append(b.cells[:0], make([]byte, rows*cols)...)
	c := charBuilder{drawer: &b.drawer, pos: g.Pos, alphabet: &g.Alphabet, cells: b.cells, width: cols}
	if !c.fill(model) {
		return false
	}
	start := len(b.out)
	for row := range rows {
		b.Poller.Step()
		b.out = append(b.out, c.cells[row*cols:(row+1)*cols]...)
		b.endLine()
	}
	if g.Table != nil {
		b.SetGrid(g.Table, string(b.out[start:]), int64(cols))
	}
	return true
}
