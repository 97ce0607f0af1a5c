package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Grid is a table of characters, a row to a line, with nothing between them.
type Grid struct {
	Name       string
	Pos        diag.Pos
	Rows, Cols *Expr
	Alphabet
	Table *Table // nil unless an expression reads the grid
}
