package syntax

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	maxPadding = 1000 // digits
	digitChars = "0123456789"
)

// layoutOf returns the layout of a number or a word, and first gives it one if it has none. For other fields it returns nil.
func layoutOf(field format.Field) *format.Layout {
	var layout **format.Layout
	switch field := field.(type) {
	case *format.Number:
		layout = &field.Layout
	case *format.Word:
		layout = &field.Layout
	default:
		return nil
	}
	if *layout == nil {
		*layout = &format.Layout{}
	}
	return *layout
}

// fixedText reads a key whose value is text of the input, or returns a default if the key is left out.
func (r *nodeReader) fixedText(n yamlnode.Node, otherwise string) string {
	if !n.Present() {
		return otherwise
	}
	return r.literal(n, n.Text()).Text
}

// joined reads the values that the key "line" of a field holds, and lays them out with the text of "join" between them.
// Fixed words among them become part of the layout of the value beside them.
func (p *parser) joined(keys fieldKeys) (values []format.Field) {
	separator := p.fixedText(keys.Join, " ")
	pending := "" // the fixed text since the last value
	for i, field := range p.line(keys.Line).Fields {
		layout := layoutOf(field)
		if i > 0 && (layout == nil || !layout.Attached) {
			pending += separator
		}
		if literal, ok := field.(*format.Literal); ok {
			pending += literal.Text
			continue
		}
		if layout == nil {
			p.reject(keys.Line, `a string takes "pattern", and an array "separator"`, "only numbers and words can be joined")
			return nil
		}
		layout.Before = pending + layout.Before
		layout.Attached = len(values) > 0
		pending = ""
		values = append(values, field)
	}
	if len(values) > 0 {
		layoutOf(values[len(values)-1]).After += pending
	} else if !p.failed {
		p.reject(keys.Line, `fixed text is written {text: "a:b"}`, "there is no value to join")
	}
	return values
}

// decorate applies the keys "digits", "before" and "after" to the numbers and words of one entry of a line.
func (p *parser) decorate(values []format.Field, keys fieldKeys) []format.Field {
	if len(values) == 0 {
		return nil
	}
	p.pad(values, keys.Digits)
	if keys.Before.Present() {
		first := layoutOf(values[0])
		first.Before = p.fixedText(keys.Before, "") + first.Before
	}
	if keys.After.Present() {
		layoutOf(values[len(values)-1]).After += p.fixedText(keys.After, "")
	}
	return values
}

// pad applies the key "digits" to those numbers among some fields that have no such key of their own.
func (p *parser) pad(fields []format.Field, n yamlnode.Node) {
	if !n.Present() {
		return
	}
	digits := p.expr(n, n.Word(), format.TypeNumber)
	if digits.Op != format.OpConst || digits.Places > 0 || digits.Value.Sign() <= 0 || digits.Value.Saturated() > maxPadding {
		p.reject(n, "", `"digits" is a constant from 1 to %d`, maxPadding)
		return
	}
	hasNumber := false
	for _, field := range fields {
		number, ok := field.(*format.Number)
		hasNumber = hasNumber || ok
		if ok && layoutOf(number).Digits == 0 {
			number.Layout.Digits = int(digits.Value.Int64())
		}
	}
	if !hasNumber {
		p.forbid("to words", n)
	}
}

// settleEnds makes sure that a reader can tell where each of some values ends, given the text that touches it.
func (p *parser) settleEnds(n yamlnode.Node, values []format.Field) {
	for i, field := range values {
		atom, layout := field.(format.Atom), existingLayout(field)
		switch {
		case layout == nil:
		case layout.After != "":
			p.settleEnd(n, atom, layout.After[:1])
		case i+1 < len(values) && layoutOf(values[i+1]).Attached:
			p.settleEnd(n, atom, firstChars(values[i+1]))
		}
	}
}

