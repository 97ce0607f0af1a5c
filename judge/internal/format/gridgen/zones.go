package gridgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Zones says which characters each cell of a grid may hold, whatever the other cells do.
type Zones struct {
	grid   *format.Grid
	size   format.GridSize
	zones  []zone
	zoneOf []uint16 // by cell
}

// zone is the cells that may hold the same characters.
type zone struct {
	chars format.CellChars
	cells int
}

// NewZones returns what the border and the required shape allow.
func NewZones(poller *interrupt.Poller, grid *format.Grid, size format.GridSize) *Zones {
	z := &Zones{grid: grid, size: size, zoneOf: make([]uint16, size.Rows*size.Cols)}
	all, marks := format.CellCharsOf(grid.Chars), grid.Marks()
	for row := range size.Rows {
		for col := range size.Cols {
			poller.Step()
			chars := all
			if grid.Required != "" {
				chars = marks.With(grid.ShapeChar(grid.Required, row, col))
			}
			if !size.OnBorder(row, col) {
				chars = chars.Without(grid.OnlyOnBorder)
			} else if !grid.Border.Empty() {
				chars = grid.Border
			}
			z.add(row*size.Cols+col, chars)
		}
	}
	return z
}

func (z *Zones) allowed(cell int) format.CellChars { return z.zones[z.zoneOf[cell]].chars }

// add puts a cell into the zone of some characters.
func (z *Zones) add(cell int, chars format.CellChars) {
	at := slices.IndexFunc(z.zones, func(other zone) bool { return other.chars == chars })
	if at < 0 {
		at = len(z.zones)
		z.zones = append(z.zones, zone{chars: chars})
	}
	z.zones[at].cells++
	z.zoneOf[cell] = uint16(at)
}

// restrict lets a cell hold only those of its allowed characters that are among some.
func (z *Zones) restrict(cell int, chars format.CellChars) {
	z.zones[z.zoneOf[cell]].cells--
	z.add(cell, z.allowed(cell).And(chars))
}

// Fix restricts a cell. If the cell must then stay apart from others, it restricts its neighbours too.
func (z *Zones) Fix(cell int, chars format.CellChars) {
	z.restrict(cell, chars)
	if !z.allowed(cell).Without(z.grid.Apart).Empty() {
		return
	}
	var buffer [8]int
	for _, other := range z.size.Neighbours(cell, z.grid.ApartMoves, &buffer) {
		z.restrict(other, z.allowed(other).Without(z.grid.Apart))
	}
}

// AvoidClosedCorners keeps the ends of a route out of the corners, if no path can run along the border to them.
func (z *Zones) AvoidClosedCorners(route *format.Route) {
	border := z.grid.Border
	closed := !border.Empty() && border.And(pathChars(z.grid, route)).Empty()
	if !closed || route.Moves == format.MovesByCorner || min(z.size.Rows, z.size.Cols) < 3 {
		return
	}
	last := len(z.zoneOf) - 1
	for _, corner := range []int{0, z.size.Cols - 1, last - z.size.Cols + 1, last} {
		others := z.allowed(corner).Without(route.EndChars())
		if !others.Empty() {
			z.restrict(corner, others)
		}
	}
}

// Possible reports whether every cell may hold some character.
func (z *Zones) Possible() bool {
	return !slices.ContainsFunc(z.zones, func(each zone) bool { return each.cells > 0 && each.chars.Empty() })
}

// CellsFor returns how many cells must hold a character, and how many may.
func (z *Zones) CellsFor(char byte) (forced, room int) {
	for _, each := range z.zones {
		if each.chars.Has(char) {
			room += each.cells
		}
		if each.chars == format.OnlyChar(char) {
			forced += each.cells
		}
	}
	return forced, room
}
