package syntax

import "math/big"

// One set of rules reads both values and tests, because after "(" the parser cannot yet tell which follows.

// expression parses a value.
func (p *parser) expression() *Expr {
	first := p.token
	return p.requireValue(first, p.sum())
}

func (p *parser) test() *Expr { return p.requireTest(p.logical()) }

// requireValue returns e, which starts at the token first, unless it is a test.
func (p *parser) requireValue(first token, e *Expr) *Expr {
	if e.IsTest() {
		p.fail(first, "expected a value, found a test")
	}
	return e
}

func (p *parser) requireTest(e *Expr) *Expr {
	if !e.IsTest() {
		p.unexpected(`a comparison such as "==" or "<"`)
	}
	return e
}

// node makes the expression that runs from the token first to the latest one.
func (p *parser) node(first token, op Op, args ...*Expr) *Expr {
	return &Expr{Op: op, Args: args, Source: p.source[first.start:p.previousEnd]}
}

// logical parses && and ||, which have the same precedence in checktestdata.
func (p *parser) logical() *Expr {
	first := p.token
	e := p.comparison()
	for p.is("&&", "||") {
		p.requireTest(e)
		op := Op(p.next().text)
		right := p.requireTest(p.comparison())
		e = p.node(first, op, e, right)
	}
	return e
}

func (p *parser) comparison() *Expr {
	first := p.token
	if p.accept("!") {
		// In checktestdata's grammar "!" has no precedence, so it applies to all that follows:
		// !a && b is !(a && b).
		defer p.nest()()
		return p.node(first, Not, p.test())
	}
	left := p.sum()
	if !p.is("<", ">", "<=", ">=", "==", "!=") {
		return left
	}
	p.requireValue(first, left)
	op := Op(p.next().text)
	return p.node(first, op, left, p.expression())
}

func (p *parser) sum() *Expr { return p.leftAssociative(p.product, "+", "-") }

func (p *parser) product() *Expr { return p.leftAssociative(p.power, "*", "/", "%") }

func (p *parser) power() *Expr { return p.leftAssociative(p.primary, "^") }

func (p *parser) leftAssociative(operand func() *Expr, operators ...string) *Expr {
	first := p.token
	e := operand()
	for p.is(operators...) {
		op := Op(p.next().text)
		second := p.token
		right := operand()
		e = p.node(first, op, p.requireValue(first, e), p.requireValue(second, right))
	}
	return e
}

func (p *parser) primary() *Expr {
	defer p.nest()()
	first := p.token
	switch {
	case first.kind == tokenNumber:
		return p.number()
	case first.kind == tokenString:
		p.next()
		return &Expr{Op: Text, Text: first.content, Source: first.text}
	case first.kind == tokenName:
		return p.reference()
	case p.accept("-"):
		second := p.token
		return p.node(first, Negate, p.requireValue(second, p.power()))
	case p.accept("("):
		inner := p.logical()
		p.expect(")")
		inner.Source = p.source[first.start:p.previousEnd]
		return inner
	case p.accept("ISEOF"):
		return p.node(first, IsEOF)
	case !p.is("STRLEN", "MATCH", "UNIQUE", "INARRAY"):
		p.unexpected("a value")
	}
	function := Op(p.next().text)
	p.expect("(")
	args := p.functionArguments(function)
	p.expect(")")
	return p.node(first, function, args...)
}

func (p *parser) functionArguments(function Op) []*Expr {
	if function == Unique {
		return commaList(p, p.array)
	}
	args := []*Expr{p.expression()}
	if function == InArray {
		p.expect(",")
		array := p.reference()
		array.Args = nil // checktestdata allows indices here, and ignores them
		args = append(args, array)
	}
	return args
}

func (p *parser) number() *Expr {
	t := p.next()
	if len(t.text) > MaxDigits {
		p.fail(t, "this number has more than %d digits", MaxDigits)
	}
	// Base 0 makes 010 octal, as it is in checktestdata.
	n, isInteger := new(big.Int).SetString(t.text, 0)
	if isInteger {
		return &Expr{Op: Integer, Number: new(big.Rat).SetInt(n), Source: t.text}
	}
	exact, ok := ParseDecimal(t.text)
	if !ok {
		p.fail(t, "this number has an exponent beyond %d", MaxExponent)
	}
	return &Expr{Op: Float, Number: exact, Source: t.text}
}

func (p *parser) variableName() string {
	if p.token.kind != tokenName {
		p.unexpected("a variable, in lower case")
	}
	return p.next().text
}

// array parses a variable without indices.
func (p *parser) array() *Expr {
	name := p.variableName()
	return &Expr{Op: Variable, Name: name, Source: name}
}

// reference parses a variable with its indices, if it has any.
func (p *parser) reference() *Expr {
	start := p.token.start
	e := p.array()
	if p.accept("[") {
		e.Args = commaList(p, p.expression)
		p.expect("]")
		e.Source = p.source[start:p.previousEnd]
	}
	return e
}
