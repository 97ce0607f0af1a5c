package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (p *exprParser) primary() *format.Expr {
	if p.accept("(") != "" {
		parts := p.arguments()
		if len(parts) == 1 {
			return parts[0]
		}
		return &format.Expr{Op: format.OpTuple, Args: parts, Type: format.TypeTuple}
	}
	mark := p.accept(`"`, "'")
	if mark != "" {
		inside, rest, closed := strings.Cut(p.rest, mark)
		if !closed {
			return p.fail("", "a closing %s is missing", mark)
		}
		p.rest = rest
		return &format.Expr{Op: format.OpText, Text: inside, Type: format.TypeText}
	}
	if startsWithDigit(p.rest) {
		return p.number()
	}
	name := p.name()
	if name == "" {
		return p.unexpected("a number or a name")
	}
	if p.accept("(") != "" {
		return p.call(name)
	}
	return p.variable(name)
}

// variable looks a name up, and reads the index that may follow it.
func (p *exprParser) variable(name string) *format.Expr {
	s, ok := p.scope[name]
	if !ok {
		if strings.HasPrefix(name, "prev") {
			return p.fail("the previous value of x is prev(x)", "unknown variable %s", format.Quote(name))
		}
		if len(name) == 1 && p.isLetterRange(name) {
			return p.fail("a letter is a string, as in {name: c, length: 1, chars: a-z}", "unknown variable %s", format.Quote(name))
		}
		hint := cmp.Or(p.hints[name], diag.Suggest(name, slices.Sorted(maps.Keys(p.scope))))
		return p.fail(hint, "unknown variable %s", format.Quote(name))
	}
	if p.accept("[") == "" {
		return s.value
	}
	if s.value.Type == format.TypeNumber && p.state != nil && p.state.run != nil {
		return p.fail(fmt.Sprintf("the one before it is prev(%s)", name), "here %s is one number, not a list", name)
	}
	index := p.requireType(p.or(), format.TypeNumber)
	p.expect("]")
	if index.Places > 0 {
		return p.fail("", "an index is a whole number")
	}
	if s.value.Type == format.TypeGrid || s.table != nil && strings.HasPrefix(p.rest, "[") {
		return p.cell(s.table, index)
	}
	if s.value.Type == format.TypeText {
		return &format.Expr{Op: format.OpChar, Args: []*format.Expr{p.requireText(s.value), index}, Type: format.TypeText}
	}
	return p.overList(format.OpElement, s.value, index)
}

// isLetterRange reports whether a name that has just been read starts "a-z" or "A-Z".
func (p *exprParser) isLetterRange(name string) bool {
	written := name + strings.TrimSpace(p.rest)
	return written == "a-z" || written == "A-Z"
}
