package compare

import (
	"bytes"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	// maxQuote is how many bytes of a token are quoted.
	maxQuote = 32
	// quoteLead is how many of them come before a difference deep in a token.
	quoteLead = 12
)

// Place is one side of a difference. In the unordered modes, a side with
// nothing to point at is the zero Place.
type Place struct {
	// Line, Column and Token count from 1. Column counts characters, and Token
	// counts through the whole text.
	Line   int   `json:"line"`
	Column int   `json:"column"`
	Token  int   `json:"token"`
	Offset int64 `json:"offset"`
	// Text is the token or white-space character here, clipped and made visible.
	Text string `json:"text"`
	// EOF means that the text has ended.
	EOF bool `json:"eof"`
}

// Mismatch is the first difference between an answer and an output.
type Mismatch struct {
	Expected Place `json:"expected"`
	Actual   Place `json:"actual"`
	// Common is how many leading bytes the two tokens share.
	Common int64 `json:"common"`
	// Message is one line that is safe on a terminal.
	Message string `json:"message"`
}

// advance moves p over b, and returns whether b ends inside a token.
func (p *Place) advance(b []byte, inToken bool) bool {
	p.Offset += int64(len(b))
	tokens, before := 0, 0
	if inToken {
		before = 1
	}
	for _, c := range b {
		now := int(^spaces >> min(c, 63) & 1)
		tokens += now &^ before
		before = now
	}
	p.Token += tokens
	last := bytes.LastIndexByte(b, '\n')
	if last >= 0 {
		p.Line += countNewlines(b)
		p.Column = 1
		b = b[last+1:]
	}
	for _, c := range b {
		if utf8.RuneStart(c) {
			p.Column++
		}
	}
	return before == 1
}

// walk moves s from its start to offset. It returns that place, and the place
// after the last token before it.
func walk(s *stream, offset int64) (at, afterToken Place) {
	at = Place{Line: 1, Column: 1, Token: 1}
	afterToken = at
	inToken := false
	for at.Offset < offset && len(s.fill(1)) > 0 {
		chunk := s.data[:min(offset-at.Offset, int64(len(s.data)))]
		n := len(bytes.TrimRight(chunk, spaceBytes))
		inToken = at.advance(chunk[:n], inToken)
		if n > 0 {
			afterToken = at
		}
		inToken = at.advance(chunk[n:], inToken)
		s.advance(len(chunk))
	}
	return at, afterToken
}

// side is a Place with what is needed to word a message about it.
type side struct {
	Place
	afterToken Place
	name       string // name is the Text, or words for what cannot be seen.
	token      []byte // token is the whole token, if that is short enough for a number.
}

// locate describes what is at an offset of a text. The two differing tokens share their first common bytes.
func locate(src Source, offset, common int64) (side, error) {
	var d side
	src, offset, err := original(src, offset)
	if err != nil {
		return d, err
	}
	err = withStream(src, func(s *stream) {
		d.Place, d.afterToken = walk(s, offset)
		c := s.peek()
		if !startsToken(c) {
			d.EOF = c == eof
			if !d.EOF {
				d.Text = text.Visible(string(s.head(1)))
			}
			d.name = nameGap(c, d.Text)
			return
		}
		head := s.head(maxNumber)
		n := tokenEnd(head)
		if n < maxNumber {
			d.token = bytes.Clone(head[:n])
		}
		if common > maxQuote-quoteLead {
			s.skipTo(offset + common - quoteLead)
			d.Text = text.Ellipsis
		}
		head = s.head(2 * maxQuote)
		if d.Text != "" {
			head = head[runeAfter(head, 0):]
		}
		d.Text += quote(head[:tokenEnd(head)])
		d.name = d.Text
	})
	return d, err
}

func nameGap(c int, escaped string) string {
	switch c {
	case eof:
		return "end of output"
	case '\n':
		return "end of line"
	case ' ':
		return "a space"
	case '\t':
		return "a tab"
	case '\r':
		return `a carriage return (\r)`
	}
	return escaped
}

