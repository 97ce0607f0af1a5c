package mutate

import "github.com/gavel-judge/gavel/judge/internal/interrupt"

// rustParser finds the sites of a Rust source. Any statement or final expression of a block can be the branch of
// an "if", so it needs little more than their ends.
type rustParser struct {
	*file
	poller *interrupt.Poller
	sites  []site
}

func findRustSites(poller *interrupt.Poller, f *file) []site {
	p := &rustParser{file: f, poller: poller}
	for i := 0; i < len(f.code); i++ {
		poller.Step()
		// The schema's own function is not known in an inner module, and a constant cannot call it.
		isClosed := f.is(i, "mod macro_rules const static") && !f.is(i-1, "* < ,")
		switch {
		case isClosed:
			i = max(i, f.afterGroup(f.findOneOf(i, "{ ;"))-1)
		case f.is(i, "fn") && f.at(i+1).class == word:
			open := f.findOneOf(i, "{ ;")
			if f.is(open, "{") {
				p.add(site{repeats: true}, open+1, f.at(open).partner-1)
				p.block(open)
			}
		case f.is(i, "if while for loop"):
			p.control(i)
		case f.is(i, "{") && f.is(i-1, "else => | || unsafe"):
			p.block(i)
		}
	}
	return p.sites
}

// bodyOf returns the "{" that ends the head which starts with the keyword at i, or -1.
func (p *rustParser) bodyOf(i int) int {
	head := i
	switch {
	case p.is(i, "for"):
		head = p.findOneOf(i, "in ;") // A pattern may have braces.
	case p.is(i+1, "let"):
		head = p.findOneOf(i, "= ;")
	}
	if head < 0 || p.is(head, ";") {
		return -1
	}
	open := p.findOneOf(head+1, "{ ; => if match unsafe")
	if !p.is(open, "{") || p.at(open).partner < 0 {
		return -1
	}
	return open
}

// control adds the sites in the condition and the body of the "if" or the loop at i.
func (p *rustParser) control(i int) {
	open := p.bodyOf(i)
	if open < 0 || (p.is(i, "for") && p.findBefore(i, open, "{") >= 0) {
		return
	}
	if p.is(i, "if while") && p.findBefore(i, open, "let") < 0 {
		p.add(site{form: condition}, i+1, open-1)
	}
	p.block(open)
}

// block adds the sites of the statements in the braces that open at a token.
func (p *rustParser) block(open int) {
	end := p.at(open).partner
	for first := open + 1; first < end; {
		p.poller.Step()
		last := p.lastOfStatement(first, end)
		switch {
		case last < first:
			return
		case p.is(first, "let") || (p.is(first+1, "!") && !p.is(first, "print println write writeln")): // A macro may declare.
			p.add(site{}, first, end-1)
		default:
			p.add(site{repeats: p.is(first, "for while loop")}, first, last)
		}
		first = last + 1
	}
}

// lastOfStatement returns the last token of the statement that starts at a token, or -1 if that is unclear.
func (p *rustParser) lastOfStatement(first, end int) int {
	if p.at(first).class == directive {
		return first
	}
	if p.at(first).class == literal && p.is(first+1, ":") { // The loop has a label.
		first += 2
	}
	var last int
	switch {
	case p.is(first, "{"):
		last = p.at(first).partner
	case p.is(first, "fn struct enum impl trait macro_rules unsafe") || (p.is(first+1, "!") && p.is(first+2, "{")):
		last = p.afterGroup(p.findOneOf(first, "{ ;")) - 1
	case p.is(first, "if while for loop match"):
		last = p.at(p.bodyOf(first)).partner
		for last >= 0 && p.is(last+1, "else") {
			if p.is(last+2, "if") {
				last = p.at(p.bodyOf(last + 2)).partner
			} else {
				last = p.at(last + 2).partner
			}
		}
	default:
		if semicolon := p.findBefore(first, end, ";"); semicolon >= 0 {
			return semicolon
		}
		return end - 1
	}
	switch {
	case last < first || p.is(last+1, ". ?"):
		return -1
	case p.is(last+1, ";"):
		return last + 1
	}
	return last
}

// add adds the site of the tokens from first to last, unless they hold an item, which the whole block can see.
func (p *rustParser) add(s site, first, last int) {
	if last < first || last-first >= maxCopy || p.at(first-1).class == directive && p.at(first - 1).text[0] == '#' {
		return
	}
	for i := first; i <= last; i = p.afterGroup(i) {
		p.poller.Step()
		if p.at(i).class == directive || p.is(i, "fn struct enum impl trait const static type mod macro_rules") {
			return
		}
	}
	s.start = p.code[first].start
	s.end = p.code[last].end
	p.sites = append(p.sites, s)
}
