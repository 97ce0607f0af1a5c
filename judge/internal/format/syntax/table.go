package syntax

import "github.com/gavel-judge/gavel/judge/internal/format"

// cell reads the column of g[row][col], after the "]" of its row.
func (p *exprParser) cell(*format.Table, *format.Expr) *format.Expr { panic("TODO") }

// deriveTables prepares the grids and matrices of the finished format for the expressions that read their cells.
func (p *parser) deriveTables() {}

// matrixTable returns what lets an expression read the elements of a matrix by row and column, or nil for an array.
func matrixTable(*format.Array) *format.Table { return nil }
