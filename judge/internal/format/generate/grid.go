package generate

import (
	"cmp"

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
	if !b.fillGrid(g, format.GridSize{Rows: rows, Cols: cols}, &c, model) {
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

// gridBuilder fills a grid that has a shape, or rules on which cells may hold a character. It draws a pattern
// (gridshape.go) and then changes single cells until the rules hold: first those on each cell (gridcells.go), then
// the counts (gridcounts.go), then the routes (gridroute.go). No change breaks a rule on cells or a finished route.
type gridBuilder struct {
	*charBuilder
	grid   *format.Grid
	size   format.GridSize
	shape  format.GridShape // "" leaves the pattern to the seed
	edited bool             // it follows a model

	zones   []gridZone
	zoneOf  []uint16 // by cell
	have    [128]int // how often each character occurs
	bounds  []charQuota
	nearest bool // the pins min and max on counts mean "as far as the rules allow"
	trees   []*pathTree
	packed  bool // characters are placed from the first cell on, which fits the most of them
}

// fillGrid gives each cell a character.
func (b *builder) fillGrid(grid *format.Grid, size format.GridSize, c *charBuilder, model *format.Node) bool {
	const enoughWaste = 1 << 20 // after which a pin on a count is met as nearly as the rules allow
	shape := cmp.Or(grid.Required, format.GridShape(b.pinnedShape(grid.Shape)))
	if shape == "" && !grid.HasCellRules() {
		return c.fill(model)
	}
	g := gridBuilder{charBuilder: c, grid: grid, size: size, shape: shape, edited: model != nil}
	g.nearest = b.relaxed || b.waste > enoughWaste
	if !g.findZones() || !g.findBounds() {
		b.waste += len(c.cells) / 4
		return false
	}
	var ok bool
	switch {
	case grid.Dominoes != nil:
		ok = g.tile(model)
	case model != nil:
		g.copyModel(model, cmp.Or(grid.Uncounted, grid.Chars))
		ok = g.repair()
	default:
		ok = g.fromPattern() || g.fromPlainGrid() || g.fromPackedGrid()
	}
	if !ok {
		// A failure is slow, so it counts as more than its bytes, but even a large grid gets a few dozen tries.
		b.waste += 4*len(c.cells) + min(200*len(c.cells), 2<<20)
	}
	return ok
}

// repair changes as few cells as it can to meet the rules.
func (g *gridBuilder) repair() bool {
	if !g.applyZones() {
		return false
	}
	g.adjustCounts(g.bounds)
	return g.joinRoutes() && g.meetCounts()
}

// fromPattern starts from a pattern, which may have paths too long for the walls that a count demands.
func (g *gridBuilder) fromPattern() bool {
	shape := g.paint()
	if !g.applyZones() {
		return false
	}
	g.markFarEnds(shape)
	g.adjustCounts(g.drawCounts(shape))
	if !g.repair() {
		return false
	}
	if g.shape == "" && len(g.trees) > 0 && g.random.OneIn(8) {
		g.closeSidePaths()
	}
	return true
}

// fromPlainGrid starts from walls alone, so that each path is a shortest one.
func (g *gridBuilder) fromPlainGrid() bool {
	g.paintPlain()
	return g.repair()
}

// fromPackedGrid places the counted characters last and close together, so that the paths take the least room.
func (g *gridBuilder) fromPackedGrid() bool {
	g.packed = true
	g.paintPlain()
	if !g.applyZones() || !g.joinRoutes() {
		return false
	}
	return g.meetCounts() || g.nearest && g.settleForDeclaredCounts()
}
