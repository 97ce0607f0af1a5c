package mutate

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// cParser finds the sites of C, C++ and Java, whose statements have much the same grammar. A block that it cannot
// make out gets no sites.
type cParser struct {
	*file
	poller *interrupt.Poller
	sites  []site
	depth  int
}

// statement is what the parser has found out about one statement.
type statement struct {
	first, last int
	isLoop      bool
	// declares says that the statement may declare a name for those after it, or be several statements.
	declares bool
	// isFixed says that nothing may come between the statement and what is before it.
	isFixed bool
}

func findCSites(poller *interrupt.Poller, f *file) []site {
	p := &cParser{file: f, poller: poller}
	p.findBodies(0, len(f.code))
	return p.sites
}

// findBodies parses the bodies of the functions and lambdas among the tokens from first to just before end.
func (p *cParser) findBodies(first, end int) {
	for i := first; i < end; i++ {
		p.poller.Step()
		closer := p.at(i).partner
		if !p.is(i, "{") || closer < 0 || p.at(i).inMacro || !p.opensBody(i) {
			continue
		}
		if !p.isEvaluatedAtBuild(i) {
			p.body(i)
		}
		i = closer
	}
}

// opensBody reports whether the "{" at i starts a function or a lambda, and not a type or a list of values.
func (p *cParser) opensBody(i int) bool {
	switch {
	case p.is(i-1, "->"):
		return p.family == langJava
	case p.is(i-1, ";"): // The types of the parameters are declared in the style of old C.
		return p.family == langC && p.at(i).parent < 0
	case p.is(i-1, "]"):
		return p.family == langC && !p.endsOperand(p.at(p.beforeGroup(i-1))) && !p.at(p.beforeGroup(i-1)).inTypeArgs
	}
	// Qualifiers and a result type may follow the parameters.
	closer := i - 1
	for closer > i-maxSpan && p.isPartOfType(closer) {
		closer--
	}
	name := p.beforeGroup(closer)
	if !p.is(closer, ")") || p.at(closer).inMacro || p.is(name, "alignas __attribute__ switch") {
		return false
	}
	if p.family == langC {
		return p.at(name).class == word || p.is(name, "] )") || p.is(name-1, "operator") || p.at(name).inTypeArgs
	}
	for name > i-maxSpan && (p.at(name).inTypeArgs || p.is(name, ".") || p.is(name-1, ".")) {
		name--
	}
	return !p.is(name-1, "new record")
}

func (p *cParser) isPartOfType(i int) bool {
	isName := p.at(i).class == word && !p.is(i, "struct class union enum namespace interface")
	return isName || p.at(i).inTypeArgs || p.is(i, ":: -> * & && .") || (p.family == langJava && p.is(i, ","))
}

// isEvaluatedAtBuild reports whether the compiler may have to run the function whose body opens at i.
func (p *cParser) isEvaluatedAtBuild(i int) bool {
	for j := i - 1; j >= max(0, i-maxSpan) && !p.is(j, "; { }"); j = p.beforeGroup(j) {
		if p.is(j, "constexpr consteval") {
			return true
		}
	}
	return false
}

// body parses the body of a function, which opens at a token.
func (p *cParser) body(open int) {
	list := p.block(open)
	if len(list) > 0 && !list[0].isFixed {
		p.add(site{repeats: true}, open+1, p.at(open).partner-1)
	}
}

// block parses the statements in the braces that open at a token, and returns them.
func (p *cParser) block(open int) []statement {
	end := p.at(open).partner
	known := len(p.sites)
	var list []statement
	for i := p.afterLabels(open+1, end); i < end; {
		s, ok := p.statement(i, end)
		if !ok {
			p.sites = p.sites[:known]
			return nil
		}
		list = append(list, s)
		i = p.afterLabels(s.last+1, end)
	}
	for _, s := range list {
		switch {
		case s.isFixed:
		case s.declares:
			p.add(site{}, s.first, end-1)
		default:
			p.add(site{repeats: s.isLoop}, s.first, s.last)
		}
	}
	return list
}

// afterLabels returns the first token from i on that is not part of a label or of a directive.
func (p *cParser) afterLabels(i, end int) int {
	for i < end {
		switch {
		case p.at(i).inMacro:
			i++
		case p.is(i, "case default"):
			colon := p.findBefore(i, end, ": ->")
			if colon < 0 {
				return i
			}
			i = colon + 1
		case p.isLabel(i):
			i += 2
		default:
			return i
		}
	}
	return i
}

// isLabel reports whether the token i names the statement after it.
func (p *cParser) isLabel(i int) bool {
	followsStatement := p.is(i-1, "; { } : ) else do") || p.at(i-1).inMacro
	return p.at(i).class == word && p.is(i+1, ":") && followsStatement && !p.is(i, "default public private protected")
}

