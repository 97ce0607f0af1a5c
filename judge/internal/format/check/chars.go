package check

import (
	"bytes"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// charReader reads the characters of one string or grid, and counts those that its alphabet bounds.
type charReader struct {
	*checker
	alphabet *format.Alphabet
	counts   []int64 // one for each of alphabet.Counts
	keep     bool
	kept     []byte // all characters so far, if keep is set
	end      int64  // the offset at which reading stops at the latest
}

func (c *checker) newCharReader(a *format.Alphabet, keep bool) charReader {
	c.charCounts = append(c.charCounts[:0], make([]int64, len(a.Counts))...)
	return charReader{checker: c, alphabet: a, counts: c.charCounts, keep: keep, end: math.MaxInt64}
}

func (c *checker) stringField(s *format.String, into *format.Node) error {
	v := s.Length
	if !c.space() || c.peek() == endOfFile && !c.loose {
		return c.expected(c.subject(v))
	}
	r := c.newCharReader(&s.Alphabet, v.KeepText || into != nil)
	if c.loose && s.Allowed[' '] {
		r.end = c.textEnd()
	}
	return r.readStringValue(s, into)
}

// emptyString reads a blank line as a string with no characters.
func (c *checker) emptyString(s *format.String, into *format.Node) error {
	r := c.newCharReader(&s.Alphabet, false)
	r.end = c.offset()
	if err := r.readStringValue(s, into); err != nil {
		return err
	}
	return c.endLine()
}

// readStringValue reads a string, enforces its rules and stores it.
func (r *charReader) readStringValue(s *format.String, into *format.Node) error {
	c, v := r.checker, s.Length
	length, err := r.readString(s)
	if err != nil {
		return err
	}
	if !c.accept(v, bigint.Of(length)) {
		if length == 0 && c.Fault == "" {
			return c.expected(c.subject(v))
		}
		return c.checkBounds(v, bigint.Of(length), c.posBefore(length), "the length of "+c.subject(v))
	}
	c.Texts[v.Slot] = string(r.kept)
	into.SetText(c.Texts[v.Slot], length)
	return r.checkCounts(c.posBefore(length), s.Name)
}

// readString reads the characters of a string, and enforces the rules on their order.
func (r *charReader) readString(s *format.String) (length int64, err error) {
	if !s.Plain() {
		return r.readRuledString(s)
	}
	length, ok := r.consume()
	if !ok {
		return 0, r.unexpectedChar(r.subject(s.Length))
	}
	return length, nil
}

// consume reads the characters of the alphabet that come next. If anything but a space
// or the end of a line or of the file follows them, ok is false.
func (r *charReader) consume() (length int64, ok bool) {
	allowed := &r.alphabet.Allowed
	for {
		w := r.chunk()
		n := 0
		for n < len(w) && allowed[w[n]] {
			n++
		}
		r.advance(w[:n])
		length += int64(n)
		if n < len(w) || n == 0 {
			return length, n == len(w) || r.endsValue(int(w[n]))
		}
	}
}

// endsValue reports whether the characters may end before a byte, or before endOfFile.
func (r *charReader) endsValue(next int) bool {
	return next == '\n' || next == endOfFile || r.isSpace(next) && !r.alphabet.Allowed[' ']
}

// chunk returns some of the characters that come next. It is empty only if there are no more.
func (r *charReader) chunk() []byte {
	w := r.window(1)
	return w[:min(int64(len(w)), bufferSize, r.end-r.offset())] // An input in memory is all in one window.
}

// advance consumes some characters that come next.
func (r *charReader) advance(chars []byte) {
	r.add(chars)
	r.at += len(chars)
}

// add counts some characters, and keeps them.
func (r *charReader) add(chars []byte) {
	for i, count := range r.alphabet.Counts {
		r.counts[i] += int64(bytes.Count(chars, []byte{count.Char}))
	}
	if r.keep {
		r.kept = append(r.kept, chars...)
	}
	r.Poller.Steps(1 + len(chars)/16)
}

// foundChar describes the character that comes next, for a message.
func (r *charReader) foundChar() string {
	switch {
	case r.offset() == r.end:
		return "the end of the line"
	case r.peek() > ' ':
		first, _ := utf8.DecodeRune(r.token(utf8.UTFMax))
		return format.Quote(string(first))
	case r.peek() == ' ':
		return "a space"
	}
	return r.found()
}

func (r *charReader) unexpectedChar(subject string) error {
	allowed := format.Quote(r.alphabet.Source)
	return diag.Errorf(r.pos(), "expected one of the characters %s in %s, but found %s", allowed, subject, r.foundChar())
}

func (r *charReader) checkCounts(pos diag.Pos, name string) error {
	for i, count := range r.alphabet.Counts {
		x := bigint.Of(r.counts[i])
		if !r.accept(count.Var, x) {
			subject := fmt.Sprintf("the number of %s in %s", format.Quote(string(rune(count.Char))), name)
			return r.checkBounds(count.Var, x, pos, subject)
		}
	}
	return nil
}
