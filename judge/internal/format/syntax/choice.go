package syntax

import (
	"cmp"
	"fmt"
	"math"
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
		p.nested(func() { body = p.body(lines, keys.stateKeys) })
		word := firstWord(body)
		if word == "" || slices.Contains(c.Kind.Options, word) {
			p.reject(entry, `as in "line: [add, x in 1..9]"`, "each kind of line starts with a fixed word or number of its own")
		}
		c.Kind.Options = append(c.Kind.Options, word)
		for _, v := range p.format.Vars[firstSlot:] {
			v.LineKind = word
		}
		tally, counting := p.tally(word, keys)
		c.Kinds = append(c.Kinds, append(body, counting...))
		c.Tallies = append(c.Tallies, tally)
	}
	p.inChoice = wasInChoice
	if len(c.Kinds) == 0 && !p.failed {
		p.reject(n, "", "a choice needs at least one kind of line")
	}
	c.Kind.Max = format.Integer(len(c.Kinds) - 1)
	c.Kind.Span.Hi = c.Kind.Max.Value
	return c
}

// tally reads "at_least" and "at_most", and returns them with the items that count a line of that kind.
func (p *parser) tally(word string, keys kindKeys) (tally *format.Tally, items []format.Item) {
	given := present([]yamlnode.Node{keys.AtLeast, keys.AtMost})
	if len(given) == 0 {
		return nil, nil
	}
	n, r := given[0], p.state.run
	if r == nil {
		p.forbid(`outside a "repeat"`, given...)
		return nil, nil
	}
	lo, hi := p.tallyBound(keys.AtLeast, 0), p.tallyBound(keys.AtMost, math.MaxInt64)
	p.requireAtMost(n, lo, hi, `"at_most" is less than "at_least"`)
	name := "count(" + word + ")"
	tally = &format.Tally{Var: p.newVar(n, name, format.RoleTally, lo, hi), Counter: p.stateVar(n, name, 0), Kind: word}
	tally.Var.Unbounded = !keys.AtMost.Present()
	r.tallies = append(r.tallies, tally)

	count := format.Reference(tally.Counter)
	if keys.AtMost.Present() {
		hasRoom := condition(format.Binary(format.OpLess, count, hi))
		hasRoom.Source = name + " <= " + hi.Source
		message := fmt.Sprintf("there are too many lines of the kind %s, of which at most %s are allowed", format.Quote(word), hi.Source)
		items = append(items, &format.Assert{Pos: keys.AtMost.Pos(), Condition: hasRoom, Message: message})
	}
	return tally, append(items, assign(tally.Counter, format.Offset(count, 1)))
}

// tallyBound reads one of the bounds of a tally, which holds for all repetitions together.
func (p *parser) tallyBound(n yamlnode.Node, otherwise int64) *format.Expr {
	if !n.Present() {
		return format.Integer(otherwise)
	}
	lo, hi := p.counts(n)
	if lo != hi || format.LastSlot(lo) >= p.state.run.index.Slot {
		p.reject(n, "", "%q is one number, which is known before the repeat starts", n.Key())
	}
	return lo
}

// fewestLines returns how many repetitions the tallies need, or nil if there are none.
func (r *run) fewestLines() (total *format.Expr) {
	for _, tally := range r.tallies {
		total = format.Binary(format.OpAdd, cmp.Or(total, format.Integer(0)), tally.Var.Min)
	}
	return total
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
