package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

const (
	maxExprLength = 1000
	maxPlaces     = 100
)

// exprParser reads one expression. After a fault it yields zeros and stops consuming.
type exprParser struct {
	rest  string
	scope map[string]symbol
	hints map[string]string // a hint for each name that exists but cannot be used here
	fault *diag.Error
}

func (p *exprParser) parse(source string, want format.Type) *format.Expr {
	if p.rest = source; len(source) > maxExprLength {
		return p.fail("", "an expression has at most %d characters", maxExprLength)
	}
	whole := p.or()
	if p.rest = strings.TrimSpace(p.rest); p.rest != "" {
		p.unexpected("an operator")
	}
	e := *p.requireType(whole, want)
	if p.fault != nil {
		return format.Constant(bigint.Int{})
	}
	e.Source = strings.TrimSpace(source)
	return &e
}

func (p *exprParser) fail(hint, message string, args ...any) *format.Expr {
	if p.fault == nil {
		p.fault = diag.Errorf(diag.Pos{}, message, args...).WithHint(hint)
	}
	p.rest = ""
	return format.Constant(bigint.Int{})
}

func (p *exprParser) unexpected(wanted string) *format.Expr {
	switch {
	case p.rest == "" && wanted == `")"`:
		return p.fail("inside {...}, put quotes around an expression that holds a comma", `a ")" is missing`)
	case p.rest == "":
		return p.fail("", "expected %s, but the expression ends", wanted)
	case p.rest[0] == '=':
		return p.fail(`"==" compares`, "expected %s, but found %s", wanted, format.Quote(p.rest))
	}
	return p.fail("", "expected %s, but found %s", wanted, format.Quote(p.rest))
}

func (p *exprParser) requireType(e *format.Expr, want format.Type) *format.Expr {
	switch {
	case e.Type == want:
		return e
	case e.Type == format.TypeList:
		return p.fail(fmt.Sprintf("use sum(%[1]s), min(%[1]s), max(%[1]s), len(%[1]s) or %[1]s[1]", e.Source), "%s is a list, where %s is needed", e.Source, want)
	case e.Op == format.OpVarText && e.Var.Role == format.RoleLength:
		return p.fail("its length is "+e.Var.Name, "found a string where %s is needed", want)
	}
	return p.fail("", "found %s where %s is needed", e.Type, want)
}

// accept consumes the first of the tokens that comes next, and returns it.
func (p *exprParser) accept(tokens ...string) string {
	p.rest = strings.TrimLeft(p.rest, " \t\n")
	for _, token := range tokens {
		if strings.HasPrefix(p.rest, token) && (nameLength(token) == 0 || nameLength(p.rest) == len(token)) {
			p.rest = p.rest[len(token):]
			return token
		}
	}
	return ""
}

func (p *exprParser) expect(token string) {
	if p.accept(token) == "" {
		p.unexpected(strconv.Quote(token))
	}
}

func condition(e *format.Expr) *format.Expr {
	e.Type, e.Places = format.TypeCondition, 0
	return e
}

func negation(e *format.Expr) *format.Expr {
	return condition(format.Binary(format.OpEqual, e, format.Constant(bigint.Int{})))
}

func (p *exprParser) logical(op format.Op, operand func() *format.Expr, spellings ...string) *format.Expr {
	e := operand()
	for p.accept(spellings...) != "" {
		e = condition(format.Binary(op, p.requireType(e, format.TypeCondition), p.requireType(operand(), format.TypeCondition)))
	}
	return e
}

func (p *exprParser) or() *format.Expr { return p.logical(format.OpOr, p.and, "or", "||") }

func (p *exprParser) and() *format.Expr { return p.logical(format.OpAnd, p.not, "and", "&&") }

func (p *exprParser) not() *format.Expr {
	if p.accept("not", "!") != "" {
		return negation(p.requireType(p.not(), format.TypeCondition))
	}
	left := p.sum()
	var chain *format.Expr
	for {
		sign := p.accept("<=", ">=", "==", "!=", "<", ">")
		switch {
		case sign == "" && chain == nil:
			return left
		case sign == "":
			return chain
		}
		right := p.sum()
		if link := p.compare(sign, left, right); chain == nil {
			chain = link
		} else {
			chain = condition(format.Binary(format.OpAnd, chain, link))
		}
		left = right
	}
}

