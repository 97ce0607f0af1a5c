package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// startValue consumes what comes before a value that has a layout.
func (c *checker) startValue(v *format.Var, layout *format.Layout) error {
	if !layout.Attached && !c.space() {
		return c.expected(c.subject(v))
	}
	if !c.skip(layout.Before) {
		return c.expected(format.Quote(layout.Before) + " before " + c.subject(v))
	}
	return nil
}

// endValue consumes what comes after a value that has a layout.
func (c *checker) endValue(v *format.Var, layout *format.Layout) error {
	if !c.skip(layout.After) {
		return c.expected(format.Quote(layout.After) + " after " + c.subject(v))
	}
	return nil
}

// laidOutWord reads a word that need not end at a space.
func (c *checker) laidOutWord(w *format.Word, into *format.Node) error {
	v := w.Var
	if err := c.startValue(v, w.Layout); err != nil {
		return err
	}
	longest := -1
	for i, word := range v.Options {
		if c.comesNext(word) && (longest < 0 || len(word) > len(v.Options[longest])) {
			longest = i
		}
	}
	if longest < 0 {
		return c.expected(c.subject(v) + ", which is " + oneOf(v))
	}
	c.Values[v.Slot] = bigint.Of(longest)
	c.reached[v.Slot][longest] = true
	c.at += len(v.Options[longest])
	into.SetValue(bigint.Of(longest))
	return c.endValue(v, w.Layout)
}

// readLaidOutNumber is readNumber for a number that has a layout. That ends where its digits do.
func (c *checker) readLaidOutNumber(n *format.Number) (x bigint.Int, size int, err error) {
	const lookahead = 24
	if err := c.startValue(n.Var, n.Layout); err != nil {
		return x, 0, err
	}
	w := c.window(lookahead)
	w = w[:min(len(w), lookahead)]
	size = numberLength(w, n)
	value, ok := paddedInteger(w[:size], n.Layout.Digits)
	if ok && n.Var.Places == 0 {
		return bigint.Of(value), size, nil
	}
	limit := c.longestNumber(n.Var) + n.Layout.Digits
	w = c.window(limit)
	w = w[:min(len(w), limit)]
	return c.parseNumber(n, string(w[:numberLength(w, n)]), limit)
}

// numberLength returns how many bytes at the start of w belong to a number that has a layout.
func numberLength(w []byte, n *format.Number) int {
	start := 0
	if len(w) > 0 && w[0] == '-' {
		start = 1
	}
	if n.Layout.FixedWidth {
		w = w[:min(len(w), start+n.Layout.Digits)]
	}
	end := start + countDigits(w[start:])
	if n.Var.Places > 0 && end+1 < len(w) && w[end] == '.' && bigint.IsDigit(w[end+1]) {
		end += 1 + countDigits(w[end+1:])
	}
	return end
}

// countDigits returns how many digits w starts with.
func countDigits(w []byte) (n int) {
	for n < len(w) && bigint.IsDigit(w[n]) {
		n++
	}
	return n
}

// paddedInteger reads a token that is a short integer with no sign, rightly padded to some digits. For any other, ok is false.
func paddedInteger(token []byte, digits int) (value int64, ok bool) {
	const longest = 18
	digits = max(digits, 1)
	if len(token) < digits || len(token) > longest || countDigits(token) < len(token) || token[0] == '0' && len(token) > digits {
		return 0, false
	}
	for _, c := range token {
		value = value*10 + int64(c-'0')
	}
	return value, true
}

// laidOutRow reads a row whose elements are not simply parted by spaces.
func (r *arrayReader) laidOutRow(into *format.Node) error {
	name, row := r.array.Name, r.array.Row
	isEmpty := r.place.width == 0 && row.Before == "" && row.After == ""
	if isEmpty {
		return nil
	}
	if !r.space() {
		return r.expected(name)
	}
	if !r.skip(row.Before) {
		return r.expected(format.Quote(row.Before) + " before " + name)
	}
	for done := range r.place.width {
		r.Poller.Step()
		if done > 0 && !r.skip(row.Separator) {
			missing := r.expected(fmt.Sprintf("%s before %s", format.Quote(row.Separator), r.subject(r.element)))
			return r.hintAtMissingValues(missing, done)
		}
		r.started = false
		if err := r.next(into.Add()); err != nil {
			return r.hintAtMissingValues(err, done)
		}
		r.place.index++
	}
	if !r.skip(row.After) {
		return r.expected(format.Quote(row.After) + " after " + name)
	}
	return nil
}
