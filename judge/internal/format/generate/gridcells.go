package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// gridZone is the cells of a grid that may hold the same characters.
type gridZone struct {
	chars format.CellChars
	cells int
}

// allowed returns what a cell may hold, whatever the other cells do.
func (g *gridBuilder) allowed(cell int) format.CellChars { return g.zones[g.zoneOf[cell]].chars }

// addToZone puts a cell into the zone of some characters.
func (g *gridBuilder) addToZone(cell int, chars format.CellChars) {
	zone := slices.IndexFunc(g.zones, func(z gridZone) bool { return z.chars == chars })
	if zone < 0 {
		zone = len(g.zones)
		g.zones = append(g.zones, gridZone{chars: chars})
	}
	g.zones[zone].cells++
	g.zoneOf[cell] = uint16(zone)
}

// restrict lets a cell hold only those of its allowed characters that are among some.
func (g *gridBuilder) restrict(cell int, chars format.CellChars) {
	g.zones[g.zoneOf[cell]].cells--
	g.addToZone(cell, g.allowed(cell).And(chars))
}

// findZones works out what each cell may hold. For a new grid it also keeps the ends of routes out of closed corners.
func (g *gridBuilder) findZones() bool {
	grid := g.grid
	g.zoneOf = make([]uint16, len(g.cells))
	all, marks := format.CellCharsOf(grid.Chars), grid.Marks()
	for row := range g.size.Rows {
		for col := range g.size.Cols {
			g.Poller.Step()
			chars := all
			if grid.Required != "" {
				chars = marks.With(grid.ShapeChar(grid.Required, row, col))
			}
			if !g.size.OnBorder(row, col) {
				chars = chars.Without(grid.OnlyOnBorder)
			} else if !grid.Border.Empty() {
				chars = grid.Border
			}
			g.addToZone(row*g.size.Cols+col, chars)
		}
	}
	for _, fixed := range grid.Fixed {
		cell, ok := g.CellAt(g.size, fixed.Row, fixed.Col)
		g.TakeFault() // The assertion decides whether a cell outside the grid matters.
		if ok {
			g.fix(cell, g.CharsFor(grid, fixed))
		}
	}
	for _, route := range grid.Routes {
		cells, ok := g.namedEnds(route)
		if !ok {
			return g.fail(route.Pos, "", "") // fail gives the fault as the reason.
		}
		for _, cell := range cells {
			g.fix(cell, route.Through)
		}
		if !g.edited {
			g.avoidClosedCorners(route)
		}
	}
	if slices.ContainsFunc(g.zones, func(z gridZone) bool { return z.cells > 0 && z.chars.Empty() }) {
		return g.fail(grid.Pos, "no character suited one of the cells of %s", grid.Name)
	}
	return true
}

// fix restricts a cell. If the cell must then stay apart from others, it restricts its neighbours too.
func (g *gridBuilder) fix(cell int, chars format.CellChars) {
	g.restrict(cell, chars)
	if !g.allowed(cell).Without(g.grid.Apart).Empty() {
		return
	}
	var buffer [8]int
	for _, other := range g.size.Neighbours(cell, g.grid.ApartMoves, &buffer) {
		g.restrict(other, g.allowed(other).Without(g.grid.Apart))
	}
}

// avoidClosedCorners keeps the ends of a route out of the corners, if no path can run along the border to them.
func (g *gridBuilder) avoidClosedCorners(route *format.Route) {
	border := g.grid.Border
	closed := !border.Empty() && border.And(g.pathChars(route)).Empty()
	if !closed || route.Moves == format.MovesByCorner || min(g.size.Rows, g.size.Cols) < 3 {
		return
	}
	last := len(g.cells) - 1
	for _, corner := range []int{0, g.size.Cols - 1, last - g.size.Cols + 1, last} {
		others := g.allowed(corner).Without(route.EndChars())
		if !others.Empty() {
			g.restrict(corner, others)
		}
	}
}

