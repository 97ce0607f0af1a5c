package syntax

import (
	"maps"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// declaresIndex reports whether a name and "in" come next.
func (p *exprParser) declaresIndex() bool {
	ahead := p.lexer
	return ahead.name() != "" && ahead.accept("in") != ""
}

// overIndex reads the arguments of all(j in 1..n, CONDITION), or of count in the same form.
func (p *exprParser) overIndex(function string) *format.Expr {
	if !p.declaresIndex() || p.table == nil {
		return p.fail("as in all(j in 1..n, a[j] != x)", "%s takes an index with its range, and a condition", function)
	}
	name := p.name()
	if _, taken := p.scope[name]; taken {
		return p.fail("give the index a name of its own", "the name %s is already in use", format.Quote(name))
	}
	p.expect("in")
	first := p.wholeNumber(p.sum(), function)
	p.expect("..")
	last := p.wholeNumber(p.sum(), function)
	p.expect(",")

	index := p.table.newVar(yamlnode.Node{}, name, format.RolePosition, first, last)
	outer := p.scope
	p.scope = maps.Clone(outer)
	p.scope[name] = symbol{value: format.Reference(index)}
	test := p.requireType(p.or(), format.TypeCondition)
	p.scope = outer
	p.expect(")")

	e := &format.Expr{Op: format.OpCountWhere, Var: index, Args: []*format.Expr{first, last, test}, Type: format.TypeNumber}
	if function == "all" {
		e.Op = format.OpAll
		return condition(e)
	}
	return e
}
