package format

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// Table is a grid or a matrix whose cells an expression can read.
type Table struct{}

// tableValues holds the latest cells of each Table.
type tableValues struct{}

// cellNumber returns the element of a matrix that an OpCell names.
func (env *Env) cellNumber(*Expr) bigint.Int { panic("TODO") }

// cellText returns the character of a grid that an OpCell names.
func (env *Env) cellText(*Expr) string { panic("TODO") }
