package syntax

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func (p *parser) choice(n yamlnode.Node) *format.Choice {
	c := &format.Choice{Kind: p.options(n, "kind", nil)}
	var known seen.Values
	defer func(was bool) { p.inChoice = was }(p.inChoice)
	p.inChoice = true
	for _, entry := range n.List() {
		keys, _ := p.mapping(entry, "kind")
		kind := p.oneOf(entry, keys, "line", "lines")
		if kind == "" || !p.countPart(entry) {
			continue
		}
		var body []format.Item
		p.nested(func() { body = p.body(kind, keys[kind]) })
		word := firstWord(body)
		if _, repeated := known.Text(word, 0); word == "" || repeated {
			p.reject(entry, `as in "line: [add, x in 1..9]"`, "each kind of line starts with a fixed word or number of its own")
		}
		c.Kinds, c.Kind.Options = append(c.Kinds, body), append(c.Kind.Options, word)
		c.EndSlots = append(c.EndSlots, len(p.format.Vars))
	}
	if len(c.Kinds) == 0 && !p.failed {
		p.reject(n, "", "a choice needs at least one kind of line")
	}
	c.Kind.Max = format.Constant(bigint.Of(len(c.Kinds) - 1))
	c.Kind.Span.Hi = c.Kind.Max.Value
	return c
}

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
