package syntax

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// gridBounds works out which sizes, coordinates and counts the rules of a grid leave possible.
type gridBounds struct {
	grid                 *format.Grid
	cells                *format.Expr
	innerRows, innerCols *format.Expr // of the part that is not on the border
	inner, outer         *format.Expr // the numbers of cells inside and on the border
	places               []knownPlace
}

// knownPlace is a cell that can hold only some characters, whatever the rest of the input is.
type knownPlace struct {
	row, col *format.Expr
	chars    format.CellChars
}

// implyGridBounds tells the generator what the rules of a grid need of the values that come before it.
func implyGridBounds(g *format.Grid) {
	if !g.HasCellRules() {
		return
	}
	b := gridBounds{grid: g, cells: format.Binary(format.OpMul, g.Rows, g.Cols), places: knownPlaces(g)}
	b.innerRows = format.Binary(format.OpMax, format.Offset(g.Rows, -2), format.Integer(0))
	b.innerCols = format.Binary(format.OpMax, format.Offset(g.Cols, -2), format.Integer(0))
	b.inner = format.Binary(format.OpMul, b.innerRows, b.innerCols)
	b.outer = format.Binary(format.OpSub, b.cells, b.inner)
	b.implySizes()
	for _, r := range g.Routes {
		if r.Moves == format.MovesRightDown {
			implyBounds(r.To.Row, r.From.Row, nil)
			implyBounds(r.To.Col, r.From.Col, nil)
		}
	}
	for _, count := range g.Counts {
		implyBounds(count.Var.Min, nil, b.mostOf(count))
		if g.Border == (format.CellChars{}).With(count.Char) {
			implyBounds(count.Var.Max, b.outer, nil)
		}
	}
}

// knownPlaces lists the ends of routes, and the fixed cells whose conditions need no other value.
func knownPlaces(g *format.Grid) (places []knownPlace) {
	for _, r := range g.Routes {
		for _, end := range []format.RouteEnd{r.From, r.To} {
			if end.Row != nil {
				places = append(places, knownPlace{row: end.Row, col: end.Col, chars: r.Through})
			}
		}
	}
	for _, cell := range g.Fixed {
		if len(cell.Condition.Vars()) == 1 {
			env := format.Env{Texts: make([]string, g.Table.Var.Slot+1), Poller: interrupt.NewPoller(context.Background())}
			places = append(places, knownPlace{row: cell.Row, col: cell.Col, chars: env.CharsFor(g, cell)})
		}
	}
	return places
}

// onlyInside reports whether the border can hold none of some characters.
func (b gridBounds) onlyInside(chars format.CellChars) bool {
	return !b.grid.Border.Empty() && b.grid.Border.And(chars).Empty()
}

// implySizes keeps each known place within the grid, and leaves room inside the border for what must be there.
func (b gridBounds) implySizes() {
	g := b.grid
	needsInside := false
	for _, place := range b.places {
		margin := int64(0)
		if b.onlyInside(place.chars) {
			margin = 1
			needsInside = true
		}
		implyBounds(place.row, format.Integer(1+margin), format.Offset(g.Rows, -margin))
		implyBounds(place.col, format.Integer(1+margin), format.Offset(g.Cols, -margin))
		implyBounds(g.Rows, format.Offset(place.row, margin), nil)
		implyBounds(g.Cols, format.Offset(place.col, margin), nil)
	}
	var least bigint.Int
	for _, count := range g.Counts {
		if b.onlyInside(format.CellChars{}.With(count.Char)) && count.Var.Span.Known {
			least = least.Add(bigint.Max(count.Var.Span.Lo, bigint.Int{}))
		}
	}
	if !needsInside && least.Sign() == 0 {
		return
	}
	implyBounds(g.Rows, format.Integer(3), nil)
	implyBounds(g.Cols, format.Integer(3), nil)
	// The inner columns are at least the needed cells divided by the inner rows, rounded up.
	divisor := format.Binary(format.OpMax, b.innerRows, format.Integer(1))
	implyBounds(g.Cols, format.Offset(format.Binary(format.OpDiv, format.Constant(least.Plus(-1)), divisor), 3), nil)
}

// mostOf returns an upper bound on how often a counted character can occur.
func (b gridBounds) mostOf(counted format.CharCount) *format.Expr {
	g := b.grid
	char := counted.Char
	// Only what is known before the count can bound it.
	before := format.LastSlot(counted.Var.Min)
	only := format.CellChars{}.With(char)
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
		if competes(format.CellChars{}.With(count.Char)) && count.Var.Span.Known {
			taken = format.Binary(format.OpAdd, taken, format.Constant(count.Var.Span.Lo))
		}
	}
	taken = format.Binary(format.OpMax, taken, b.distinctPlaces(competes, before))
	for _, r := range g.Routes {
		if r.From.Row != nil && r.To.Row != nil && competes(r.Through) && format.LastSlot(r.From.Row, r.From.Col, r.To.Row, r.To.Col) < before {
			taken = format.Binary(format.OpMax, taken, shortestPath(r))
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

// shortestPath returns the fewest cells that can join the ends of a route, which are both single cells.
func shortestPath(r *format.Route) *format.Expr {
	distance := func(a, b *format.Expr) *format.Expr {
		return format.Binary(format.OpMax, format.Binary(format.OpSub, a, b), format.Binary(format.OpSub, b, a))
	}
	op := format.OpAdd
	if r.Moves == format.MovesByCorner {
		op = format.OpMax
	}
	return format.Offset(format.Binary(op, distance(r.From.Row, r.To.Row), distance(r.From.Col, r.To.Col)), 1)
}

func halfRoundedUp(e *format.Expr) *format.Expr {
	return format.Binary(format.OpDiv, format.Offset(e, 1), format.Integer(2))
}
