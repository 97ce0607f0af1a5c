package syntax

import "github.com/gavel-judge/gavel/judge/internal/format"

// ParseExpr reads a number over some variables.
func ParseExpr(source string, vars []*format.Var) *format.Expr {
	p := exprParser{scope: map[string]symbol{}}
	for _, v := range vars {
		p.scope[v.Name] = symbol{value: format.Reference(v)}
	}
	return p.parse(source, format.TypeNumber)
}