// applyZones replaces each character that its cell cannot hold, and counts the characters.
func (g *gridBuilder) applyZones() bool {
	grid := g.grid
	g.trees = nil
	g.have = [128]int{}
	preferred := g.preferredChars()
	for cell, char := range g.cells {
		g.Poller.Step()
		allowed := g.allowed(cell)
		if (grid.Apart.Has(char) || !allowed.Has(char)) && g.touchesApart(cell, cell) {
			allowed = allowed.Without(grid.Apart)
		}
		if !allowed.Has(char) {
			at := slices.IndexFunc(preferred, allowed.Has)
			if at < 0 {
				return g.fail(grid.Pos, "the cells of %s could not be kept apart", grid.Name)
			}
			g.cells[cell] = preferred[at]
		}
		g.have[g.cells[cell]]++
	}
	return true
}

// preferredChars lists the characters, first those that best replace another. Some are listed twice.
func (g *gridBuilder) preferredChars() []byte {
	return append([]byte{g.grid.Open, g.grid.Wall}, g.grid.Uncounted+g.grid.Chars...)
}

// touchesApart reports whether a neighbour of a cell, among the cells before limit, holds a character that stays apart.
func (g *gridBuilder) touchesApart(cell, limit int) bool {
	if g.grid.Apart.Empty() {
		return false
	}
	var buffer [8]int
	for _, other := range g.size.Neighbours(cell, g.grid.ApartMoves, &buffer) {
		if other < limit && g.grid.Apart.Has(g.cells[other]) {
			return true
		}
	}
	return false
}

// canSet reports whether a cell can take another character without breaking a rule on cells or a finished route.
func (g *gridBuilder) canSet(cell int, char byte) bool {
	if g.cells[cell] == char || !g.allowed(cell).Has(char) {
		return false
	}
	for _, tree := range g.trees {
		if !tree.permits(cell, char) {
			return false
		}
	}
	return !g.grid.Apart.Has(char) || !g.touchesApart(cell, len(g.cells))
}

// trySet changes a cell if canSet allows it, and reports whether it did.
func (g *gridBuilder) trySet(cell int, char byte) bool {
	if !g.canSet(cell, char) {
		return false
	}
	g.have[g.cells[cell]]--
	g.have[char]++
	g.cells[cell] = char
	for _, tree := range g.trees {
		tree.update(cell)
	}
	return true
}

// changeCells calls change on cells until it has succeeded some number of times, or nowhere can. It tries random
// cells first, then every cell, and after each success the neighbours, which that may have made changeable.
func (g *gridBuilder) changeCells(times int, change func(cell int) bool) (done bool) {
	n := len(g.cells)
	if times <= 0 || n == 0 {
		return times <= 0
	}
	start := 0
	if !g.packed {
		for probes := 4*min(times, n) + 8; probes > 0 && times > 0; probes-- {
			g.Poller.Step()
			if change(g.random.Below(n)) {
				times--
			}
		}
		start = g.random.Below(n)
	}
	// Choosing among the latest few neighbours grows thin arms, and choosing among all grows a round patch.
	reach := rng.Pick(&g.random, []int{6, 40, n})
	var pending []int32
	var buffer [8]int
	for i := 0; i < n && times > 0; i++ {
		pending = append(pending, int32((start+i)%n))
		for len(pending) > 0 && times > 0 {
			g.Poller.Step()
			last := len(pending) - 1
			at := last - g.random.Below(min(reach, len(pending)))
			cell := int(pending[at])
			pending[at] = pending[last]
			pending = pending[:last]
			if !change(cell) {
				continue
			}
			times--
			if len(g.trees) == 0 {
				continue
			}
			for _, other := range g.size.Neighbours(cell, format.MovesByCorner, &buffer) {
				pending = append(pending, int32(other))
			}
		}
	}
	return times == 0
}
