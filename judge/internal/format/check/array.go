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

// arrayPlace is the element being read. The checker holds it so that any message can name the element.
type arrayPlace struct {
	array *format.Array // nil outside an array
	index int64         // from 0, through all rows
	width int64         // the length of a row
}

// arrayReader reads one array or matrix, and remembers what its rules need of the earlier elements.
type arrayReader struct {
	*checker
	array   *format.Array
	element *format.Var

	sum          bigint.Int
	previous     bigint.Int
	previousText string
	seen         seen.Values
}

// array reads an array, or a matrix with the newline after each row.
func (c *checker) array(a *format.Array, into *format.Node) error {
	rows := int64(1)
	if a.Rows != nil {
		var err error
		rows, err = c.size(a.Rows)
		if err != nil {
			return err
		}
	}
	width, err := c.size(a.Length)
	if err != nil {
		return err
	}
	r := arrayReader{checker: c, array: a, element: a.Element.Variable()}
	if err := r.checkShape(rows, width); err != nil {
		return err
	}
	if err := c.block(a.Before, nil); err != nil {
		return err
	}
	start := c.pos()
	c.place = arrayPlace{array: a, width: width}
	c.StartList(r.element)
	into.SetValue(bigint.Of(width))
	for row := range rows {
		c.Poller.Step()
		if row > 0 {
			if err := c.endLine(); err != nil {
				return err
			}
		}
		if err := r.row(into); err != nil {
			return err
		}
	}
	read := c.place.index
	c.place = arrayPlace{}
	if a.Permutation && r.element.Domain != nil {
		if err := r.checkNoneMissing(read, start); err != nil {
			return err
		}
	}
	if a.Sum != nil {
		if err := c.checkBounds(a.Sum, r.sum, start, "the sum of "+r.element.Name); err != nil {
			return err
		}
	}
	if a.Rows != nil && rows > 0 {
		return c.endLine()
	}
	return nil
}

// checkShape enforces the rules that depend on the sizes alone.
func (r *arrayReader) checkShape(rows, width int64) error {
	a, v := r.array, r.element
	if a.Symmetric && rows != width {
		return diag.Errorf(r.pos(), "%s must be symmetric, but has %d rows and %d columns", a.Name, rows, width)
	}
	cells := bigint.Of(rows).Mul(bigint.Of(width))
	if a.Permutation && v.Domain == nil && !cells.Equal(r.ValueCount(v)) {
		return diag.Errorf(r.pos(), "%s cannot be a permutation of %s..%s with %s elements", a.Name, v.Min.Source, v.Max.Source, cells)
	}
	return nil
}

// checkNoneMissing checks that a permutation of a domain, of which so many distinct elements were read, has all its values.
// It comes after the elements, since the time that it takes must not follow a size that the input merely claims.
func (r *arrayReader) checkNoneMissing(read int64, start diag.Pos) error {
	values := r.Allowed(r.element).Least(r.Poller, int(read)+1)
	if fault := r.TakeFault(); fault != "" {
		return diag.Errorf(start, "the bounds of %s have no value: %s", r.array.Name, fault)
	}
	if int64(len(values)) > read {
		return diag.Errorf(start, "%s cannot be a permutation of %s with %d elements", r.array.Name, r.element.Describe(), read)
	}
	return nil
}

// onlyBounded reports whether the elements are integers with the same bounds and no other rule.
// Most large arrays are, and skipPlainIntegers reads them several times faster.
func (r *arrayReader) onlyBounded() bool {
	a, v := r.array, r.element
	number, isNumber := a.Element.(*format.Number)
	return isNumber && number.Layout == nil && v.Domain == nil && v.Places == 0 && !v.KeepList &&
		a.Index == nil && a.Order == format.Unsorted && !a.Distinct && a.Sum == nil && a.Diagonal == nil && len(a.After) == 0
}

func (r *arrayReader) row(into *format.Node) error {
	// The fast path reads at most this many values at a time, so that the context is polled in between.
	const maxSkipped = 1 << 16
	if r.array.Row != nil {
		return r.laidOutRow(into)
	}
	fast := into == nil && r.onlyBounded()
	for done := int64(0); done < r.place.width; {
		if err := r.next(into.Add()); err != nil {
			return r.hintAtMissingValues(err, done)
		}
		read := int64(1)
		if fast {
			read += r.skipPlainIntegers(min(r.place.width-done-1, maxSkipped))
		}
		r.Poller.Steps(int(read))
		r.place.index += read
		done += read
	}
	return nil
}

// hintAtMissingValues adds to a fault at the end of a line how many values the line should have.
func (r *arrayReader) hintAtMissingValues(err error, done int64) error {
	fault := r.faultHere(err)
	if fault != nil && (r.peek() == '\n' || r.peek() == endOfFile) {
		fault.Hint = fmt.Sprintf("the line needs %s values of %s, and has %d", r.showSize(r.array.Length), r.array.Name, done)
	}
	return err
}

