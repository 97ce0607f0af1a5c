package syntax

import (
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// symbol is what a name stands for.
type symbol struct {
	value  *format.Expr
	length *format.Expr // of an array
}

// isPosition reports whether the symbol is the place in a list, whose name an inner list may take over.
func (s symbol) isPosition() bool {
	return s.value.Var != nil && s.value.Var.Role == format.RolePosition
}

// listOf returns the expression for all values of a variable.
func listOf(name string, v *format.Var) *format.Expr {
	return &format.Expr{Var: v, Source: name, Type: format.TypeList}
}

// newVar adds a variable to the format. It does not bring a name into scope.
func (p *parser) newVar(n yamlnode.Node, name string, role format.Role, lo, hi *format.Expr) *format.Var {
	low, high := lo.Span(), hi.Span()
	v := &format.Var{
		Name:   name,
		Pos:    n.Pos(),
		Slot:   len(p.format.Vars),
		Role:   role,
		Min:    lo,
		Max:    hi,
		Places: lo.Places,
		Span:   format.Span{Lo: low.Lo, Hi: high.Hi, Known: low.Known && high.Known},
	}
	if earlier, _ := hi.Linear(); earlier != nil {
		earlier.IsLimit = true
	}
	p.format.Vars = append(p.format.Vars, v)
	return v
}

// countPart counts a part of the format, and reports whether there is room for it.
func (p *parser) countPart(n yamlnode.Node) bool {
	p.parts++
	if p.parts == maxParts+1 {
		p.reject(n, "", "a format has at most %d lines and values", maxParts)
	}
	return p.parts <= maxParts
}

// define brings a name into scope.
func (p *parser) define(n yamlnode.Node, name string, s symbol) {
	old, taken := p.scope[name]
	switch {
	case name == "" || nameLength(name) != len(name) || slices.Contains([]string{"and", "or", "not", "in"}, name):
		p.reject(n, "use letters, digits and _, and start with a letter", "%s cannot be a name", format.Quote(name))
	case name == "tests":
		p.reject(n, "", `the name "tests" is kept for the number of tests`)
	case taken && !old.isPosition():
		p.reject(n, "give each value a name of its own", "the name %s is already in use", format.Quote(name))
	default:
		p.scope[name] = s
	}
}

// declare makes an atom a column of the enclosing lines, and brings it into scope unless its name is empty.
func (p *parser) declare(n yamlnode.Node, name string, a format.Atom) format.Atom {
	v := a.Variable()
	p.columns = append(p.columns, v)
	value := format.Reference(v)
	if _, isNumber := a.(*format.Number); !isNumber {
		value = &format.Expr{Op: format.OpVarText, Var: v, Type: format.TypeText}
	}
	if name != "" {
		p.define(n, name, symbol{value: value})
	}
	return a
}

// nested parses with a scope of its own, and returns the names that were added in it.
func (p *parser) nested(parse func()) map[string]symbol {
	scope := p.scope
	columns := p.columns
	p.scope = maps.Clone(scope)
	p.columns = nil
	p.depth++

	parse()

	added := p.scope
	p.scope = scope
	p.columns = columns
	p.depth--
	maps.DeleteFunc(added, func(name string, s symbol) bool { return scope[name] == s })
	for name := range added {
		p.hints[name] = name + " has a value only inside the lines that it belongs to"
	}
	return added
}

// position declares the place in a list, as "i" unless the user has given that name to something else.
func (p *parser) position(n yamlnode.Node, count *format.Expr) *format.Var {
	v := p.newVar(n, "i", format.RolePosition, format.Integer(1), count)
	v.IsSize = true // This stops markSize, which would otherwise follow the bounds.
	if old, taken := p.scope["i"]; !taken || old.isPosition() {
		p.scope["i"] = symbol{value: format.Reference(v)}
	}
	return v
}
