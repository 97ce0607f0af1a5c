package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const maxRoutes = 8

// routeKeys is one rule of "reachable:".
type routeKeys struct {
	hints
	From    node `json:"from" value:"expressions" jsonschema:"The cells with some characters, or one cell as [row, column]."`
	To      node `json:"to" value:"expressions" jsonschema:"The cells with some characters, or one cell as [row, column]."`
	Through node `json:"through,omitempty" value:"chars" jsonschema:"The characters that can be walked on, besides those of from and to."`
	Walls   node `json:"walls,omitempty" value:"chars" jsonschema:"The characters that cannot be walked on."`
	Moves   node `json:"moves,omitempty" value:"expression" default:"4" jsonschema:"4, 8 or right-down."`
}

// routes reads the key "reachable".
func (p *gridParser) routes() {
	if !p.keys.Reachable.Present() {
		return
	}
	for i, n := range p.keys.Reachable.OneOrList() {
		if i == maxRoutes {
			p.reject(n, "", `a grid has at most %d rules under "reachable"`, maxRoutes)
			return
		}
		keys, ok := decode[routeKeys](p.parser, n)
		if ok {
			p.grid.Routes = append(p.grid.Routes, p.route(n, keys))
		}
	}
}

func (p *gridParser) route(n yamlnode.Node, keys routeKeys) *format.Route {
	r := &format.Route{Pos: n.Pos(), From: p.routeEnd(keys.From), To: p.routeEnd(keys.To), Moves: p.moves(keys.Moves)}
	r.Through = r.EndChars().Or(p.charSet(keys.Through))
	switch {
	case keys.Walls.Present():
		p.forbid(`beside "walls"`, keys.Through)
		walls := p.charSet(keys.Walls)
		r.Through = format.CellCharsOf(p.grid.Chars).Without(walls)
		if r.Through.Empty() || !walls.And(r.EndChars()).Empty() {
			p.reject(keys.Walls, "", "the ends of a path cannot be walls")
		}
	case !keys.Through.Present() && (r.From.Chars != r.To.Chars || r.From.Row != nil):
		p.reject(n, `as in through: "." or walls: "#"`, `say which cells can be walked on, with "through" or "walls"`)
	}
	if r.Moves == format.MovesRightDown && (r.From.Row == nil || r.To.Row == nil) {
		p.reject(keys.Moves, "as in from: [1, 1], to: [n, m]", "these moves need a row and a column at both ends")
	}
	r.Open = commonestChar(p.grid, r.Through.Without(p.grid.Apart), r.Through)
	return r
}

func (p *gridParser) routeEnd(n yamlnode.Node) format.RouteEnd {
	if !n.IsList() {
		return format.RouteEnd{Chars: p.charSet(n)}
	}
	pair := n.List()
	if len(pair) != 2 {
		p.reject(n, "write several characters as one word, as in AB", "a cell is a row and a column, as in [1, 1]")
		return format.RouteEnd{}
	}
	return format.RouteEnd{Row: p.coordinate(pair[0], p.grid.Rows), Col: p.coordinate(pair[1], p.grid.Cols)}
}

// coordinate reads a row or a column of a grid that has so many.
func (p *gridParser) coordinate(n yamlnode.Node, size *format.Expr) *format.Expr {
	e := p.expr(n, n.Word(), format.TypeNumber)
	if e.Places > 0 {
		p.reject(n, "", "an index is a whole number")
	}
	p.requireAtMost(n, format.Integer(1), e, "rows and columns are counted from 1")
	p.requireAtMost(n, e, size, "this cell is always outside the grid")
	return e
}

func (p *gridParser) moves(n yamlnode.Node) format.Moves {
	if !n.Present() {
		return format.MovesBySide
	}
	switch n.Word() {
	case "4":
		return format.MovesBySide
	case "8":
		return format.MovesByCorner
	case "right-down":
		return format.MovesRightDown
	}
	p.reject(n, "", "the moves are 4, 8 or right-down, not %s", format.Quote(n.Word()))
	return format.MovesBySide
}