// skipPlainIntegers consumes up to n integers that are in the buffer, each after a space,
// and stops before anything that needs a closer look.
func (r *arrayReader) skipPlainIntegers(n int64) (read int64) {
	lo, hi := r.Eval(r.element.Min), r.Eval(r.element.Max)
	if !lo.IsInt64() && lo.Sign() > 0 || !hi.IsInt64() && hi.Sign() < 0 {
		return 0
	}
	floor, ceiling := lo.Saturated(), hi.Saturated()
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	w := r.buf[r.at:]
	for ; read < n && len(w) > 0 && w[0] == ' '; read++ {
		x, size := plainInteger(w[1:])
		if size == 0 || x < floor || x > ceiling {
			break
		}
		least, most = min(least, x), max(most, x)
		w = w[size+1:]
	}
	r.at = len(r.buf) - len(w)
	if read > 0 {
		// Only the extremes can add to the coverage.
		r.accept(r.element, bigint.Of(least))
		r.accept(r.element, bigint.Of(most))
	}
	return read
}

// next reads one element and enforces the rules on it.
func (r *arrayReader) next(into *format.Node) error {
	a, v, at := r.array, r.element, r.place
	start := r.offset() + int64(r.gap())
	if a.Index != nil {
		r.Values[a.Index.Slot] = bigint.Of(at.index + 1)
	}
	row, col := int64(0), at.index
	if a.Rows != nil {
		row, col = at.index/at.width, at.index%at.width
	}
	if len(a.After) > 0 {
		r.locate(a.Element)
	}
	var err error
	if number, ok := a.Element.(*format.Number); ok && a.Diagonal != nil && row == col {
		err = r.diagonal(number, into)
	} else {
		err = r.atom(a.Element, into)
	}
	if err != nil {
		return err
	}
	x := r.Values[v.Slot]
	r.sum = r.sum.Add(x)
	if v.KeepList {
		r.AppendToList(v, x)
	}
	fault := r.orderOrRepeatFault()
	if a.Symmetric && col < row && !x.Equal(r.Lists[v.Slot][col*at.width+row]) {
		fault = fmt.Sprintf("%s must be symmetric, but %s differs from %s[%d][%d]", a.Name, r.subject(v), a.Name, col+1, row+1)
	}
	if fault != "" {
		return diag.Errorf(r.posBefore(r.offset()-start), "%s", fault)
	}
	return r.block(a.After, nil)
}

// diagonal reads an element that must have the diagonal's value, which may be outside the bounds of the others.
func (r *arrayReader) diagonal(n *format.Number, into *format.Node) error {
	x, size, err := r.readNumber(n)
	if err != nil {
		return err
	}
	want := r.Eval(r.array.Diagonal)
	if !x.Equal(want) || r.Fault != "" {
		rule := showBound(n.Var, r.array.Diagonal, want)
		return diag.Errorf(r.pos(), "%s is %s, but the diagonal must be %s", r.subject(n.Var), n.Var.Show(x), rule)
	}
	r.at += size
	r.Values[n.Var.Slot] = x
	into.SetValue(x)
	return nil
}

// orderOrRepeatFault compares the element just read with the earlier ones. It returns what is wrong, or "".
func (r *arrayReader) orderOrRepeatFault() string {
	a, v := r.array, r.element
	if a.Order == format.Unsorted && !a.Distinct {
		return ""
	}
	index := r.place.index
	x, text := r.Values[v.Slot], r.Texts[v.Slot]
	isText := v.Role == format.RoleLength
	show := func(x bigint.Int, text string) string {
		if isText {
			return format.Quote(text)
		}
		return v.Show(x)
	}
	var first int64
	var repeated bool
	switch {
	case a.Order != format.Unsorted:
		step := x.Cmp(r.previous)
		if isText {
			step = strings.Compare(text, r.previousText)
		}
		if index > 0 && format.Order(-step) == a.Order {
			before := show(r.previous, r.previousText)
			return fmt.Sprintf("%s must be in %s order, but %s follows %s", a.Name, a.Order, show(x, text), before)
		}
		r.previous, r.previousText = x, text
		// In a sorted array, only the element before can be equal.
		first = index - 1
		repeated = a.Distinct && index > 0 && step == 0
	case isText:
		first, repeated = r.seen.Text(text, index)
	default:
		first, repeated = r.seen.Number(x, index)
	}
	if !repeated {
		return ""
	}
	later := r.subject(v)
	r.place.index = first
	earlier := r.subject(v)
	return fmt.Sprintf("the elements of %s must be distinct, but %s and %s are both %s", a.Name, earlier, later, show(x, text))
}
