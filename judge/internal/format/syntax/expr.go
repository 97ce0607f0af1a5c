package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

const (
	maxExprLength = 1000
	maxPlaces     = 100
)

// anyValue is wanted where a number and a text will both do.
const anyValue format.Type = ""

// exprParser reads one expression by recursive descent. From the loosest binding to the tightest, its
// rules are or, and, not, comparison, sum, product, signed and primary. After a fault they return zeros.
type exprParser struct {
	lexer
	scope map[string]symbol
	hints map[string]string // a hint for each name that exists but cannot be used here
	table *symbolTable      // nil where an expression has no names
	state *runningState
	// skipsFirst is set once the expression has used prev without a value for the first repetition.
	skipsFirst   bool
	maySkipFirst bool
}

func (p *exprParser) parse(source string, want format.Type) *format.Expr {
	p.start(source)
	whole := p.or()
	p.finish()
	if want == anyValue {
		want = format.TypeNumber
		if whole.Type == format.TypeText {
			want = p.requireText(whole).Type
		}
	}
	e := *p.requireType(whole, want)
	if p.fault != nil {
		return format.Integer(0)
	}
	e.Source = strings.TrimSpace(source)
	return &e
}

// start begins to read a text.
func (p *exprParser) start(source string) {
	p.rest = source
	if len(source) > maxExprLength {
		p.fail("", "an expression has at most %d characters", maxExprLength)
	}
}

// finish checks that all of the text has been read.
func (p *exprParser) finish() {
	p.rest = strings.TrimSpace(p.rest)
	if p.rest != "" {
		p.unexpected("an operator")
	}
	if p.skipsFirst && !p.maySkipFirst {
		p.fail(`give it one, as in prev(x, 0); only an "assert" can do without`, "prev has no value the first time")
	}
}

// requireType returns e if it has the wanted type, and records a fault otherwise.
func (p *exprParser) requireType(e *format.Expr, want format.Type) *format.Expr {
	switch {
	case e.Type == want:
		return e
	case want == format.TypeNumber && e.Type == format.TypeText && needAsNumber(e.Var):
		return format.Reference(e.Var) // This stands in until the second reading.
	case e.Type == format.TypeList:
		hint := fmt.Sprintf("use sum(%[1]s), min(%[1]s), max(%[1]s), len(%[1]s) or %[1]s[1]", e.Source)
		return p.fail(hint, "%s is a list, where %s is needed", e.Source, want)
	case e.Type == format.TypeSet:
		return p.fail(fmt.Sprintf(`use len(%[1]s) or "x in %[1]s"`, e.Source), "%s is a set, where %s is needed", e.Source, want)
	case e.Op == format.OpVarText && e.Var.Role == format.RoleLength:
		return p.fail("its length is "+e.Var.Name, "found a string where %s is needed", want)
	}
	return p.fail("", "found %s where %s is needed", e.Type, want)
}

// condition marks the result of a comparison or a logical operation as a condition.
func condition(e *format.Expr) *format.Expr {
	e.Type = format.TypeCondition
	e.Places = 0
	return e
}

func negation(e *format.Expr) *format.Expr {
	return condition(format.Binary(format.OpEqual, e, format.Integer(0)))
}

// logical reads operands joined by "and" or "or", in any of the operator's spellings.
func (p *exprParser) logical(op format.Op, operand func() *format.Expr, spellings ...string) *format.Expr {
	e := operand()
	for p.accept(spellings...) != "" {
		left := p.requireType(e, format.TypeCondition)
		right := p.requireType(operand(), format.TypeCondition)
		e = condition(format.Binary(op, left, right))
	}
	return e
}

func (p *exprParser) or() *format.Expr { return p.logical(format.OpOr, p.and, "or", "||") }

func (p *exprParser) and() *format.Expr { return p.logical(format.OpAnd, p.not, "and", "&&") }

func (p *exprParser) not() *format.Expr {
	if p.accept("not", "!") != "" {
		return negation(p.requireType(p.not(), format.TypeCondition))
	}
	return p.comparison()
}

