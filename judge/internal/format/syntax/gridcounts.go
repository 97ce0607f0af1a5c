package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// countInShape returns how often a character occurs in a required shape that has no border and no marks, and otherwise nil.
func (b gridBounds) countInShape(char byte) *format.Expr {
	g := b.grid
	if g.Required == "" || !g.Border.Or(g.Marks()).Empty() {
		return nil
	}
	// A shape repeats after two rows and after two columns.
	total := format.Integer(0)
	for cell := range 4 {
		row, col := cell/2, cell%2
		if g.ShapeChar(g.Required, row, col) == char {
			rows, cols := halfRoundedUp(format.Offset(g.Rows, int64(-row))), halfRoundedUp(format.Offset(g.Cols, int64(-col)))
			total = format.Binary(format.OpAdd, total, format.Binary(format.OpMul, rows, cols))
		}
	}
	return total
}

// mostOf returns an upper bound on how often a counted character can occur.
func (b gridBounds) mostOf(counted format.CharCount) *format.Expr {
	g := b.grid
	char := counted.Char
	// Only what is known before the count can bound it.
	before := format.LastSlot(counted.Var.Min)
	only := format.OnlyChar(char)
	if g.OnlyOnBorder.Has(char) {
		return b.outer
	}
	room, rows, cols := b.cells, g.Rows, g.Cols
	if b.onlyInside(only) {
		room, rows, cols = b.inner, b.innerRows, b.innerCols
	}
	// competes reports whether a cell that holds one of some characters takes away from the room.
	competes := func(chars format.CellChars) bool { return !chars.Has(char) && (room == b.cells || b.onlyInside(chars)) }

	taken := format.Integer(0)
	for _, count := range g.Counts {
		if competes(format.OnlyChar(count.Char)) && count.Var.Span.Known {
			taken = format.Binary(format.OpAdd, taken, format.Constant(count.Var.Span.Lo))
		}
	}
	taken = format.Binary(format.OpMax, taken, b.distinctPlaces(competes, before))
	for _, r := range g.Routes {
		ends := lists.Filter(b.joinedPlaces(r), func(p knownPlace) bool { return format.LastSlot(p.row, p.col) < before })
		if len(ends) > 1 && competes(r.Through) {
			taken = format.Binary(format.OpMax, taken, shortestPath(ends[0], ends[1], r.Moves))
		}
	}
	most := format.Binary(format.OpSub, room, taken)
	switch {
	case !g.Apart.Has(char):
		return most
	case g.ApartMoves == format.MovesBySide:
		return format.Binary(format.OpMin, most, halfRoundedUp(room))
	}
	return format.Binary(format.OpMin, most, format.Binary(format.OpMul, halfRoundedUp(rows), halfRoundedUp(cols)))
}

// distinctPlaces returns how many different cells the first few known places are, of those
// that compete for room and whose coordinates are known before a slot.
func (b gridBounds) distinctPlaces(competes func(format.CellChars) bool, before int) *format.Expr {
	const enough = 6
	total := format.Integer(0)
	var earlier []knownPlace
	for _, place := range b.places {
		if len(earlier) == enough || !competes(place.chars) || format.LastSlot(place.row, place.col) >= before {
			continue
		}
		isNew := format.Integer(1)
		for _, other := range earlier {
			sameRow, sameCol := format.Binary(format.OpEqual, place.row, other.row), format.Binary(format.OpEqual, place.col, other.col)
			isNew = format.Binary(format.OpMin, isNew, negation(format.Binary(format.OpMin, sameRow, sameCol)))
		}
		total = format.Binary(format.OpAdd, total, isNew)
		earlier = append(earlier, place)
	}
	return total
}

// joinedPlaces lists the known places that a route always joins.
func (b gridBounds) joinedPlaces(r *format.Route) []knownPlace {
	places := namedEnds(r)
	if len(places) == 0 && r.From.Chars != r.To.Chars {
		return nil // One end may have no cell, and then nothing is joined.
	}
	return append(places, lists.Filter(b.places, func(p knownPlace) bool { return p.chars.Without(r.EndChars()).Empty() })...)
}

// shortestPath returns the fewest cells that can join two places.
func shortestPath(from, to knownPlace, moves format.Moves) *format.Expr {
	distance := func(a, b *format.Expr) *format.Expr {
		return format.Binary(format.OpMax, format.Binary(format.OpSub, a, b), format.Binary(format.OpSub, b, a))
	}
	op := format.OpAdd
	if moves == format.MovesByCorner {
		op = format.OpMax
	}
	return format.Offset(format.Binary(op, distance(from.row, to.row), distance(from.col, to.col)), 1)
}

func halfRoundedUp(e *format.Expr) *format.Expr {
	return format.Binary(format.OpDiv, format.Offset(e, 1), format.Integer(2))
}