// quote clips b and makes it visible.
func quote(b []byte) string {
	if len(b) <= maxQuote {
		return text.Visible(string(b))
	}
	return text.Visible(string(b[:runeBefore(b, maxQuote)])) + text.Ellipsis
}

// runeBefore moves i back to the start of the character that it is in.
func runeBefore(b []byte, i int) int {
	for n := i; n >= 0 && n > i-utf8.UTFMax; n-- {
		if n == len(b) || utf8.RuneStart(b[n]) {
			return n
		}
	}
	return i
}

// runeAfter moves i forward to the start of a character.
func runeAfter(b []byte, i int) int {
	for n := i; n < i+utf8.UTFMax; n++ {
		if n == len(b) || utf8.RuneStart(b[n]) {
			return n
		}
	}
	return i
}

// settleEnd puts the end of a text where a reader looks for what is missing:
// after its last token, or on the next line if the other text has moved on.
func (d *side) settleEnd(otherLine int) {
	if !d.EOF {
		return
	}
	d.Place = d.afterToken
	d.EOF = true
	if d.Token > 1 && otherLine > d.Line {
		d.Line++
		d.Column = 1
	}
}

// describe words a difference that was found in one of the ordered modes.
func describe(expected, actual Source, o Options, at difference) (*Mismatch, error) {
	want, err := locate(expected, at.want, at.common)
	if err != nil {
		return nil, err
	}
	got, err := locate(actual, at.got, at.common)
	if err != nil {
		return nil, err
	}
	if !o.exactGaps() {
		want.settleEnd(got.Line)
		got.settleEnd(want.Line)
	}
	place := got.Place
	if got.EOF {
		place = want.Place
	}
	where := fmt.Sprintf("line %d", place.Line)
	if place.Column > 2*maxQuote {
		where += fmt.Sprintf(", column %d", place.Column)
	}
	if at.common > maxQuote-quoteLead {
		where += fmt.Sprintf(", byte %d of the token", at.common+1)
	}
	message := fmt.Sprintf("%s: expected %s, got %s%s", where, want.name, got.name, o.explainNumbers(want.token, got.token))
	return &Mismatch{Expected: want.Place, Actual: got.Place, Common: at.common, Message: message}, nil
}

// explainNumbers says why the tolerance did not cover two tokens.
func (o Options) explainNumbers(want, got []byte) string {
	x, ok := parseNumber(want)
	if !ok || !o.hasTolerance() || len(got) == 0 {
		return ""
	}
	y, ok := parseNumber(got)
	switch {
	case !ok:
		return " (not a finite decimal number)"
	case x.integer && o.ExactIntegers:
		return " (integers must match exactly)"
	}
	off := distance(x, y)
	return fmt.Sprintf(" (%s, %s)", exceeds("absolute", off, o.Absolute), exceeds("relative", off/math.Abs(x.value), o.Relative))
}

// exceeds words an error that is over its bound, with enough digits to tell the two apart.
func exceeds(kind string, off, bound float64) string {
	if math.IsInf(off, 0) {
		return kind + " error infinite"
	}
	digits := 3
	for digits < 17 && formatFloat(off, digits) == formatFloat(bound, digits) {
		digits++
	}
	s := kind + " error " + formatFloat(off, digits)
	if bound > 0 {
		s += " > " + formatFloat(bound, -1)
	}
	return s
}

// strayEncoding words how the output's encoding departs from the answer's, if it does.
func strayEncoding(expected, actual Source) (string, error) {
	got, err := inspect(actual)
	if err != nil || !got.BOM && !got.UTF16 {
		return "", err
	}
	want, err := inspect(expected)
	switch {
	case got.UTF16 && !want.UTF16:
		return "is UTF-16, not UTF-8", err
	case got.BOM && !want.BOM:
		return "starts with a byte-order mark (BOM)", err
	}
	return "", err
}

func inspect(src Source) (saved text.Saved, err error) {
	err = withStream(src, func(s *stream) { saved = text.Inspect(s.head(64)) })
	return saved, err
}
