package ctd

import (
	"math/big"
	"strings"
)

// expression computes a value.
type expression func(*machine) value

// test computes a condition.
type test func(*machine) bool

// expressionParser parses expressions and tests. It gives each variable a slot, so that a check looks up no names.
type expressionParser struct {
	lexer
	depth     int
	slots     map[string]int // by the name of the variable
	variables []string       // the names, by slot
	constants int            // how many constant expressions there are so far
	mentioned []reference    // every use of a variable's value so far, for the messages of ASSERT
}

// nest counts one more level of nesting, and returns the function that undoes that.
func (p *expressionParser) nest() func() {
	p.depth++
	if p.depth > maxNesting {
		p.fail(p.token, "the script is nested more than %d deep", maxNesting)
	}
	return func() { p.depth-- }
}

// commaList parses one or more items with commas between them.
func commaList[T any](l *lexer, item func() T) []T {
	items := []T{item()}
	for l.accept(",") {
		items = append(items, item())
	}
	return items
}

// slot parses the name of a variable.
func (p *expressionParser) slot() int {
	if p.token.kind != tokenName {
		p.unexpected("a variable, in lower case")
	}
	name := p.next().text
	if _, known := p.slots[name]; !known {
		p.slots[name] = len(p.variables)
		p.variables = append(p.variables, name)
	}
	return p.slots[name]
}

func (p *expressionParser) reference() reference {
	r := reference{slot: p.slot()}
	if p.accept("[") {
		r.indices = commaList(&p.lexer, p.expression)
		p.expect("]")
	}
	return r
}

// term is an expression or a test. One type holds both, because after "(" the parser cannot yet tell which follows.
type term struct {
	value    expression
	holds    test
	constant bool
	first    token
}

func literal(v value) term { return term{value: func(*machine) value { return v }, constant: true} }

func (p *expressionParser) expression() expression { return p.asValue(p.sum()) }

func (p *expressionParser) test() test { return p.asTest(p.logical()) }

func (p *expressionParser) asValue(t term) expression {
	if t.value == nil {
		p.fail(t.first, "expected a value, found a test")
	}
	return t.value
}

func (p *expressionParser) asTest(t term) test {
	if t.holds == nil {
		p.unexpected(`a comparison such as "==" or "<"`)
	}
	return t.holds
}

// logical parses && and ||, which have the same precedence in checktestdata.
func (p *expressionParser) logical() term {
	t := p.comparison()
	for p.is("&&", "||") {
		left := p.asTest(t)
		isAnd := p.next().text == "&&"
		right := p.asTest(p.comparison())
		if isAnd {
			t.holds = func(m *machine) bool { return left(m) && right(m) }
		} else {
			t.holds = func(m *machine) bool { return left(m) || right(m) }
		}
	}
	return t
}

func (p *expressionParser) comparison() term {
	first := p.token
	if p.accept("!") {
		// In checktestdata's grammar "!" has no precedence, so it applies to all that follows:
		// !a && b is !(a && b).
		defer p.nest()()
		inner := p.test()
		return term{first: first, holds: func(m *machine) bool { return !inner(m) }}
	}
	t := p.sum()
	if !p.is("<", ">", "<=", ">=", "==", "!=") {
		return t
	}
	left := p.asValue(t)
	operator := p.next().text
	right := p.expression()
	// The results are those for a left side that is less, equal and greater.
	results := [3]bool{operator[0] == '<', strings.HasSuffix(operator, "="), operator[0] == '>'}
	if operator == "!=" {
		results = [3]bool{true, false, true}
	}
	return term{first: first, holds: func(m *machine) bool { return results[1+m.math.compare(left(m), right(m))] }}
}

func (p *expressionParser) sum() term { return p.leftAssociative(p.product, "+", "-") }

func (p *expressionParser) product() term { return p.leftAssociative(p.power, "*", "/", "%") }

func (p *expressionParser) power() term { return p.leftAssociative(p.primary, "^") }

func (p *expressionParser) leftAssociative(operand func() term, operators ...string) term {
	t := operand()
	for p.is(operators...) {
		operator := p.next().text[0]
		t = p.binary(operator, t, operand())
	}
	return t
}

// binary applies an operator to two terms. A constant such as 10^9 is computed once in each check, when it is first needed.
func (p *expressionParser) binary(operator byte, x, y term) term {
	left, right := p.asValue(x), p.asValue(y)
	compute := func(m *machine) value { return m.math.compute(operator, left(m), right(m)) }
	if !x.constant || !y.constant {
		return term{value: compute, first: x.first}
	}
	slot := p.constants
	p.constants++
	return term{constant: true, first: x.first, value: func(m *machine) value {
		if m.constants[slot].kind == kindUnset {
			m.constants[slot] = compute(m)
		}
		return m.constants[slot]
	}}
}

func (p *expressionParser) primary() (t term) {
	defer p.nest()()
	first := p.token
	switch {
	case first.kind == tokenNumber:
		t = literal(p.number(p.next()))
	case first.kind == tokenString:
		t = literal(textValue(p.next().content))
	case first.kind == tokenName:
		r := p.reference()
		p.mentioned = append(p.mentioned, r)
		t.value = func(m *machine) value { return m.lookUp(&r) }
	case p.accept("-"):
		t = p.binary('-', literal(integer(0)), p.power())
	case p.accept("("):
		t = p.logical()
		p.expect(")")
	case p.accept("ISEOF"):
		t.holds = func(m *machine) bool { return m.in.atEnd() }
	case p.is("STRLEN", "MATCH", "UNIQUE", "INARRAY"):
		p.next()
		p.expect("(")
		t = p.function(first.text)
		p.expect(")")
	default:
		p.unexpected("a value")
	}
	t.first = first
	return t
}

func (p *expressionParser) number(t token) value {
	if len(t.text) > maxDigits {
		p.fail(t, "this number has more than %d digits", maxDigits)
	}
	// Base 0 makes 010 octal, as it is in checktestdata.
	n, isInteger := new(big.Int).SetString(t.text, 0)
	if isInteger {
		return bigInteger(n)
	}
	v, ok := parseFloat(t.text)
	if !ok {
		p.fail(t, "this number has an exponent beyond %d", maxExponent)
	}
	return v
}

func (p *expressionParser) function(name string) term {
	if name == "UNIQUE" {
		slots := commaList(&p.lexer, p.slot)
		return term{holds: func(m *machine) bool { return m.vars.unique(slots) }}
	}
	argument := p.expression()
	switch name {
	case "STRLEN":
		return term{value: func(m *machine) value { return integer(int64(len(m.math.text(argument(m))))) }}
	case "MATCH":
		return term{holds: func(m *machine) bool {
			return strings.IndexByte(m.math.text(argument(m)), m.in.peek()) >= 0 && !m.in.atEnd()
		}}
	}
	p.expect(",")
	slot := p.reference().slot
	return term{holds: func(m *machine) bool { return m.vars.inArray(argument(m), slot) }}
}
