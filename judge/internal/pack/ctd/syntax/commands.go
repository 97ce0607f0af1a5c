package syntax

import "strings"

// parser reads commands and expressions by recursive descent.
type parser struct {
	lexer
	depth int
}

// nest counts one more level of nesting, and returns the function that undoes that.
func (p *parser) nest() func() {
	p.depth++
	if p.depth > maxNesting {
		p.fail(p.token, "the script is nested more than %d deep", maxNesting)
	}
	return func() { p.depth-- }
}

// commaList parses one or more items with commas between them.
func commaList[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// block parses commands up to an END, an ELSE or the end of the script.
func (p *parser) block() []Command {
	defer p.nest()()
	var body []Command
	for p.token.kind != tokenEnd && !p.is("END", "ELSE") {
		switch {
		case p.is("IF"):
			body = append(body, p.ifCommand())
		case p.is("REP", "REPI", "WHILE", "WHILEI"):
			body = append(body, p.loopCommand())
		default:
			body = append(body, p.simpleCommand())
		}
	}
	return body
}

func (p *parser) blockEnd(opening token) {
	if p.token.kind == tokenEnd {
		p.fail(opening, "this %s has no END", opening.text)
	}
	p.expect("END")
}

func (p *parser) ifCommand() *If {
	opening := p.next()
	c := &If{Place: Place{opening.line}}
	p.expect("(")
	c.Test = p.test()
	p.expect(")")
	c.Then = p.block()
	if p.accept("ELSE") {
		c.Else = p.block()
	}
	p.blockEnd(opening)
	return c
}

func (p *parser) loopCommand() *Loop {
	opening := p.next()
	c := &Loop{Place: Place{opening.line}}
	p.expect("(")
	if strings.HasSuffix(opening.text, "I") {
		c.Counter = p.reference()
		p.expect(",")
	}
	if strings.HasPrefix(opening.text, "REP") {
		c.Count = p.expression()
	} else {
		c.Test = p.test()
	}
	if p.accept(",") {
		c.Separator = p.simpleCommand()
	}
	p.expect(")")
	c.Body = p.block()
	p.blockEnd(opening)
	return c
}

// simpleCommand parses a command that has no block.
func (p *parser) simpleCommand() Command {
	place := Place{p.token.line}
	switch {
	case p.accept("SPACE"):
		return &Blank{Place: place, Char: ' '}
	case p.accept("NEWLINE"):
		return &Blank{Place: place, Char: '\n'}
	case p.accept("EOF"):
		return &EOF{Place: place}
	case !p.is("INT", "FLOAT", "FLOATP", "STRING", "REGEX", "ASSERT", "SET", "UNSET"):
		p.unexpected("a command such as INT or NEWLINE")
	}
	name := p.next().text
	p.expect("(")
	c := p.arguments(name, place)
	p.expect(")")
	return c
}

// arguments parses what a command has between its parentheses.
func (p *parser) arguments(name string, place Place) Command {
	switch name {
	case "STRING":
		return &String{Place: place, Text: p.expression()}
	case "REGEX":
		return p.regexArguments(place)
	case "ASSERT":
		return &Assert{Place: place, Test: p.test()}
	case "SET":
		return &Set{Place: place, Assignments: commaList(p, p.assignment)}
	case "UNSET":
		return &Unset{Place: place, Names: commaList(p, p.variableName)}
	}
	return p.numberArguments(name, place)
}

func (p *parser) twoExpressions() (low, high *Expr) {
	low = p.expression()
	p.expect(",")
	return low, p.expression()
}

// target parses the optional variable in which a command stores its value.
func (p *parser) target() *Expr {
	if !p.accept(",") {
		return nil
	}
	return p.reference()
}

func (p *parser) numberArguments(name string, place Place) *Number {
	c := &Number{Place: place, IsFloat: name != "INT"}
	c.Low, c.High = p.twoExpressions()
	if name == "FLOATP" {
		p.expect(",")
		c.FewestDecimals, c.MostDecimals = p.twoExpressions()
	}
	c.Target = p.target()
	if c.IsFloat && p.accept(",") {
		c.Fixed = p.is("FIXED")
		c.Scientific = p.is("SCIENTIFIC")
		if !c.Fixed && !c.Scientific {
			p.unexpected("FIXED or SCIENTIFIC")
		}
		p.next()
	}
	return c
}

func (p *parser) regexArguments(place Place) *Regex {
	first := p.token
	c := &Regex{Place: place, Source: p.expression()}
	// A pattern that is a string literal is parsed now, so that a mistake in it is found without any input.
	if first.kind == tokenString && c.Source.Op == Text {
		var err error
		c.Pattern, err = ParsePattern(first.content)
		if err != nil {
			p.fail(first, "%v", err)
		}
	}
	c.Target = p.target()
	return c
}

func (p *parser) assignment() Assignment {
	target := p.reference()
	p.expect("=")
	return Assignment{Target: target, Value: p.expression()}
}
