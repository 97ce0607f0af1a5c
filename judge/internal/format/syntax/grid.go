package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const maxRoutes = 8

// gridKeys is the value of "grid:".
type gridKeys struct {
	nameKey
	tableKeys
	alphabetKeys
	Border       node `json:"border,omitempty" value:"chars" jsonschema:"The characters that the outer rows and columns may hold."`
	OnlyOnBorder node `json:"only_on_border,omitempty" value:"chars" jsonschema:"Characters that occur in the outer rows and columns only."`
	Reachable    node `json:"reachable,omitempty" value:"sums" jsonschema:"Cells that can be reached from others, as in {from: S, to: D, through: .}."`
	Apart        node `json:"apart,omitempty" value:"chars" jsonschema:"No two cells with these characters share a side."`
	Isolated     node `json:"isolated,omitempty" value:"chars" jsonschema:"No two cells with these characters share a side or a corner."`
	Dominoes     node `json:"dominoes,omitempty" value:"chars" jsonschema:"The left, right, top and bottom halves of dominoes, as in LRUD."`
	Shape        node `json:"shape,omitempty" value:"word" jsonschema:"The shape that the grid must have: empty, full, checkerboard or stripes."`
}

// routeKeys is one rule of "reachable:".
type routeKeys struct {
	hints
	From    node `json:"from" value:"expressions" jsonschema:"The cells with some characters, or one cell as [row, column]."`
	To      node `json:"to" value:"expressions" jsonschema:"The cells with some characters, or one cell as [row, column]."`
	Through node `json:"through,omitempty" value:"chars" jsonschema:"The characters that can be walked on, besides those of from and to."`
	Walls   node `json:"walls,omitempty" value:"chars" jsonschema:"The characters that cannot be walked on."`
	Moves   node `json:"moves,omitempty" value:"expression" default:"4" jsonschema:"4, 8 or right-down."`
}

// gridParser reads the keys of one grid.
type gridParser struct {
	*parser
	keys gridKeys
	grid *format.Grid
}

func (p *parser) grid(n yamlnode.Node, keys gridKeys) *format.Grid {
	g := &format.Grid{Name: keys.nameOr("the grid"), Pos: n.Pos(), Rows: p.size(keys.Rows), Cols: p.size(keys.Cols)}
	g.Alphabet = p.alphabet(keys.alphabetKeys, format.Binary(format.OpMul, g.Rows, g.Cols))
	if g.Chars == "" {
		return g // A fault has been recorded.
	}
	rules := gridParser{parser: p, keys: keys, grid: g}
	g.Border = rules.charSet(keys.Border)
	g.OnlyOnBorder = rules.charSet(keys.OnlyOnBorder)
	if !g.Border.Empty() {
		g.Border = g.Border.Or(g.OnlyOnBorder)
	}
	rules.apart()
	rules.routes()
	chooseShapeChars(g)
	rules.shape(n)
	rules.dominoes()
	if keys.Name.Present() {
		g.Table = p.gridTable(keys.Name, g.Name)
	}
	return g
}

// charSet reads some of the grid's characters. If the key is left out, the set is empty.
func (p *gridParser) charSet(n yamlnode.Node) (set format.CellChars) {
	if !n.Present() {
		return set
	}
	for _, c := range []byte(expandRanges(n.Word())) {
		if !p.grid.Allowed[c] {
			p.reject(n, "", "%s is not one of the characters %s", format.Quote(string([]byte{c})), format.Quote(p.grid.Source))
			break
		}
		set = set.With(c)
	}
	return set
}

func (p *gridParser) apart() {
	g := p.grid
	g.Apart = p.charSet(p.keys.Apart)
	g.ApartMoves = format.MovesBySide
	if p.keys.Isolated.Present() {
		p.forbid(`beside "isolated"`, p.keys.Apart)
		g.Apart = p.charSet(p.keys.Isolated)
		g.ApartMoves = format.MovesByCorner
	}
}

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

