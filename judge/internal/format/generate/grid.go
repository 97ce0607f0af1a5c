package generate

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/gridgen"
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
	c := b.newCharBuilder(g.Pos, &g.Alphabet, b.cells, cols)
	if !b.fillGrid(gridBuilder{charBuilder: &c, grid: g, size: format.GridSize{Rows: rows, Cols: cols}}, model) {
		return false
	}
	start := len(b.out)
	for row := range rows {
		b.Poller.Step()
		b.out = append(b.out, b.cells[row*cols:(row+1)*cols]...)
		b.endLine()
	}
	if g.Table != nil {
		b.SetGrid(g.Table, string(b.out[start:]), int64(cols))
	}
	return true
}

// gridBuilder turns the expressions and the pins of a grid into the plain numbers that package gridgen needs.
type gridBuilder struct {
	*charBuilder
	grid *format.Grid
	size format.GridSize
}

// fillGrid gives each cell a character.
func (b *builder) fillGrid(g gridBuilder, model *format.Node) bool {
	const enoughWaste = 1 << 20 // after which a pin on a count is met as nearly as the rules allow
	shape := cmp.Or(g.grid.Required, format.GridShape(b.pinnedShape(g.grid.Shape)))
	if shape == "" && !g.grid.HasCellRules() {
		return g.fill(model)
	}
	cells := len(g.canvas.Cells)
	maker := gridgen.Maker{Canvas: g.canvas, Shape: shape, MayFallBack: b.relaxed || b.waste > enoughWaste}
	if !g.findZones(&maker, model == nil) || !g.findQuotas(&maker) {
		b.waste += cells / 4
		return false
	}
	var failure *gridgen.Failure
	if model != nil {
		failure = maker.Follow(model)
	} else {
		failure = maker.Draw()
	}
	if failure == nil {
		return true
	}
	// A failure is slow, so it counts as more than its bytes, but even a large grid gets a few dozen tries.
	b.waste += 4*cells + min(200*cells, 2<<20)
	return b.fail(failure.Pos, failure.Reason, g.grid.Name)
}

// findZones tells a maker what each cell may hold, and where the routes end.
func (g gridBuilder) findZones(maker *gridgen.Maker, isNew bool) bool {
	grid := g.grid
	zones := gridgen.NewZones(g.Poller, grid, g.size)
	for _, fixed := range grid.Fixed {
		cell, ok := g.CellAt(g.size, fixed.Row, fixed.Col)
		g.TakeFault() // The assertion decides whether a cell outside the grid matters.
		if ok {
			zones.Fix(cell, g.CharsFor(grid, fixed))
		}
	}
	maker.Ends = map[*format.Route][]int{}
	for _, route := range grid.Routes {
		for _, end := range route.NamedEnds() {
			cell, ok := g.CellAt(g.size, end.Row, end.Col)
			if !ok {
				return g.fail(route.Pos, "", "") // fail gives the fault as the reason.
			}
			zones.Fix(cell, route.Through)
			maker.Ends[route] = append(maker.Ends[route], cell)
		}
		if isNew {
			zones.AvoidClosedCorners(route)
		}
	}
	maker.Zones = zones
	return zones.Possible() || g.fail(grid.Pos, "no character suited one of the cells of %s", grid.Name)
}

// findQuotas tells a maker how often each counted character may occur.
func (g gridBuilder) findQuotas(maker *gridgen.Maker) bool {
	spare := len(g.canvas.Cells)
	for _, count := range g.grid.Counts {
		v := count.Var
		forced, room := maker.Zones.CellsFor(count.Char)
		lo, hi, ok := g.allowedRange(v)
		if !ok {
			return false
		}
		pin := g.pins[v.Slot]
		nearBound := maker.MayFallBack && pin.atBound()
		if nearBound {
			lo = lo.Clamp(bigint.Of(forced), bigint.Of(room))
			hi = lo
		}
		wanted := gridgen.Bounds{Lo: max(clampedSize(lo), forced), Hi: min(clampedSize(hi), room)}
		declared := gridgen.Bounds{Lo: clampedSize(g.Eval(v.Min)), Hi: clampedSize(g.Eval(v.Max))}
		if nearBound && pin.kind == atMax {
			spare -= max(declared.Lo, forced)
		} else {
			spare -= wanted.Lo
		}
		if wanted.Hi < wanted.Lo || wanted.Hi < declared.Lo || declared.Hi < wanted.Lo || spare < 0 {
			return g.noRoom()
		}
		quota := gridgen.Quota{Char: count.Char, Bounds: wanted, Fallback: wanted}
		if nearBound {
			quota.Fallback = declared
		}
		maker.Quotas = append(maker.Quotas, quota)
	}
	return true
}