func (p *exprParser) compare(sign string, a, b *format.Expr) *format.Expr {
	switch {
	case sign == "!=":
		return negation(p.compare("==", a, b))
	case sign == "==" && a.Type == format.TypeText:
		return condition(format.Binary(format.OpSameText, p.requireText(a), p.requireText(b)))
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

func (p *exprParser) requireText(e *format.Expr) *format.Expr {
	if e.Op == format.OpVarText {
		e.Var.KeepText = true
	}
	return p.requireType(e, format.TypeText)
}

func (p *exprParser) arithmetic(op format.Op, a, b *format.Expr) *format.Expr {
	a, b = p.requireType(a, format.TypeNumber), p.requireType(b, format.TypeNumber)
	places := max(a.Places, b.Places)
	switch op {
	case format.OpMul:
		if places = a.Places + b.Places; places > maxPlaces {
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

func (p *exprParser) chain(operand func() *format.Expr, ops map[string]format.Op) *format.Expr {
	e, signs := operand(), slices.Collect(maps.Keys(ops))
	for sign := p.accept(signs...); sign != ""; sign = p.accept(signs...) {
		e = p.arithmetic(ops[sign], e, operand())
	}
	return e
}

func (p *exprParser) sum() *format.Expr {
	return p.chain(p.product, map[string]format.Op{"+": format.OpAdd, "-": format.OpSub})
}

func (p *exprParser) product() *format.Expr {
	return p.chain(p.signed, map[string]format.Op{"*": format.OpMul, "/": format.OpDiv, "%": format.OpMod})
}

func (p *exprParser) signed() *format.Expr {
	if p.accept("-") != "" {
		return p.arithmetic(format.OpSub, format.Constant(bigint.Int{}), p.signed())
	}
	e := p.primary()
	if p.accept("^", "**") != "" {
		return p.arithmetic(format.OpPow, e, p.signed())
	}
	return e
}

func (p *exprParser) primary() *format.Expr {
	if p.accept("(") != "" {
		defer p.expect(")")
		return p.or()
	}
	if mark := p.accept(`"`, "'"); mark != "" {
		inside, rest, closed := strings.Cut(p.rest, mark)
		if !closed {
			return p.fail("", "a closing %s is missing", mark)
		}
		p.rest = rest
		return &format.Expr{Op: format.OpText, Text: inside, Type: format.TypeText}
	}
	if p.rest != "" && bigint.IsDigit(p.rest[0]) {
		return p.number()
	}
	name := p.rest[:nameLength(p.rest)]
	if name == "" {
		return p.unexpected("a number or a name")
	}
	if p.rest = p.rest[len(name):]; p.accept("(") != "" {
		return p.call(name)
	}
	s, ok := p.scope[name]
	if !ok {
		hint := p.hints[name]
		if hint == "" {
			hint = diag.Suggest(name, slices.Sorted(maps.Keys(p.scope)))
		}
		return p.fail(hint, "unknown variable %s", format.Quote(name))
	}
	if p.accept("[") == "" {
		return s.value
	}
	index := p.requireType(p.or(), format.TypeNumber)
	if p.expect("]"); index.Places > 0 {
		return p.fail("", "an index is a whole number")
	}
	if s.value.Type == format.TypeText {
		return &format.Expr{Op: format.OpChar, Args: []*format.Expr{p.requireText(s.value), index}, Type: format.TypeText}
	}
	return p.overList(format.OpElement, s.value, index)
}

func (p *exprParser) digits() string {
	n := len(p.rest) - len(strings.TrimLeft(p.rest, "0123456789_"))
	digits := strings.ReplaceAll(p.rest[:n], "_", "")
	p.rest = p.rest[n:]
	return digits
}

// number reads 12, 1_000, 0.50, 2e5 or 1e-6.
func (p *exprParser) number() *format.Expr {
	digits, places := p.digits(), 0
	if len(p.rest) > 1 && p.rest[0] == '.' && bigint.IsDigit(p.rest[1]) {
		p.rest = p.rest[1:]
		fraction := p.digits()
		digits, places = digits+fraction, len(fraction)
	}
	if p.rest != "" && p.rest[0]|0x20 == 'e' {
		p.rest = p.rest[1:]
		exponent, err := strconv.Atoi(p.accept("-", "+") + p.digits())
		if err != nil || max(exponent, -exponent) > 300_000 || exponent < -maxPlaces {
			return p.fail("", "the exponent of a number is from -%d to 300000", maxPlaces)
		}
		places -= exponent
	}
	if places > maxPlaces {
		return p.fail("", "a number has at most %d decimal places", maxPlaces)
	}
	return &format.Expr{Value: bigint.Parse(digits).Mul(bigint.PowerOfTen(max(-places, 0))), Places: max(places, 0), Type: format.TypeNumber}
}

func (p *exprParser) overList(op format.Op, list *format.Expr, args ...*format.Expr) *format.Expr {
	if p.requireType(list, format.TypeList); p.fault != nil {
		return format.Constant(bigint.Int{})
	}
	if list.Var.Role == format.RoleOption && op != format.OpSize {
		return p.fail("", "%s is a list of words, not of numbers", list.Source)
	}
	list.Var.KeepList = true
	return &format.Expr{Op: op, Var: list.Var, Args: args, Places: list.Var.Places, Type: format.TypeNumber}
}

func (p *exprParser) call(name string) *format.Expr {
	args := []*format.Expr{p.or()}
	for p.accept(",") != "" {
		args = append(args, p.or())
	}
	p.expect(")")
	first, one := args[0], len(args) == 1
	folds := map[string]format.Op{"min": format.OpMin, "max": format.OpMax, "gcd": format.OpGCD}
	overLists := map[string]format.Op{"min": format.OpLeast, "max": format.OpGreatest, "sum": format.OpSum}
	switch {
	case folds[name] != 0 && !one:
		for _, arg := range args[1:] {
			first = p.arithmetic(folds[name], first, arg)
		}
		return first
	case overLists[name] != 0 && one:
		return p.overList(overLists[name], first)
	case name == "abs" && one:
		return p.absolute(first)
	case name == "count" && len(args) == 2:
		return format.Binary(format.OpOccurs, p.requireText(first), p.requireText(args[1]))
	case name == "len" && one:
		return p.length(first)
	}
	known := []string{"abs", "count", "gcd", "len", "max", "min", "sum"}
	if slices.Contains(known, name) {
		return p.fail("", "%s has the wrong number of arguments", name)
	}
	return p.fail(diag.Suggest(name, known), "unknown function %s", format.Quote(name))
}

// absolute repeats its argument, so nesting it could make a tree of any size.
func (p *exprParser) absolute(e *format.Expr) *format.Expr {
	return p.limitSize(p.arithmetic(format.OpMax, e, p.arithmetic(format.OpSub, format.Constant(bigint.Int{}), e)))
}

func (p *exprParser) limitSize(e *format.Expr) *format.Expr {
	if countNodes(e) > 2*maxExprLength {
		return p.fail("", "the expression is too complex")
	}
	return e
}

func countNodes(e *format.Expr) int {
	n := 1
	for _, arg := range e.Args {
		n += countNodes(arg)
	}
	return n
}

func (p *exprParser) length(e *format.Expr) *format.Expr {
	if e.Op == format.OpVarText && e.Var.Role == format.RoleLength {
		return format.Reference(e.Var)
	}
	if length := p.scope[e.Source].length; e.Type == format.TypeList && length != nil {
		return p.limitSize(length)
	}
	size := p.overList(format.OpSize, e)
	size.Places = 0
	return size
}

// nameLength is the length of the name that s starts with.
func nameLength(s string) int {
	for i := range len(s) {
		if c := s[i]; (c|0x20)-'a' >= 26 && c != '_' && (i == 0 || !bigint.IsDigit(c)) {
			return i
		}
	}
	return len(s)
}

// Constant reads an expression that has no names, such as the value of a pin. If it is not a number, ok is false.
func Constant(source string) (e *format.Expr, ok bool) {
	var p exprParser
	e = p.parse(source, format.TypeNumber)
	return e, p.fault == nil && e.Op == format.OpConst
}
