package check

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func (c *checker) readLine(line *format.Line, into *format.Node) (err error) {
	for _, field := range line.Fields {
		switch field := field.(type) {
		case *format.Number:
			err = c.number(field, into.Add())
		case *format.Literal:
			into.Add()
			err = c.literal(field.Text)
		case *format.Array:
			var lines bool
			if lines, err = c.array(field, into.Add()); !lines && err == nil {
				return nil
			}
		case format.Atom:
			err = c.atom(field, into.Add())
		}
		if err != nil {
			return err
		}
	}
	return c.endLine()
}

// space consumes the space before a field, if one is due, and reports whether all is well.
func (c *checker) space() bool {
	if c.started {
		if c.peek() != ' ' {
			return false
		}
		c.at++
	}
	c.started = true
	return true
}

func (c *checker) endLine() error {
	switch c.peek() {
	case '\n':
		c.newline()
		c.started = false
		return nil
	case endOfFile:
		if c.offset() == c.lineStart {
			return c.expected("an empty line")
		}
		return diag.Errorf(c.pos(), "the last line does not end with a newline")
	case ' ':
		w := c.window(format.MaxQuoted)
		rest := bytes.TrimLeft(w, " ")
		if len(rest) == 0 || rest[0] == '\n' {
			return diag.Errorf(c.pos(), "the line ends with a space")
		}
		c.at += len(w) - len(rest)
	}
	return c.expected("the end of the line")
}

func (c *checker) literal(text string) error {
	if !c.space() {
		return c.expected(format.Quote(text))
	}
	w, n := c.window(len(text)+1), len(text)
	if len(w) < n || string(w[:n]) != text || len(w) > n && w[n] > ' ' {
		if n == 0 {
			return c.expected("an empty line")
		}
		if line, _, _ := bytes.Cut(w, []byte("\n")); strings.Contains(text, " ") && len(line) > 0 {
			return diag.Errorf(c.pos(), "expected %s, but found %s", format.Quote(text), format.Quote(string(line)))
		}
		return c.expected(format.Quote(text))
	}
	c.at += n
	return nil
}

func (c *checker) atom(a format.Atom, into *format.Node) error {
	switch a := a.(type) {
	case *format.Number:
		return c.number(a, into)
	case *format.String:
		return c.stringField(a, into)
	}
	v := a.Variable()
	if !c.space() {
		return c.expected(c.subject(v))
	}
	i, err := c.option(v, "")
	if err == nil {
		c.at += len(v.Options[i])
		into.SetValue(bigint.Of(i))
	}
	return err
}

// option tells which of the variable's words comes next, without consuming it.
func (c *checker) option(v *format.Var, wanted string) (int, error) {
	for i, word := range v.Options {
		if string(c.token(len(word)+1)) == word {
			c.Values[v.Slot], c.reached[v.Slot][i] = bigint.Of(i), true
			return i, nil
		}
	}
	if wanted == "" {
		wanted = c.subject(v) + ", which is"
	}
	return 0, c.expected(wanted + " one of " + format.Quote(strings.Join(v.Options, "|")))
}

func (c *checker) number(n *format.Number, into *format.Node) error {
	x, size, err := c.readNumber(n)
	if err != nil {
		return err
	}
	if !c.accept(n.Var, x) {
		return c.checkBounds(n.Var, x, c.pos(), c.subject(n.Var))
	}
	c.at += size
	into.SetValue(x)
	return nil
}

// readNumber moves to the start of a number, and returns it with the length of its text.
func (c *checker) readNumber(n *format.Number) (x bigint.Int, size int, err error) {
	const lookahead = 24
	v := n.Var
	spaced := c.space()
	if spaced && v.Places == 0 {
		if small, size := plainInteger(c.window(lookahead)); size > 0 {
			return bigint.Of(small), size, nil
		}
	}
	limit := max(c.Eval(v.Min).MaxDigits(), c.Eval(v.Max).MaxDigits()) + v.Places + 2*format.MaxQuoted
	token := string(c.token(limit))
	digits, negative := strings.CutPrefix(token, "-")
	integer, fraction, pointed := strings.Cut(digits, ".")
	plain := integer != "" && bigint.AllDigits(integer) && bigint.AllDigits(fraction) && pointed == (fraction != "")
	var fault string
	switch {
	case spaced && len(token) > 1 && token[0] == '+' && bigint.IsDigit(token[1]):
		fault = "has a plus sign"
	case !spaced || !plain || pointed && v.Places == 0:
		noun := "an integer"
		if v.Places > 0 {
			noun = "a decimal"
		}
		return bigint.Int{}, 0, c.expected(fmt.Sprintf("%s, %s in %s..%s", c.subject(v), noun, v.Min.Source, v.Max.Source))
	case len(integer) > 1 && integer[0] == '0':
		fault = "has a leading zero"
	case negative && strings.Trim(digits, "0.") == "":
		fault = "is a negative zero"
	case len(fraction) > v.Places:
		fault = fmt.Sprintf("has too many digits after the point, of which at most %d are allowed", v.Places)
	case len(token) == limit:
		fault = fmt.Sprintf("has far too many digits to be in %s..%s", v.Min.Source, v.Max.Source)
	case len(fraction) < n.MinPlaces:
		fault = fmt.Sprintf("has too few digits after the point, of which %d are needed", n.MinPlaces)
	default:
		return bigint.Parse(strings.Replace(token, ".", "", 1) + strings.Repeat("0", v.Places-len(fraction))), len(token), nil
	}
	return bigint.Int{}, 0, diag.Errorf(c.pos(), "%s %s: %s", c.subject(v), fault, format.Quote(token))
}
