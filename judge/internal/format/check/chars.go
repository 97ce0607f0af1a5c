package check

import (
	"bytes"
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// charState is what is known of the characters of a string or a grid so far.
type charState struct {
	counts []int64
	kept   []byte
	keep   bool
}

// chars consumes the characters of an alphabet that come next. If they end in
// anything but a space or the end of a line, ok is false.
func (c *checker) chars(a *format.Alphabet, r *charState) (length int64, ok bool) {
	for {
		w, n := c.window(1), 0
		for n < len(w) && a.Allowed[w[n]] {
			n++
		}
		for i, count := range a.Counts {
			r.counts[i] += int64(bytes.Count(w[:n], []byte{count.Char}))
		}
		if r.keep {
			r.kept = append(r.kept, w[:n]...)
		}
		c.at += n
		if length += int64(n); n < len(w) || n == 0 {
			return length, n == len(w) || w[n] == ' ' || w[n] == '\n'
		}
	}
}

func (c *checker) unexpectedChar(a *format.Alphabet, subject string) error {
	found := c.found()
	if c.peek() > ' ' {
		found = format.Quote(string([]rune(string(c.token(4)))[:1]))
	} else if c.peek() == ' ' {
		found = "a space"
	}
	return diag.Errorf(c.pos(), "expected one of the characters %s in %s, but found %s", format.Quote(a.Source), subject, found)
}

func (c *checker) charCounts(a *format.Alphabet, r *charState, pos diag.Pos, subject string) error {
	for i, count := range a.Counts {
		if x := bigint.Of(r.counts[i]); !c.accept(count.Var, x) {
			return c.checkBounds(count.Var, x, pos, fmt.Sprintf("the number of %s in %s", format.Quote(string(rune(count.Char))), subject))
		}
	}
	return nil
}

func (c *checker) stringField(s *format.String, into *format.Node) error {
	v := s.Length
	if !c.space() || c.peek() == endOfFile {
		return c.expected(c.subject(v))
	}
	r := charState{counts: make([]int64, len(s.Counts)), keep: v.KeepText || into != nil}
	length, ok := c.chars(&s.Alphabet, &r)
	switch {
	case !ok:
		return c.unexpectedChar(&s.Alphabet, c.subject(v))
	case c.accept(v, bigint.Of(length)):
	case length == 0 && c.Fault == "":
		return c.expected(c.subject(v))
	default:
		return c.checkBounds(v, bigint.Of(length), c.posBefore(length), "the length of "+c.subject(v))
	}
	c.Texts[v.Slot] = string(r.kept)
	into.SetText(c.Texts[v.Slot], length)
	return c.charCounts(&s.Alphabet, &r, c.posBefore(length), s.Name)
}

func (c *checker) grid(g *format.Grid, into *format.Node) error {
	rows, err := c.size(g.Rows)
	if err != nil {
		return err
	}
	cols, err := c.size(g.Cols)
	if err != nil {
		return err
	}
	start, r := c.pos(), charState{counts: make([]int64, len(g.Counts)), keep: into != nil}
	for row := range rows {
		subject := func() string { return fmt.Sprintf("row %d of %s", row+1, g.Name) }
		length, ok := c.chars(&g.Alphabet, &r)
		switch {
		case length == 0 && ok && (cols > 0 || c.peek() == endOfFile):
			return c.expected(subject())
		case !ok || length < cols && c.peek() == ' ':
			return c.unexpectedChar(&g.Alphabet, subject())
		case length != cols:
			return diag.Errorf(c.posBefore(max(length-cols, 0)), "the length of %s is %d, but must be %s", subject(), length, showBound(new(format.Var), g.Cols, c.Eval(g.Cols)))
		}
		if err := c.endLine(); err != nil {
			return err
		}
	}
	into.SetText(string(r.kept), cols)
	return c.charCounts(&g.Alphabet, &r, start, g.Name)
}
