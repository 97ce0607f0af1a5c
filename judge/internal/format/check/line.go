package check

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func (c *checker) readLine(line *format.Line, into *format.Node) error {
	if c.loose && c.isEmptyString(line) {
		return c.emptyString(line.Fields[0].(*format.String), into.Add())
	}
	for _, field := range line.Fields {
		child := into.Add()
		if line.Located || c.loose {
			c.locate(field)
		}
		var err error
		switch field := field.(type) {
		case *format.Number: // The case for any Atom would do, but is slower.
			err = c.number(field, child)
		case *format.Literal:
			err = c.literal(field.Text)
		case *format.Array:
			err = c.array(field, child)
			if field.Rows != nil {
				return err // A matrix is the only field of its Line, and ends each of its rows itself.
			}
		case format.Atom:
			err = c.atom(field, child)
		}
		if err != nil {
			return err
		}
	}
	return c.endLine()
}

func (c *checker) atom(a format.Atom, into *format.Node) error {
	switch a := a.(type) {
	case *format.Number:
		return c.number(a, into)
	case *format.String:
		return c.stringField(a, into)
	}
	return c.word(a.(*format.Word), into)
}

func (c *checker) word(w *format.Word, into *format.Node) error {
	if w.Layout != nil {
		return c.laidOutWord(w, into)
	}
	v := w.Var
	if !c.space() {
		return c.expected(c.subject(v))
	}
	i, ok := c.option(v)
	if !ok {
		return c.expected(c.subject(v) + ", which is " + oneOf(v))
	}
	c.at += len(v.Options[i])
	into.SetValue(bigint.Of(i))
	return nil
}

// option tells which of the variable's words comes next and stores that as its value, without consuming the word.
func (c *checker) option(v *format.Var) (i int, ok bool) {
	for i, word := range v.Options {
		if string(c.token(len(word)+1)) == word {
			c.Values[v.Slot] = bigint.Of(i)
			c.reached[v.Slot][i] = true
			return i, true
		}
	}
	return 0, false
}

func oneOf(v *format.Var) string { return "one of " + format.Quote(strings.Join(v.Options, "|")) }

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
	if n.Layout != nil {
		return c.endValue(n.Var, n.Layout)
	}
	return nil
}

// readNumber moves to the start of a number, and returns it with the length of its text.
func (c *checker) readNumber(n *format.Number) (x bigint.Int, size int, err error) {
	const lookahead = 24
	if n.Layout != nil {
		return c.readLaidOutNumber(n)
	}
	v := n.Var
	if !c.space() {
		return x, 0, c.expectedNumber(v)
	}
	if v.Places == 0 {
		small, size := plainInteger(c.window(lookahead))
		if size > 0 {
			return bigint.Of(small), size, nil
		}
	}
	// What remains is a decimal, a very long integer or a fault.
	limit := c.longestNumber(v)
	return c.parseNumber(n, string(c.token(limit)), limit)
}

// longestNumber returns a length that the text of no value of a variable reaches.
func (c *checker) longestNumber(v *format.Var) int {
	return max(c.Eval(v.Min).MaxDigits(), c.Eval(v.Max).MaxDigits()) + v.Places + 2*format.MaxQuoted
}

func (c *checker) expectedNumber(v *format.Var) error {
	noun := "an integer"
	if v.Places > 0 {
		noun = "a decimal"
	}
	return c.expected(fmt.Sprintf("%s, %s in %s", c.subject(v), noun, v.Describe()))
}

// parseNumber reads the token that comes next, which has been cut to a limit, as a number.
func (c *checker) parseNumber(n *format.Number, token string, limit int) (x bigint.Int, size int, err error) {
	v := n.Var
	padding := 1
	if n.Layout != nil {
		padding = max(n.Layout.Digits, 1)
	}
	digits, negative := strings.CutPrefix(token, "-")
	integer, fraction, pointed := strings.Cut(digits, ".")
	plain := integer != "" && bigint.AllDigits(integer) && bigint.AllDigits(fraction) && pointed == (fraction != "")
	var fault string
	switch {
	case len(token) > 1 && token[0] == '+' && bigint.IsDigit(token[1]):
		fault = "has a plus sign"
	case !plain || pointed && v.Places == 0:
		return x, 0, c.expectedNumber(v)
	case len(integer) < padding:
		fault = fmt.Sprintf("must be padded with zeros to %d digits", padding)
	case len(integer) > padding && integer[0] == '0':
		fault = "has a leading zero"
	case negative && strings.Trim(digits, "0.") == "":
		fault = "is a negative zero"
	case len(fraction) > v.Places:
		fault = fmt.Sprintf("has too many digits after the point, of which at most %d are allowed", v.Places)
	case len(token) == limit:
		fault = fmt.Sprintf("has far too many digits to be in %s", v.Describe())
	case len(fraction) < n.MinPlaces:
		fault = fmt.Sprintf("has too few digits after the point, of which %d are needed", n.MinPlaces)
	default:
		scaled := strings.Replace(token, ".", "", 1) + strings.Repeat("0", v.Places-len(fraction))
		return bigint.Parse(scaled), len(token), nil
	}
	return bigint.Int{}, 0, diag.Errorf(c.pos(), "%s %s: %s", c.subject(v), fault, format.Quote(token))
}