// existingLayout returns the layout of a number or a word, or nil if it has none.
func existingLayout(field format.Field) *format.Layout {
	if number, ok := field.(*format.Number); ok {
		return number.Layout
	}
	return field.(*format.Word).Layout
}

// firstChars lists the characters with which a number or a word, with its layout, can start.
func firstChars(field format.Field) (chars string) {
	if before := layoutOf(field).Before; before != "" {
		return before[:1]
	}
	word, ok := field.(*format.Word)
	if !ok {
		return "-" + digitChars
	}
	for _, option := range word.Var.Options {
		chars += option[:min(len(option), 1)]
	}
	return chars
}

// settleEnd makes sure that a reader can tell where a value ends, if one of some characters comes next.
func (p *parser) settleEnd(n yamlnode.Node, atom format.Atom, next string) {
	v := atom.Variable()
	number, isNumber := atom.(*format.Number)
	switch {
	case p.failed:
	case !isNumber:
		p.settleWordEnd(n, v, next)
	case strings.ContainsAny(next, digitChars):
		layout := number.Layout
		layout.Digits = max(layout.Digits, 1)
		layout.FixedWidth = true
		limit := bigint.PowerOfTen(layout.Digits)
		if v.Places > 0 || !v.Span.Known || !v.Span.Hi.Less(limit) || !v.Span.Lo.Neg().Less(limit) {
			const hint = `put other text between them, or give a whole number enough "digits" for all its values`
			p.reject(n, hint, "a digit may follow %s, so its end cannot be told", v.Name)
		}
	case strings.Contains(next, ".") && v.Places > 0 && number.MinPlaces == 0:
		p.reject(n, "give it at least one decimal place", "a point may follow %s, so its end cannot be told", v.Name)
	}
}

// settleWordEnd refuses words of which one, with the character after it, could be the start of another.
func (p *parser) settleWordEnd(n yamlnode.Node, v *format.Var, next string) {
	isOption := map[string]bool{}
	for _, option := range v.Options {
		isOption[option] = true
	}
	for _, option := range v.Options {
		for end := 1; end < len(option); end++ {
			if strings.IndexByte(next, option[end]) >= 0 && isOption[option[:end]] {
				shorter, longer := format.Quote(option[:end]), format.Quote(option)
				p.reject(n, "put other text after it", "%s with the text after it could be read as %s", shorter, longer)
				return
			}
		}
	}
}

// layout reads the keys that say how the elements of an array are written.
func (p *arrayParser) layout() {
	keys := p.keys.elementKeys
	element := p.array.Element
	if _, isString := element.(*format.String); isString {
		p.forbid("to strings", keys.Digits, keys.Separator, keys.Before, keys.After)
		return
	}
	p.pad([]format.Field{element}, keys.Digits)
	if len(present([]yamlnode.Node{keys.Separator, keys.Before, keys.After})) == 0 {
		return
	}
	row := &format.RowLayout{
		Before:    p.fixedText(keys.Before, ""),
		Separator: p.fixedText(keys.Separator, " "),
		After:     p.fixedText(keys.After, ""),
	}
	p.array.Row = row
	next := firstChars(element) // This also gives the element a layout, so that it need not end at a space.
	if row.Separator != "" {
		next = row.Separator[:1]
	}
	p.settleEnd(p.node, element, next+row.After[:min(len(row.After), 1)])
}

// requireDiagonalFits refuses a diagonal that may have more digits than the other elements, if those touch each other.
func (p *arrayParser) requireDiagonalFits() {
	number, ok := p.array.Element.(*format.Number)
	if !ok || number.Layout == nil || !number.Layout.FixedWidth || p.array.Diagonal == nil {
		return
	}
	span := p.array.Diagonal.Span()
	if !span.Known || !bigint.Max(span.Hi, span.Lo.Neg()).Less(bigint.PowerOfTen(number.Layout.Digits)) {
		p.reject(p.keys.Diagonal, `raise "digits"`, "the diagonal may have more digits than the other elements")
	}
}
