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
	length *format.Expr  // of an array
	table  *format.Table // of a grid or a matrix
}

// isPosition reports whether the symbol is the place in a list, whose name an inner list may take over.
func (s symbol) isPosition() bool {
	return s.value.Var != nil && s.value.Var.Role == format.RolePosition
}

// listOf returns the expression for all values of a variable.
func listOf(name string, v *format.Var) *format.Expr {
	return &format.Expr{Var: v, Source: name, Type: format.TypeList}
}

// symbolTable holds the variables declared so far and the names in scope, and reads expressions over them.
type symbolTable struct {
	nodeReader
	format  *format.Format
	scope   map[string]symbol
	hints   map[string]string // a hint for each name that exists but is not in scope
	columns []*format.Var     // the atoms declared so far at this depth
	state   runningState
	// numericWords holds the lists of integers that are numbers and not words. It is nil on a first reading.
	numericWords map[declaration]bool
	depth        int
	parts        int // the items and variables so far
}

// newVar adds a variable to the format. It does not bring a name into scope.
func (t *symbolTable) newVar(n yamlnode.Node, name string, role format.Role, lo, hi *format.Expr) *format.Var {
	low, high := lo.Span(), hi.Span()
	v := &format.Var{
		Name:   name,
		Pos:    n.Pos(),
		Slot:   len(t.format.Vars),
		Role:   role,
		Min:    lo,
		Max:    hi,
		Places: lo.Places,
		Span:   format.Span{Lo: low.Lo, Hi: high.Hi, Known: low.Known && high.Known},
	}
	if earlier, _ := hi.Linear(); earlier != nil {
		earlier.IsLimit = true
	}
	t.format.Vars = append(t.format.Vars, v)
	return v
}

// countPart counts a part of the format, and reports whether there is room for it.
func (t *symbolTable) countPart(n yamlnode.Node) bool {
	t.parts++
	if t.parts == maxParts+1 {
		t.reject(n, "", "a format has at most %d lines and values", maxParts)
	}
	return t.parts <= maxParts
}

// define brings a name into scope.
func (t *symbolTable) define(n yamlnode.Node, name string, s symbol) {
	old, taken := t.scope[name]
	switch {
	case name == "not":
		t.reject(n, `give the value a range, and add "assert: x not in S"`, `a value cannot be declared with "not in"`)
	case name == "" || nameLength(name) != len(name) || slices.Contains([]string{"and", "or", "not", "in"}, name):
		t.reject(n, "use letters, digits and _, and start with a letter", "%s cannot be a name", format.Quote(name))
	case name == "tests":
		t.reject(n, "", `the name "tests" is kept for the number of tests`)
	case taken && !old.isPosition():
		t.reject(n, "give each value a name of its own", "the name %s is already in use", format.Quote(name))
	default:
		t.scope[name] = s
	}
}

// declare makes an atom a column of the enclosing lines, and brings it into scope unless its name is empty.
func (t *symbolTable) declare(n yamlnode.Node, name string, a format.Atom) format.Atom {
	t.columns = append(t.columns, a.Variable())
	if name != "" {
		t.define(n, name, symbol{value: valueOf(a)})
	}
	return a
}

// valueOf returns the expression for the number or the text of an atom.
func valueOf(a format.Atom) *format.Expr {
	if _, isNumber := a.(*format.Number); isNumber {
		return format.Reference(a.Variable())
	}
	return &format.Expr{Op: format.OpVarText, Var: a.Variable(), Type: format.TypeText}
}

// nested parses with a scope of its own, and returns the names that were added in it.
func (t *symbolTable) nested(parse func()) map[string]symbol {
	scope := t.scope
	columns := t.columns
	t.scope = maps.Clone(scope)
	t.columns = nil
	t.depth++

	parse()

	added := t.scope
	t.scope = scope
	t.columns = columns
	t.depth--
	maps.DeleteFunc(added, func(name string, s symbol) bool { return scope[name] == s })
	for name := range added {
		t.hints[name] = name + " has a value only inside the lines that it belongs to"
	}
	return added
}

// position declares the place in a list, as "i" unless the user has given that name to something else.
func (t *symbolTable) position(n yamlnode.Node, count *format.Expr) *format.Var {
	v := t.newVar(n, "i", format.RolePosition, format.Integer(1), count)
	v.IsSize = true // This stops markSize, which would otherwise follow the bounds.
	if old, taken := t.scope["i"]; !taken || old.isPosition() {
		t.scope["i"] = symbol{value: format.Reference(v)}
	}
	return v
}
