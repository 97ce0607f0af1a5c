package syntax

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// call reads the arguments of a function, after the opening parenthesis.
func (p *exprParser) call(name string) *format.Expr {
	if name == "prev" {
		return p.previous()
	}
	if name == "all" || name == "count" && p.declaresIndex() {
		return p.overIndex(name)
	}
	args := p.arguments()
	var result *format.Expr
	if len(args) == 1 {
		result = p.callWithOne(name, args[0])
	} else {
		result = p.callWithSeveral(name, args)
	}
	if result != nil {
		return result
	}
	known := []string{"abs", "all", "count", "edge", "factorial", "gcd", "if", "len", "max", "min", "prev", "prime", "sum"}
	if slices.Contains(known, name) {
		return p.fail("", "%s has the wrong number of arguments", name)
	}
	hints := map[string]string{
		"set": `declare it first, as in "- state: {S: set(a)}"`,
		"any": "write count(j in 1..n, CONDITION) > 0",
		"xor": "there are no operations on bits",
	}
	return p.fail(cmp.Or(hints[name], diag.Suggest(name, known)), "unknown function %s", format.Quote(name))
}

// arguments reads expressions with commas between them, and the closing parenthesis.
func (p *exprParser) arguments() []*format.Expr {
	args := []*format.Expr{p.or()}
	for p.accept(",") != "" {
		args = append(args, p.or())
	}
	p.expect(")")
	return args
}

// callWithOne returns nil if no function of that name takes one argument.
func (p *exprParser) callWithOne(name string, arg *format.Expr) *format.Expr {
	overSets := map[string]format.Op{"min": format.OpSetLeast, "max": format.OpSetGreatest, "len": format.OpSetSize}
	overLists := map[string]format.Op{"min": format.OpLeast, "max": format.OpGreatest, "sum": format.OpSum}
	switch {
	case overSets[name] != 0 && arg.Type == format.TypeSet:
		return p.overSet(overSets[name], arg)
	case overLists[name] != 0:
		return p.overList(overLists[name], arg)
	case name == "prime":
		return condition(&format.Expr{Op: format.OpPrime, Args: []*format.Expr{p.wholeNumber(arg, name)}})
	case name == "factorial":
		return &format.Expr{Op: format.OpFactorial, Args: []*format.Expr{p.wholeNumber(arg, name)}, Type: format.TypeNumber}
	case name == "abs":
		return p.absolute(arg)
	case name == "len":
		return p.length(arg)
	}
	return nil
}

// callWithSeveral returns nil if no function of that name takes that many arguments.
func (p *exprParser) callWithSeveral(name string, args []*format.Expr) *format.Expr {
	folds := map[string]format.Op{"min": format.OpMin, "max": format.OpMax, "gcd": format.OpGCD}
	first := args[0]
	switch {
	case folds[name] != 0:
		for _, arg := range args[1:] {
			first = p.arithmetic(folds[name], first, arg)
		}
		return first
	case name == "count" && len(args) == 2 && first.Type == format.TypeSet:
		return p.lookUp(format.OpCopies, first, args[1])
	case name == "count" && len(args) == 2 && first.Type == format.TypeGrid:
		lines := &format.Expr{Op: format.OpVarText, Var: first.Var, Type: format.TypeText}
		return format.Binary(format.OpOccurs, p.requireText(lines), p.requireText(args[1]))
	case name == "count" && len(args) == 2 && first.Type == format.TypeList:
		hint := fmt.Sprintf("write count(j in 1..len(%[1]s), %[1]s[j] == VALUE)", first.Source)
		return p.fail(hint, "%s is a list, where text or a set is needed", first.Source)
	case name == "count" && len(args) == 2:
		return format.Binary(format.OpOccurs, p.requireText(first), p.requireText(args[1]))
	case name == "edge" && len(args) == 2:
		ends := []*format.Expr{p.wholeNumber(first, name), p.wholeNumber(args[1], name)}
		return &format.Expr{Op: format.OpEdge, Args: ends, Type: format.TypeTuple}
	case name == "if" && len(args) == 3:
		return p.conditional(first, args[1], args[2])
	}
	return nil
}

// conditional returns if(test, a, b), where a and b are both numbers, both conditions or both text.
func (p *exprParser) conditional(test, a, b *format.Expr) *format.Expr {
	test = p.requireType(test, format.TypeCondition)
	places := max(a.Places, b.Places)
	switch a.Type {
	case format.TypeText:
		a, b = p.requireText(a), p.requireText(b)
	case format.TypeCondition:
		b = p.requireType(b, format.TypeCondition)
	default:
		a = p.requireType(a, format.TypeNumber).Scaled(places)
		b = p.requireType(b, format.TypeNumber).Scaled(places)
	}
	return &format.Expr{Op: format.OpIf, Args: []*format.Expr{test, a, b}, Places: places, Type: a.Type}
}

// absolute returns max(e, -e). That holds e twice, so nested calls could make a tree of any size unless it is limited.
func (p *exprParser) absolute(e *format.Expr) *format.Expr {
	return p.limitSize(p.arithmetic(format.OpMax, e, p.arithmetic(format.OpSub, format.Integer(0), e)))
}

func (p *exprParser) length(e *format.Expr) *format.Expr {
	if e.Op == format.OpVarText && e.Var.Role == format.RoleLength {
		return format.Reference(e.Var)
	}
	length := p.scope[e.Source].length
	if e.Type == format.TypeList && length != nil && !length.UsesState() {
		return p.limitSize(length)
	}
	size := p.overList(format.OpSize, e)
	size.Places = 0
	return size
}

// wholeNumber returns the argument of a function if it is a whole number, and records a fault otherwise.
func (p *exprParser) wholeNumber(e *format.Expr, function string) *format.Expr {
	if e.Places > 0 {
		return p.fail("", "%s takes whole numbers only", function)
	}
	return p.requireType(e, format.TypeNumber)
}

// overList applies an operation to a list, and notes that its values must be kept while an input is read.
func (p *exprParser) overList(op format.Op, list *format.Expr, args ...*format.Expr) *format.Expr {
	p.requireType(list, format.TypeList)
	if p.fault != nil {
		return format.Integer(0)
	}
	if list.Var.Role == format.RoleOption && op != format.OpSize && !needAsNumber(list.Var) {
		return p.fail("", "%s is a list of words, not of numbers", list.Source)
	}
	list.Var.KeepList = true
	return &format.Expr{Op: op, Var: list.Var, Args: args, Places: list.Var.Places, Type: format.TypeNumber}
}
