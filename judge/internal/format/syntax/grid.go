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

// gridKeys is the value of "grid:".
type gridKeys struct {
	nameKey
	tableKeys
	alphabetKeys
	Border       node `json:"border,omitempty" value:"chars" jsonschema:"The characters that the outer rows and columns may hold."`
	OnlyOnBorder node `json:"only_on_border,omitempty" value:"chars" jsonschema:"Characters that occur in the outer rows and columns only."`
	Reachable    node `json:"reachable,omitempty" value:"routes" jsonschema:"Cells that can be reached from others, as in {from: S, to: D, through: .}."`
	Apart        node `json:"apart,omitempty" value:"chars" jsonschema:"No two cells with these characters share a side."`
	Isolated     node `json:"isolated,omitempty" value:"chars" jsonschema:"No two cells with these characters share a side or a corner."`
	Dominoes     node `json:"dominoes,omitempty" value:"chars" jsonschema:"The left, right, top and bottom halves of dominoes, as in LRUD."`
	Shape        node `json:"shape,omitempty" value:"word" jsonschema:"The shape that the grid must have: empty, full, checkerboard or stripes."`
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
	p.grid.Shape = p.declareShape(n, format.ShapePin(name), lists.Map(shapes, spell))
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
			plentiful = plentiful.Without(format.OnlyChar(count.Char))
		}
	}
	g.Open = cmp.Or(plentiful.Without(g.Apart).Among(g.Chars), g.Chars)[0]
	var blocking format.CellChars
	if len(g.Routes) > 0 {
		g.Open = g.Routes[0].Open
		blocking = all.Without(g.Routes[0].Through)
	}
	others := plentiful.Without(format.OnlyChar(g.Open))
	g.Wall = commonestChar(g, others.And(blocking), others.And(g.Border), others, format.OnlyChar(g.Open))
}

// commonestChar chooses from the first of some sets that is not empty. It returns the first
// uncounted character, or else the one that may occur most often.
func commonestChar(g *format.Grid, sets ...format.CellChars) byte {
	for _, set := range sets {
		uncounted := set.Among(g.Uncounted)
		if uncounted != "" {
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