// comparison reads a sum, or a chain such as a < b <= c, which holds if each of its links does.
func (p *exprParser) comparison() *format.Expr {
	left := p.sum()
	if p.accept("in") != "" {
		return p.membership(left)
	}
	if p.accept("not") != "" {
		p.expect("in")
		return negation(p.membership(left))
	}
	var chain *format.Expr
	for {
		sign := p.accept("<=", ">=", "==", "!=", "<", ">")
		if sign == "" {
			return cmp.Or(chain, left)
		}
		right := p.sum()
		link := p.compare(sign, left, right)
		if chain != nil {
			link = condition(format.Binary(format.OpAnd, chain, link))
		}
		chain = link
		left = right
	}
}

func (p *exprParser) compare(sign string, a, b *format.Expr) *format.Expr {
	switch {
	case sign == "!=":
		return negation(p.compare("==", a, b))
	case sign == "==" && a.Type == format.TypeText && (b.Type != format.TypeNumber || !needAsNumber(a.Var)):
		return condition(format.Binary(format.OpSameText, p.requireText(a), p.requireText(b)))
	case a.Type == format.TypeText && b.Type == format.TypeText && !needAsNumber(a.Var) && !needAsNumber(b.Var):
		return p.fail(`an array of strings can be "sorted"`, "text compares with == and != only")
	case sign == "==":
		return condition(p.arithmetic(format.OpEqual, a, b))
	case sign[0] == '>':
		a, b = b, a
	}
	if len(sign) == 1 {
		return condition(p.arithmetic(format.OpLess, a, b))
	}
	return condition(p.arithmetic(format.OpAtMost, a, b))
}

// requireText is requireType for text. It notes that a variable's characters must be kept while an input is read.
func (p *exprParser) requireText(e *format.Expr) *format.Expr {
	if e.Op == format.OpVarText {
		e.Var.KeepText = true
	}
	return p.requireType(e, format.TypeText)
}

// arithmetic applies an operation to two numbers, first giving them the same decimal places where it needs that.
func (p *exprParser) arithmetic(op format.Op, a, b *format.Expr) *format.Expr {
	a, b = p.requireType(a, format.TypeNumber), p.requireType(b, format.TypeNumber)
	places := max(a.Places, b.Places)
	switch op {
	case format.OpMul:
		places = a.Places + b.Places
		if places > maxPlaces {
			return p.fail("", "a number has at most %d decimal places", maxPlaces)
		}
	case format.OpDiv, format.OpMod, format.OpPow, format.OpGCD:
		if places > 0 {
			return p.fail("", "/, %%, ^ and gcd take whole numbers only")
		}
	default:
		a, b = a.Scaled(places), b.Scaled(places)
	}
	e := format.Binary(op, a, b)
	if e.Op != format.OpConst && a.Op == format.OpConst && b.Op == format.OpConst {
		_, fault := format.Apply(op, a.Value, b.Value)
		return p.fail("", "the expression has no value: %s", fault)
	}
	e.Places = places
	return e
}

// chain reads operands joined by operators that bind equally, from left to right.
func (p *exprParser) chain(operand func() *format.Expr, ops map[string]format.Op) *format.Expr {
	signs := slices.Collect(maps.Keys(ops))
	e := operand()
	for {
		sign := p.accept(signs...)
		if sign == "" {
			return e
		}
		e = p.arithmetic(ops[sign], e, operand())
	}
}

func (p *exprParser) sum() *format.Expr {
	return p.chain(p.product, map[string]format.Op{"+": format.OpAdd, "-": format.OpSub})
}

func (p *exprParser) product() *format.Expr {
	return p.chain(p.signed, map[string]format.Op{"*": format.OpMul, "/": format.OpDiv, "%": format.OpMod})
}

func (p *exprParser) signed() *format.Expr {
	if p.accept("-") != "" {
		return p.arithmetic(format.OpSub, format.Integer(0), p.signed())
	}
	e := p.primary()
	if p.accept("^", "**") != "" {
		return p.arithmetic(format.OpPow, e, p.signed())
	}
	return e
}

func (p *exprParser) limitSize(e *format.Expr) *format.Expr {
	nodes := 0
	e.Walk(func(*format.Expr) { nodes++ })
	if nodes > 2*maxExprLength {
		return p.fail("", "the expression is too complex")
	}
	return e
}

// Constant reads an expression that has no names, such as the value of a pin. If it is not a number, ok is false.
func Constant(source string) (e *format.Expr, ok bool) {
	var p exprParser
	e = p.parse(source, format.TypeNumber)
	return e, p.fault == nil && e.Op == format.OpConst
}
