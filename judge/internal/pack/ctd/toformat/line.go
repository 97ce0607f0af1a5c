package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

func (p part) isSpace() bool { return p.text == " " }

func (p part) isText() bool { return p.text != "" }

func (p part) mayBeEmpty() bool {
	if p.array != nil {
		return !spanOf(p.array.count).isAtLeast(1)
	}
	return p.value != nil && p.value.pattern != nil && !p.value.span.isAtLeast(1)
}

// startChars lists the characters with which a part can start, and perhaps more.
func (p part) startChars() string {
	switch {
	case p.value != nil:
		return p.value.startChars()
	case p.array != nil:
		return p.array.element.startChars()
	}
	return p.text[:1]
}

func (t *translator) blank(c *syntax.Blank) {
	b := t.block
	if c.Char == ' ' {
		b.parts = append(b.parts, part{text: " ", command: c})
		return
	}
	t.noteLongestMatches(b.parts, "\n")
	b.items = append(b.items, &line{fields: t.fields(b.parts)})
	b.items = append(b.items, b.waiting...)
	b.parts, b.waiting, b.lineStart = nil, nil, t.serial
}

// noteLongestMatches notes each value that the script may read too far, into the next part or into the last characters.
func (t *translator) noteLongestMatches(parts []part, last string) {
	next := last
	for _, p := range slices.Backward(parts) {
		v := p.value
		if p.array != nil {
			v = p.array.element
		}
		if v != nil && v.mayRunInto(next) {
			t.leaveOut(p.command, "that the longest possible value is read")
		}
		if !p.mayBeEmpty() {
			next = ""
		}
		next += p.startChars()
	}
}

// fields cuts the parts of a line at its spaces.
func (t *translator) fields(parts []part) (fields [][]part) {
	if len(parts) > 0 && lists.All(parts, part.isText) {
		return [][]part{{joinTexts(parts)}}
	}
	for rest := parts; len(rest) > 0; {
		end := slices.IndexFunc(rest, part.isSpace)
		// Nothing can follow a string with spaces, so that takes in the rest of its line.
		if end < 0 || slices.ContainsFunc(valuesIn([][]part{rest[:end]}), (*variable).mayHoldSpace) {
			end = len(rest)
		}
		if end == 0 || end == len(rest)-1 {
			t.refuseAt(rest[end].command, "reads a space that does not stand between two values")
		}
		field := t.field(rest[:end])
		if p := field[0]; p.array != nil && !p.takesSpace && len(parts) > 1 && p.mayBeEmpty() {
			t.leaveOut(p.command, "the space beside an empty list")
		}
		fields = append(fields, field)
		rest = rest[min(end+1, len(rest)):]
	}
	return fields
}

func joinTexts(parts []part) part {
	texts := lists.Map(parts, func(p part) string { return p.text })
	return part{text: strings.Join(texts, ""), command: parts[0].command}
}

// field returns parts that touch in a form that a line can have: as they are if they can be joined, or else as one string.
func (t *translator) field(parts []part) []part {
	isJoinable := func(p part) bool {
		return p.array == nil && !p.isSpace() && (p.isText() || p.value.role != stringValue)
	}
	switch {
	case lists.All(parts, part.isText):
		return []part{joinTexts(parts)}
	case len(parts) == 1 || lists.All(parts, isJoinable):
		return parts
	}
	return []part{{value: t.asOneString(parts), command: parts[0].command}}
}

// asOneString returns a value whose pattern matches some parts. Their own values then have no names.
func (t *translator) asOneString(parts []part) *variable {
	var patterns []*syntax.Pattern
	for _, p := range parts {
		patterns = append(patterns, t.patternOf(p))
		if p.value != nil {
			t.unknown[p.value.origin] = true
		}
	}
	return t.declare(matchOf(sequence(patterns...)))
}

func (t *translator) patternOf(p part) *syntax.Pattern {
	switch {
	case p.isText():
		return textPattern(p.text)
	case p.array != nil:
		t.refuseAt(p.command, "reads a list that touches other text")
	case p.value.pattern != nil:
		return p.value.pattern
	}
	low, lowOK := p.value.low.asInteger()
	high, highOK := p.value.high.asInteger()
	if !lowOK || !highOK || low > high || p.value.isFloat {
		t.refuseAt(p.command, "reads a number that touches a string, and is not an integer with constant bounds")
	}
	return integerPattern(low, high)
}
