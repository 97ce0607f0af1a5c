package check

import (
	"bytes"
	"fmt"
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
}

func (c *checker) newCharReader(a *format.Alphabet, keep bool) charReader {
	c.charCounts = append(c.charCounts[:0], make([]int64, len(a.Counts))...)
	return charReader{checker: c, alphabet: a, counts: c.charCounts, keep: keep}
}

func (c *checker) stringField(s *format.String, into *format.Node) error {
	v := s.Length
	if !c.space() || c.peek() == endOfFile {
		return c.expected(c.subject(v))
	}
	r := c.newCharReader(&s.Alphabet, v.KeepText || into != nil)
	length, ok := r.consume()
	if !ok {
		return r.unexpectedChar(c.subject(v))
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

// consume reads the characters of the alphabet that come next. If anything but a space
// or the end of a line or of the file follows them, ok is false.
func (r *charReader) consume() (length int64, ok bool) {
	allowed := &r.alphabet.Allowed
	for {
		w := r.window(1)
		w = w[:min(len(w), bufferSize)] // An input in memory is all in one window.
		n := 0
		for n < len(w) && allowed[w[n]] {
			n++
		}
		for i, count := range r.alphabet.Counts {
			r.counts[i] += int64(bytes.Count(w[:n], []byte{count.Char}))
		}
		if r.keep {
			r.kept = append(r.kept, w[:n]...)
		}
		r.at += n
		r.Poller.Steps(1 + n/16)
		length += int64(n)
		if n < len(w) || n == 0 {
			return length, n == len(w) || w[n] == ' ' || w[n] == '\n'
		}
	}
}

func (r *charReader) unexpectedChar(subject string) error {
	found := r.found()
	if r.peek() > ' ' {
		first, _ := utf8.DecodeRune(r.token(utf8.UTFMax))
		found = format.Quote(string(first))
	} else if r.peek() == ' ' {
		found = "a space"
	}
	allowed := format.Quote(r.alphabet.Source)
	return diag.Errorf(r.pos(), "expected one of the characters %s in %s, but found %s", allowed, subject, found)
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
