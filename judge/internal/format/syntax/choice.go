package syntax

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// choice reads the value of "choice:", a list of the kinds of lines.
func (p *parser) choice(n yamlnode.Node) *format.Choice {
	c := &format.Choice{Kind: p.options(n, format.KindName, nil)}
	wasInChoice := p.inChoice
	p.inChoice = true
	for _, entry := range n.List() {
		keys, _ := decode[kindKeys](p, entry)
		lines := oneOf(p, entry, keys, keys.Line, keys.Lines)
		if !lines.Present() || !p.countPart(entry) {
			continue
		}
		firstSlot := len(p.format.Vars)
		var body []format.Item
		p.nested(func() { body = p.body(lines) })
		word := firstWord(body)
		if word == "" || slices.Contains(c.Kind.Options, word) {
			p.reject(entry, `as in "line: [add, x in 1..9]"`, "each kind of line starts with a fixed word or number of its own")
		}
		c.Kinds = append(c.Kinds, body)
		c.Kind.Options = append(c.Kind.Options, word)
		for _, v := range p.format.Vars[firstSlot:] {
			v.LineKind = word
		}
	}
	p.inChoice = wasInChoice
	if len(c.Kinds) == 0 && !p.failed {
		p.reject(n, "", "a choice needs at least one kind of line")
	}
	c.Kind.Max = format.Integer(len(c.Kinds) - 1)
	c.Kind.Span.Hi = c.Kind.Max.Value
	return c
}

// firstWord returns the fixed word that some lines start with, or "".
func firstWord(body []format.Item) string {
	if len(body) == 0 {
		return ""
	}
	if line, ok := body[0].(*format.Line); ok && len(line.Fields) > 0 {
		if literal, ok := line.Fields[0].(*format.Literal); ok {
			word, _, _ := strings.Cut(literal.Text, " ")
			return word
		}
	}
	return ""
}
