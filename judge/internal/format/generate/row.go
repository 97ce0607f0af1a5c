package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// row holds the values that a group of columns has in one repetition.
type row struct {
	values []bigint.Int // nil if none have been found yet
	texts  []string     // nil unless some of the columns are strings that must be distinct
}

// current returns the values that the columns have now.
func (p *rowPlanner) current() row {
	r := row{values: make([]bigint.Int, len(p.columns))}
	for c, v := range p.columns {
		r.values[c] = p.Values[v.Slot]
		if p.strings[c] == nil {
			continue
		}
		if r.texts == nil {
			r.texts = make([]string, len(p.columns))
		}
		r.texts[c] = p.Texts[v.Slot]
	}
	return r
}

// load gives the columns the values of a row.
func (p *rowPlanner) load(r row) {
	p.Poller.Step()
	for c, v := range p.columns {
		p.Values[v.Slot] = r.values[c]
		if p.strings[c] != nil {
			p.Texts[v.Slot] = r.texts[c]
		}
	}
}

// costOf returns what a row adds to a sum. One that has not been found yet counts as the cheapest.
func (p *rowPlanner) costOf(r row, b *budget) bigint.Int {
	if r.values == nil {
		return b.least
	}
	p.load(r)
	cost := p.Eval(b.Of)
	p.Fault = ""
	return cost
}

// isValid reports whether the current values meet the assertions, and can be told from the closing line.
func (p *rowPlanner) isValid() bool {
	for c := range p.columns {
		if !p.holds(c) {
			return false
		}
	}
	return !p.isClosingLine()
}

// isClosingLine reports whether the current values are sure to make a first line that ends the Repeat.
func (p *rowPlanner) isClosingLine() bool {
	line, ok := p.repeat.Body[0].(*format.Line)
	if !ok || p.repeat.Count != nil || p.repeat.ToEOF {
		return false
	}
	start := len(p.out)
	defer func() {
		p.out = p.out[:start]
		p.started = false
	}()
	for _, field := range line.Fields {
		atom, ok := field.(format.Atom)
		if !ok || !slices.Contains(p.columns, atom.Variable()) {
			return false
		}
		slot := atom.Variable().Slot
		if _, isString := atom.(*format.String); isString {
			p.space()
			p.out = append(p.out, p.Texts[slot]...)
		} else {
			p.atom(atom, p.Values[slot], nil)
		}
	}
	return string(p.out[start:]) == p.repeat.Until
}
