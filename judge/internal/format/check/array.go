package check

import (
	"fmt"
	"math"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// arrayState is what the rules of an array remember from one element to the next.
type arrayState struct {
	sum, previous bigint.Int
	previousText  string
	seen          seen.Values
}

// array reads an array or a matrix. A matrix of no rows has no line to end, so open is false.
func (c *checker) array(a *format.Array, into *format.Node) (open bool, err error) {
	rows := int64(1)
	if a.Rows != nil {
		if rows, err = c.size(a.Rows); err != nil {
			return false, err
		}
	}
	if c.width, err = c.size(a.Length); err != nil {
		return false, err
	}
	v, start := a.Element.Variable(), c.pos()
	if err := c.shape(a, rows); err != nil {
		return false, err
	}
	c.inArray, c.element, c.Lists[v.Slot] = a, 0, c.Lists[v.Slot][:0]
	into.SetValue(bigint.Of(c.width))
	var s arrayState
	for row := range rows {
		if row > 0 {
			if err := c.endLine(); err != nil {
				return false, err
			}
		}
		if err := c.row(a, &s, into); err != nil {
			return false, err
		}
	}
	c.inArray = nil
	if a.Sum != nil {
		err = c.checkBounds(a.Sum, s.sum, start, "the sum of "+v.Name)
	}
	return rows > 0, err
}

func (c *checker) shape(a *format.Array, rows int64) error {
	v := a.Element.Variable()
	if a.Symmetric && rows != c.width {
		return diag.Errorf(c.pos(), "%s must be symmetric, but has %d rows and %d columns", a.Name, rows, c.width)
	}
	if cells := bigint.Of(rows).Mul(bigint.Of(c.width)); a.Permutation && !cells.Equal(c.Eval(v.Max).Sub(c.Eval(v.Min)).Plus(1)) {
		return diag.Errorf(c.pos(), "%s cannot be a permutation of %s..%s with %s elements", a.Name, v.Min.Source, v.Max.Source, cells)
	}
	return nil
}

func (c *checker) row(a *format.Array, s *arrayState, into *format.Node) error {
	v := a.Element.Variable()
	bare := v.Role == format.RoleValue && v.Places == 0 && !v.KeepList && into == nil &&
		a.Index == nil && a.Order == format.Unsorted && !a.Distinct && a.Sum == nil && a.Diagonal == nil
	for left := c.width; left > 0; {
		if err := c.nextElement(a, s, into.Add()); err != nil {
			if fault, ok := err.(*diag.Error); ok && (c.peek() == '\n' || c.peek() == endOfFile) && fault.Pos == c.pos() { //nolint:errorlint // never wrapped
				fault.Hint = fmt.Sprintf("the line needs %s values of %s, and has %d", showBound(new(format.Var), a.Length, c.Eval(a.Length)), a.Name, c.width-left)
			}
			return err
		}
		read := int64(1)
		if bare {
			read += c.skipPlainIntegers(v, left-1)
		}
		c.element += read
		left -= read
	}
	return nil
}

// skipPlainIntegers consumes up to n integers that are in the buffer, each after a space,
// and stops before anything that needs a closer look.
func (c *checker) skipPlainIntegers(v *format.Var, n int64) (read int64) {
	lo, hi := c.Eval(v.Min), c.Eval(v.Max)
	if !lo.IsInt64() && lo.Sign() > 0 || !hi.IsInt64() && hi.Sign() < 0 {
		return 0
	}
	floor, ceiling := lo.Saturated(), hi.Saturated()
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	w := c.buf[c.at:]
	for ; read < n && len(w) > 0 && w[0] == ' '; read++ {
		x, size := plainInteger(w[1:])
		if size == 0 || x < floor || x > ceiling {
			break
		}
		least, most, w = min(least, x), max(most, x), w[size+1:]
	}
	if c.at = len(c.buf) - len(w); read > 0 {
		c.accept(v, bigint.Of(least))
		c.accept(v, bigint.Of(most))
	}
	return read
}

func (c *checker) nextElement(a *format.Array, s *arrayState, into *format.Node) error {
	v, start := a.Element.Variable(), c.offset()
	if c.started {
		start++
	}
	if a.Index != nil {
		c.Values[a.Index.Slot] = bigint.Of(c.element + 1)
	}
	row, col := int64(0), c.element
	if a.Rows != nil {
		row, col = c.element/c.width, c.element%c.width
	}
	var err error
	if number, ok := a.Element.(*format.Number); ok && a.Diagonal != nil && row == col {
		err = c.diagonal(a, number, into)
	} else {
		err = c.atom(a.Element, into)
	}
	if err != nil {
		return err
	}
	x := c.Values[v.Slot]
	if s.sum = s.sum.Add(x); v.KeepList {
		c.Lists[v.Slot] = append(c.Lists[v.Slot], x)
	}
	fault := c.compareWithEarlier(a, s, v)
	if a.Symmetric && col < row && !x.Equal(c.Lists[v.Slot][col*c.width+row]) {
		fault = fmt.Sprintf("%s must be symmetric, but %s differs from %s[%d][%d]", a.Name, c.subject(v), a.Name, col+1, row+1)
	}
	if fault != "" {
		return diag.Errorf(c.posBefore(c.offset()-start), "%s", fault)
	}
	return nil
}

func (c *checker) diagonal(a *format.Array, n *format.Number, into *format.Node) error {
	x, size, err := c.readNumber(n)
	if err != nil {
		return err
	}
	if want := c.Eval(a.Diagonal); !x.Equal(want) || c.Fault != "" {
		return diag.Errorf(c.pos(), "%s is %s, but the diagonal must be %s", c.subject(n.Var), n.Var.Show(x), showBound(n.Var, a.Diagonal, want))
	}
	c.at += size
	c.Values[n.Var.Slot] = x
	into.SetValue(x)
	return nil
}

// compareWithEarlier holds the element just read against the earlier ones, and returns what is wrong.
func (c *checker) compareWithEarlier(a *format.Array, s *arrayState, v *format.Var) string {
	if a.Order == format.Unsorted && !a.Distinct {
		return ""
	}
	x, text, isText := c.Values[v.Slot], c.Texts[v.Slot], v.Role == format.RoleLength
	show := func(x bigint.Int, text string) string {
		if isText {
			return format.Quote(text)
		}
		return v.Show(x)
	}
	var repeated bool
	first := c.element - 1
	switch {
	case a.Order != format.Unsorted:
		step := x.Cmp(s.previous)
		if isText {
			step = strings.Compare(text, s.previousText)
		}
		if c.element > 0 && format.Order(-step) == a.Order {
			return fmt.Sprintf("%s must be in %s order, but %s follows %s", a.Name, a.Order, show(x, text), show(s.previous, s.previousText))
		}
		s.previous, s.previousText, repeated = x, text, a.Distinct && c.element > 0 && step == 0
	case isText:
		first, repeated = s.seen.Text(text, c.element)
	default:
		first, repeated = s.seen.Number(x, c.element)
	}
	if !repeated {
		return ""
	}
	later := c.subject(v)
	c.element = first
	return fmt.Sprintf("the elements of %s must be distinct, but %s and %s are both %s", a.Name, c.subject(v), later, show(x, text))
}
