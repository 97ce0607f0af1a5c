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
	if g.Dominoes != nil && len(g.Chars) == len(g.Dominoes.Halves()) {
		implyEvenCells(g.Rows, g.Cols)
		implyEvenCells(g.Cols, g.Rows)
	}
	for _, r := range g.Routes {
		if r.Moves == format.MovesRightDown {
			implyBounds(r.To.Row, r.From.Row, nil)
			implyBounds(r.To.Col, r.From.Col, nil)
		}
	}
	for _, count := range g.Counts {
		implyBounds(count.Var.Min, nil, b.mostOf(count))
		exact := b.countInShape(count.Char)
		if exact != nil {
			implyBounds(count.Var.Min, nil, exact)
			implyBounds(count.Var.Max, exact, nil)
		}
		if g.Border == format.OnlyChar(count.Char) {
			implyBounds(count.Var.Max, b.outer, nil)
		}
	}
}

// knownPlaces lists the ends of routes, and the fixed cells whose conditions need no other value.
func knownPlaces(g *format.Grid) (places []knownPlace) {
	for _, r := range g.Routes {
		places = append(places, namedEnds(r)...)
	}
	for _, cell := range g.Fixed {
		if comparesFixedText(cell.Condition, g.Table) {
			env := format.Env{Texts: make([]string, g.Table.Var.Slot+1), Poller: interrupt.NewPoller(context.Background())}
			places = append(places, knownPlace{row: cell.Row, col: cell.Col, chars: env.CharsFor(g, cell)})
		}
	}
	return places
}

// comparesFixedText reports whether the condition of a fixed cell only compares the cell with texts that are written out.
func comparesFixedText(e *format.Expr, t *format.Table) bool {
	switch e.Op {
	case format.OpConst, format.OpText:
		return true
	case format.OpVarText:
		return e.Var == t.Var
	case format.OpSameText, format.OpEqual, format.OpAnd, format.OpOr:
		return comparesFixedText(e.Args[0], t) && comparesFixedText(e.Args[1], t)
	}
	return false
}

// implyEvenCells moves each bound of one side of a grid inward if it would make the number of cells odd.
func implyEvenCells(side, otherSide *format.Expr) {
	v, plus := side.Linear()
	if v == nil || v.Min == nil {
		return
	}
	isOdd := func(length *format.Expr) *format.Expr {
		return format.Binary(format.OpMod, format.Binary(format.OpMul, length, otherSide), format.Integer(2))
	}
	lo, hi := format.Offset(v.Min, plus), format.Offset(v.Max, plus)
	implyBounds(side, format.Binary(format.OpAdd, lo, isOdd(lo)), format.Binary(format.OpSub, hi, isOdd(hi)))
}

// namedEnds lists the ends of a route that are given by their coordinates.
func namedEnds(r *format.Route) (places []knownPlace) {
	for _, end := range r.NamedEnds() {
		places = append(places, knownPlace{row: end.Row, col: end.Col, chars: r.Through})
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
		if b.onlyInside(format.OnlyChar(count.Char)) && count.Var.Span.Known {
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