// shape reads the shape that the grid must have, and declares the pin that chooses one.
func (p *gridParser) shape(n yamlnode.Node) {
	name := p.keys.nameOr("grid")
	shapes := format.GridShapes()
	spell := func(s format.GridShape) string { return string(s) }
	required := p.requiredShape(name, p.keys.Shape)
	if p.keys.Dominoes.Present() {
		p.forbid("to a grid of dominoes", required)
		shapes = []format.GridShape{format.GridRandom, format.GridStripes}
	} else if required.Present() {
		p.grid.Required = format.GridShape(required.Word())
		if !p.grid.Required.IsExact() {
			exact := strings.Join(lists.Map(lists.Filter(shapes, format.GridShape.IsExact), spell), ", ")
			p.reject(required, "a pin can ask for other shapes", "the shape that a grid must have is one of %s", exact)
		}
		shapes = []format.GridShape{p.grid.Required}
	}
	p.grid.Shape = p.declareShape(n, "shape("+name+")", lists.Map(shapes, spell))
}

func (p *gridParser) dominoes() {
	keys := p.keys
	if !keys.Dominoes.Present() {
		return
	}
	p.forbid("to a grid of dominoes", keys.Border, keys.OnlyOnBorder, keys.Reachable, keys.Apart, keys.Isolated)
	halves := keys.Dominoes.Word()
	set := p.charSet(keys.Dominoes)
	switch {
	case len(halves) != 4 || len(set.Among(p.grid.Chars)) != 4 || set != format.CellCharsOf(halves):
		p.reject(keys.Dominoes, "as in LRUD", "dominoes have four different characters: the left, right, top and bottom halves")
	case len(set.Among(p.grid.Uncounted)) != 4:
		p.reject(keys.Count, "count the other characters", "the halves of dominoes cannot be counted")
	default:
		p.grid.Dominoes = &format.Dominoes{Left: halves[0], Right: halves[1], Top: halves[2], Bottom: halves[3]}
	}
}

// chooseShapeChars decides which characters are the open cells and the walls of a grid's shapes.
func chooseShapeChars(g *format.Grid) {
	all := format.CellCharsOf(g.Chars)
	plentiful := all.Without(g.OnlyOnBorder)
	for _, count := range g.Counts {
		if count.Var.Span.Known && count.Var.Span.Hi.Less(bigint.Of(3)) {
			plentiful = plentiful.Without(format.CellChars{}.With(count.Char))
		}
	}
	g.Open = cmp.Or(plentiful.Without(g.Apart).Among(g.Chars), g.Chars)[0]
	var blocking format.CellChars
	if len(g.Routes) > 0 {
		g.Open = g.Routes[0].Open
		blocking = all.Without(g.Routes[0].Through)
	}
	others := plentiful.Without(format.CellChars{}.With(g.Open))
	g.Wall = commonestChar(g, others.And(blocking), others.And(g.Border), others, format.CellChars{}.With(g.Open))
}

// commonestChar chooses from the first of some sets that is not empty. It returns the first
// uncounted character, or else the one that may occur most often.
func commonestChar(g *format.Grid, sets ...format.CellChars) byte {
	for _, set := range sets {
		if uncounted := set.Among(g.Uncounted); uncounted != "" {
			return uncounted[0]
		}
		counts := lists.Filter(g.Counts, func(c format.CharCount) bool { return set.Has(c.Char) })
		if len(counts) > 0 {
			return slices.MaxFunc(counts, compareGreatestCounts).Char
		}
	}
	return g.Chars[0]
}

// compareGreatestCounts orders characters by how often they may occur. An unknown bound counts as large.
func compareGreatestCounts(a, b format.CharCount) int {
	greatest := func(span format.Span) bigint.Int {
		if span.Known {
			return span.Hi
		}
		return bigint.Of(1 << 30)
	}
	return greatest(a.Var.Span).Cmp(greatest(b.Var.Span))
}
