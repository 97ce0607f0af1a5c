package ctd

import (
	"math"
	"strings"
)

// parser turns the commands of a script into actions.
type parser struct{ *expressionParser }

func newParser(name, source string) *parser {
	p := &parser{&expressionParser{lexer: lexer{name: name, source: source, line: 1}, slots: map[string]int{}}}
	p.next()
	return p
}

// block parses commands up to an END, an ELSE or the end of the script.
func (p *parser) block() []command {
	defer p.nest()()
	var body []command
	for p.token.kind != tokenEnd && !p.is("END", "ELSE") {
		c := command{line: p.token.line}
		switch {
		case p.is("IF"):
			c.run = p.ifCommand()
		case p.is("REP", "REPI", "WHILE", "WHILEI"):
			c.run = p.loopCommand()
		default:
			c.run = p.simpleCommand()
		}
		body = append(body, c)
	}
	return body
}

func (p *parser) blockEnd(opening token) {
	if p.token.kind == tokenEnd {
		p.fail(opening, "this %s has no END", opening.text)
	}
	p.expect("END")
}

func (p *parser) ifCommand() action {
	opening := p.next()
	p.expect("(")
	holds := p.test()
	p.expect(")")
	then := p.block()
	var otherwise []command
	if p.accept("ELSE") {
		otherwise = p.block()
	}
	p.blockEnd(opening)
	return func(m *machine) {
		if holds(m) {
			m.run(then)
		} else {
			m.run(otherwise)
		}
	}
}

func (p *parser) loopCommand() action {
	opening := p.next()
	p.expect("(")
	var counter *reference
	if strings.HasSuffix(opening.text, "I") {
		counter = new(p.reference())
		p.expect(",")
	}
	count := literal(integer(math.MaxInt64)).value // a WHILE has no count
	var holds test                                 // and a REP has no test
	if strings.HasPrefix(opening.text, "REP") {
		count = p.expression()
	} else {
		holds = p.test()
	}
	var separator action
	if p.accept(",") {
		separator = p.simpleCommand()
	}
	p.expect(")")
	body := p.block()
	p.blockEnd(opening)
	return func(m *machine) {
		m.assign(counter, integer(0))
		rounds := m.math.count(count(m), "the number of rounds")
		for i := int64(0); i < rounds && (holds == nil || holds(m)); i++ {
			if i > 0 && separator != nil {
				separator(m)
			}
			m.run(body)
			m.line = opening.line
			m.assign(counter, integer(i+1))
		}
	}
}

// simpleCommand parses a command that has no block.
func (p *parser) simpleCommand() action {
	switch {
	case p.accept("SPACE"):
		return func(m *machine) { m.in.readByte(' ') }
	case p.accept("NEWLINE"):
		return func(m *machine) { m.in.readByte('\n') }
	case p.accept("EOF"):
		return readEOF
	}
	argumentParsers := map[string]func() action{
		"INT":    func() action { return p.numberRule(false).readInteger },
		"FLOAT":  func() action { return p.notation(p.numberRule(false)).readFloat },
		"FLOATP": func() action { return p.notation(p.numberRule(true)).readFloat },
		"STRING": p.stringArguments,
		"REGEX":  p.regexArguments,
		"ASSERT": p.assertArguments,
		"SET":    p.setArguments,
		"UNSET":  p.unsetArguments,
	}
	arguments, known := argumentParsers[p.token.text]
	if !known {
		p.unexpected("a command such as INT or NEWLINE")
	}
	p.next()
	p.expect("(")
	run := arguments()
	p.expect(")")
	return run
}

func (p *parser) twoExpressions() (low, high expression) {
	low = p.expression()
	p.expect(",")
	return low, p.expression()
}

// target parses the optional variable in which a command stores its value.
func (p *parser) target() *reference {
	if !p.accept(",") {
		return nil
	}
	return new(p.reference())
}

func (p *parser) numberRule(withDecimals bool) *numberRule {
	var r numberRule
	r.low, r.high = p.twoExpressions()
	if withDecimals {
		p.expect(",")
		r.fewest, r.most = p.twoExpressions()
	}
	r.target = p.target()
	return &r
}

// notation parses the optional FIXED or SCIENTIFIC into r, and returns r.
func (p *parser) notation(r *numberRule) *numberRule {
	if p.accept(",") {
		r.fixed = p.is("FIXED")
		r.scientific = p.is("SCIENTIFIC")
		if !r.fixed && !r.scientific {
			p.unexpected("FIXED or SCIENTIFIC")
		}
		p.next()
	}
	return r
}

func (p *parser) stringArguments() action {
	wanted := p.expression()
	return func(m *machine) { m.in.readText(m.math.text(wanted(m))) }
}

func (p *parser) regexArguments() action {
	first := p.token
	source := p.expression()
	// A pattern that is one string literal is compiled now, so that a mistake in it is found without any input.
	var compiled pattern
	if first.kind == tokenString && p.previousEnd == first.start+len(first.text) {
		var err error
		compiled, err = compilePattern(first.content)
		if err != nil {
			p.fail(first, "%v", err)
		}
	}
	target := p.target()
	return func(m *machine) {
		m.in.readPattern(compiled, m.math.text(source(m)))
		if target != nil {
			m.assign(target, textValue(m.in.lastText()))
		}
	}
}

func (p *parser) assertArguments() action {
	start := p.token.start
	mentionedBefore := len(p.mentioned)
	holds := p.test()
	written := clip(strings.Join(strings.Fields(p.source[start:p.previousEnd]), " "))
	mentioned := p.mentioned[mentionedBefore:]
	return func(m *machine) {
		m.vars.whyNotUnique = ""
		if !holds(m) {
			m.in.reject(m.in.lastRead, "expected %s%s", written, m.explain(mentioned))
		}
	}
}

func (p *parser) setArguments() action {
	steps := commaList(&p.lexer, func() action {
		target := p.reference()
		p.expect("=")
		compute := p.expression()
		return func(m *machine) { m.assign(&target, compute(m)) }
	})
	return func(m *machine) {
		for _, step := range steps {
			step(m)
		}
	}
}

func (p *parser) unsetArguments() action {
	slots := commaList(&p.lexer, p.slot)
	return func(m *machine) {
		for _, slot := range slots {
			m.vars.unset(slot)
		}
	}
}
