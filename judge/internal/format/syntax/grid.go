package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func (p *parser) grid(n yamlnode.Node, keys gridKeys) *format.Grid {
	g := &format.Grid{Name: keys.nameOr("the grid"), Pos: n.Pos(), Rows: p.size(keys.Rows), Cols: p.size(keys.Cols)}
	g.Alphabet = p.alphabet(keys.alphabetKeys, format.Binary(format.OpMul, g.Rows, g.Cols))
	if keys.Name.Present() {
		g.Table = p.gridTable(keys.Name, g.Name)
	}
	return g
}

// gridKeys is the value of "grid:".
type gridKeys struct {
	nameKey
	tableKeys
	alphabetKeys
}