// statement parses the statement that starts at i and ends before a token, and adds the sites inside it.
func (p *cParser) statement(i, end int) (s statement, ok bool) {
	p.poller.Step()
	if i >= end || p.at(i).inMacro || p.depth > 4*maxNesting {
		return s, false
	}
	p.depth++
	defer func() { p.depth-- }()

	s = statement{first: i, isFixed: p.isFixed(i)}
	switch {
	case p.is(i, "{"):
		p.block(i)
		s.last = p.at(i).partner
		ok = s.last > i
	case p.is(i, "if"):
		ok = p.ifStatement(&s, end)
	case p.is(i, "do"):
		ok = p.doStatement(&s, end)
	case p.is(i, "try"):
		ok = p.tryStatement(&s)
	case p.is(i, "for while switch synchronized") && p.is(i+1, "("):
		s.isLoop = p.is(i, "for while")
		p.header(i)
		ok = p.branch(&s, p.afterGroup(i+1), end)
	case p.macroLoopBody(i) > i:
		s.isLoop = true
		ok = p.branch(&s, p.macroLoopBody(i), end)
	default:
		ok = p.simpleStatement(&s, end)
	}
	return s, ok
}

// isFixed reports whether the statement at i must stay right after what is before it, or first in its block.
func (p *cParser) isFixed(i int) bool {
	if p.family == langJava {
		callsConstructor := p.is(i, "super this") && p.is(i+1, "(")
		return callsConstructor || p.isLabel(i-2)
	}
	before := p.at(i - 1)
	return before.class == directive && strings.Contains(before.text, "pragma")
}

// macroLoopBody returns the first token of the body, if a macro at i stands for the head of a loop, or else -1.
func (p *cParser) macroLoopBody(i int) int {
	if p.family != langC || p.at(i).class != word || p.is(i, p.keywords) {
		return -1
	}
	name := p.at(i).text
	if !p.is(i+1, "(") {
		if p.macros.loops[name] {
			return i + 1
		}
		return -1
	}
	// The macro may be from a header, and then shows only by what follows it.
	body := p.afterGroup(i + 1)
	if p.macros.loops[name] || p.is(body, "{ if for while") {
		return body
	}
	return -1
}

// branch parses the statement at i, which belongs to the statement outer and is its end so far.
func (p *cParser) branch(outer *statement, i, end int) bool {
	s, ok := p.statement(p.afterPlainLabel(i), end)
	if !ok {
		return false
	}
	outer.last = s.last
	outer.declares = outer.declares || s.declares
	if !s.declares && !s.isFixed && !p.is(s.first, "{") {
		p.add(site{repeats: s.isLoop, isBranch: true}, s.first, s.last)
	}
	return true
}

func (p *cParser) afterPlainLabel(i int) int {
	if p.isLabel(i) {
		return i + 2
	}
	return i
}

func (p *cParser) ifStatement(s *statement, end int) bool {
	open := s.first + 1
	if p.is(open, "constexpr") {
		open++
	}
	if !p.is(open, "(") {
		return false
	}
	p.header(open - 1)
	if !p.branch(s, p.afterGroup(open), end) {
		return false
	}
	return !p.is(s.last+1, "else") || p.branch(s, s.last+2, end)
}

func (p *cParser) doStatement(s *statement, end int) bool {
	s.isLoop = true
	if !p.branch(s, s.first+1, end) || !p.is(s.last+1, "while") {
		return false
	}
	p.header(s.last + 1)
	s.last = p.afterGroup(s.last + 2)
	return p.is(s.last, ";")
}

func (p *cParser) tryStatement(s *statement) bool {
	for i := s.first; i == s.first || p.is(i, "catch finally"); i = s.last + 1 {
		open := i + 1
		if p.is(open, "(") {
			open = p.afterGroup(open)
		}
		s.last = p.at(open).partner
		if !p.is(open, "{") || s.last < 0 {
			return false
		}
		p.block(open)
	}
	return true
}

func (p *cParser) simpleStatement(s *statement, end int) bool {
	s.last = p.findBefore(s.first, end, ";")
	// Such a word in the middle shows that a macro or a definition has ended the statement without a semicolon.
	if s.last < 0 || p.findBefore(s.first, s.last, "if else for while do") >= 0 {
		return false
	}
	isDeclaration := p.mayDeclare(s.first)
	s.declares = isDeclaration || p.macros.breakStatement(p.file, s.first, s.last)
	if isDeclaration {
		p.initialisers(s.first, s.last)
	}
	if p.findBefore(s.first, s.last, "constexpr") < 0 {
		p.findBodies(s.first, s.last)
	}
	return true
}

// header adds the sites in the brackets after the keyword at i.
func (p *cParser) header(i int) {
	first, end := i+2, p.at(i+1).partner
	p.findBodies(first, end)
	semicolon := p.findBefore(first, end, ";")
	if p.is(i, "if while") && semicolon < 0 {
		p.expression(condition, first, end)
	}
	if !p.is(i, "for") || semicolon < 0 {
		return
	}
	second := p.findBefore(semicolon+1, end, ";")
	if second < 0 {
		return
	}
	if p.mayDeclare(first) {
		p.initialisers(first, semicolon)
	} else {
		p.expression(effect, first, semicolon)
	}
	p.expression(condition, semicolon+1, second)
	p.expression(effect, second+1, end)
}

