package textchange

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// document is an input as lines of tokens, with all its white space.
type document struct{ lines []line }

type line struct {
	tokens []token
	// end is the white space after the last token, with the newline if there is one.
	end string
	// shape has the kind of each token. Lines with the same shape are alike.
	shape string
	// likeLines is how many lines in a row, from this one on, had its shape when the document was read.
	likeLines int
	// isList says that the tokens are the elements of one list, and not the fields of a record.
	isList bool
}

type token struct {
	// space comes before the text.
	space, text string
	kind        tokenKind
	// isFixed says that the token may be a count or a closing mark.
	isFixed bool
}

// tokenKind is a letter, so that a string of them can be a shape.
type tokenKind byte

const (
	integer tokenKind = 'i'
	word    tokenKind = 'w'
	// opaque is a token that is only ever copied whole: a decimal, or bytes that are not UTF-8.
	opaque tokenKind = 'o'
)

// place is where a token is.
type place struct{ line, token int }

// mostFields is how many tokens a line may have and not be taken for a list.
const mostFields = 4

func parse(input []byte) *document {
	d := &document{}
	for text := range strings.Lines(string(input)) {
		d.lines = append(d.lines, parseLine(text))
	}
	for i := range slices.Backward(d.lines) {
		d.lines[i].isList = d.isList(i)
		d.lines[i].likeLines = 1
		if i+1 < len(d.lines) && d.lines[i+1].shape == d.lines[i].shape {
			d.lines[i].likeLines += d.lines[i+1].likeLines
		}
	}
	d.fixCounts()
	return d
}

func parseLine(rest string) line {
	const spaces = " \t\r\n"
	var l line
	var shape []byte
	for {
		trimmed := strings.TrimLeft(rest, spaces)
		if trimmed == "" {
			l.end = rest
			l.shape = string(shape)
			return l
		}
		end := strings.IndexAny(trimmed, spaces)
		if end < 0 {
			end = len(trimmed)
		}
		t := token{space: rest[:len(rest)-len(trimmed)], text: trimmed[:end], kind: kindOf(trimmed[:end])}
		l.tokens = append(l.tokens, t)
		shape = append(shape, byte(t.kind))
		rest = trimmed[end:]
	}
}

// kindOf takes digits for a word if they have a leading zero or are too many to be a number.
func kindOf(text string) tokenKind {
	const greatest = 1 << 61 // This leaves room to subtract two numbers.
	n, err := strconv.ParseInt(text, 10, 64)
	if err == nil && strconv.FormatInt(n, 10) == text && n < greatest && n > -greatest {
		return integer
	}
	_, err = strconv.ParseFloat(text, 64)
	isDecimal := err == nil && strings.Contains(text, ".")
	if isDecimal || !utf8.ValidString(text) {
		return opaque
	}
	return word
}

// number returns the value of an integer, and 0 for any other token.
func (t token) number() int64 {
	if t.kind != integer {
		return 0
	}
	n, _ := strconv.ParseInt(t.text, 10, 64)
	return n
}

func (t token) length() int { return utf8.RuneCountInString(t.text) }

func (d *document) token(at place) *token { return &d.lines[at.line].tokens[at.token] }

func (d *document) clone() *document {
	copied := &document{lines: slices.Clone(d.lines)}
	for i := range copied.lines {
		copied.lines[i].tokens = slices.Clone(copied.lines[i].tokens)
	}
	return copied
}

func (d *document) bytes() []byte {
	out := []byte{}
	for _, l := range d.lines {
		for _, t := range l.tokens {
			out = append(out, t.space...)
			out = append(out, t.text...)
		}
		out = append(out, l.end...)
	}
	return out
}

// changeable lists the tokens that are not fixed.
func (d *document) changeable() []place {
	var places []place
	for i, l := range d.lines {
		for j, t := range l.tokens {
			if !t.isFixed {
				places = append(places, place{i, j})
			}
		}
	}
	return places
}

func (d *document) columnOf(at place) columnKey {
	l := d.lines[at.line]
	if l.isList {
		return columnKey{kind: l.tokens[at.token].kind}
	}
	isHeader := at.line == 0 && len(d.lines) > 1 && (l.hasFixedToken() || l.shape != d.lines[1].shape)
	return columnKey{shape: l.shape, isHeader: isHeader, index: at.token, kind: l.tokens[at.token].kind}
}

func (l line) hasFixedToken() bool {
	return slices.ContainsFunc(l.tokens, func(t token) bool { return t.isFixed })
}