// expression adds the site of the tokens from first to just before end, if they are an expression.
func (p *cParser) expression(f form, first, end int) {
	if p.family == langJava && (f == effect || p.findBefore(first, end, "instanceof") >= 0) {
		return // Java cannot choose between two effects in an expression, and instanceof may declare a name.
	}
	declares := p.mayDeclare(first) && p.findBefore(first, end, "= {") >= 0
	if !declares && !p.macros.breakStatement(p.file, first, end-1) {
		p.add(site{form: f}, first, end-1)
	}
}

// initialisers adds a site for each first value in the declaration from first to just before end. It leaves out
// those that may have to be constants, and those from which the variable takes its type.
func (p *cParser) initialisers(first, end int) {
	const special = "static const constexpr constinit thread_local extern auto __auto_type decltype typedef using namespace final"
	if p.findBefore(first, end, special) >= 0 || p.macros.breakStatement(p.file, first, end) {
		return
	}
	if p.family == langJava && (!p.is(first, "int long double boolean char") || p.is(first+1, "[")) {
		return
	}
	if p.family == langC {
		p.constructorArguments(first, end)
	}
	for equals := p.findBefore(first, end, "="); equals >= 0; {
		after := equals + 1
		for after < end && (!p.is(after, ",") || p.at(after).inTypeArgs) {
			after = p.afterGroup(after)
		}
		name := p.at(equals - 1)
		if name.class == word && !p.is(equals-2, "& &&") && !p.is(equals+1, "{") {
			typeName := "__typeof__(" + name.text + ")"
			if p.family == langJava {
				typeName = p.at(first).text
			}
			p.add(site{form: initialiser, typeName: typeName}, equals+1, after-1)
		}
		equals = p.findBefore(after, end, "=")
	}
}

// constructorArguments adds a site for each computed number in a declaration such as "vector<int> a(n + 1, 0)".
// Its mutants then need no copy of the rest of the block, which may be slow to compile.
func (p *cParser) constructorArguments(first, end int) {
	for i := first; i < end && !p.is(i, "= { ["); i++ {
		if p.at(i).inTypeArgs || !p.is(i, "( ,") || (p.is(i, ",") && p.at(i).parent < first) {
			continue
		}
		after := i + 1
		isComputed := false
		for p.isPlainArithmetic(after) {
			isComputed = isComputed || p.at(after).class != word
			after++
		}
		// A lone name may be passed by reference, and a "*" at either end is that of a pointer.
		if isComputed && p.is(after, ", )") && !p.is(i+1, "*") && !p.is(after-1, "*") && !p.isType(i+1) {
			words := lists.Map(p.code[i+1:after], func(t token) string { return t.text })
			p.add(site{form: initialiser, typeName: "__typeof__(" + strings.Join(words, " ") + ")"}, i+1, after-1)
		}
	}
}

// isPlainArithmetic reports whether the token i is a name, an operator, or a number whose mutants have its type.
func (p *cParser) isPlainArithmetic(i int) bool {
	isPlainNumber := p.at(i).class == number && strings.Trim(p.at(i).text, "0123456789") == ""
	return isPlainNumber || p.isName(i) || p.is(i, "+ - * /")
}

// add adds the site of the tokens from first to last, if they can be written twice in one function.
func (p *cParser) add(s site, first, last int) {
	if last < first || last-first >= maxCopy {
		return
	}
	p.poller.Steps(last - first)
	for i := first; i <= last; i++ {
		block := p.at(i).parent
		isOuterCase := p.is(i, "case default") && (block < first || !p.closes(block-1, "switch"))
		// Each copy of a static array would take its own space.
		isUnique := p.family == langC && (p.at(i).inMacro || p.isLabel(i) || p.is(i, "static"))
		if isOuterCase || isUnique {
			return
		}
	}
	s.start = p.code[first].start
	s.end = p.code[last].end
	p.sites = append(p.sites, s)
}

// mayDeclare reports whether what starts at i may be a declaration of C, C++ or Java, and not an expression.
func (f *file) mayDeclare(i int) bool {
	if f.at(i).class != word {
		return f.at(i).class == directive || f.is(i, "[ ::") // An annotation or an attribute comes first.
	}
	if f.is(i, "return break continue goto throw delete new yield assert not sizeof") {
		return false
	}
	if f.isType(i) || f.is(i, "typeof __typeof__ decltype alignas __attribute__ struct union enum") {
		return true
	}
	next := i + 1
	for f.at(next).inTypeArgs || f.is(next, ":: .") || (f.is(next-1, ":: .") && f.at(next).class == word) {
		next++
	}
	isArrayType := f.is(next, "[") && (f.is(next+1, "]") || f.is(next-1, "& &&"))
	return (f.at(next).class == word && !f.is(next, "and or")) || f.is(next, "* & && <") || isArrayType
}
