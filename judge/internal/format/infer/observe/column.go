package observe

import (
	"bytes"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// Column sums up the tokens that have stood in one place of a layout. Each token is seen in every way that it can be
// read, since only all of them together tell whether they are numbers or strings.
type Column struct {
	Count int
	// Integers has the tokens that layout.ParseInteger reads.
	Integers *Numbers
	// Padded counts those of them that have a leading zero.
	Padded int
	// Decimals has the numbers that are not among the Integers: those with a point, and those that are too large.
	Decimals Decimals
	Strings  *Strings
	// Parts divides the tokens at their punctuation. It is nil once they have differed in that, or have had none.
	Parts *Parts
	// List is about the lists that the tokens have formed. It is nil if they are not in an array or a repeat.
	List       *List
	References References
	// Negatives has the magnitudes of the negative integers, so that they too can be compared with earlier values.
	Negatives *Numbers

	scope []layout.Slot
}

// Decimals sums up some numbers as they are written.
type Decimals struct {
	Count int
	// Min and Max may be rounded.
	Min, Max float64
	// MinPlaces and MaxPlaces count the digits after the point, and MaxDigits those before it.
	MinPlaces, MaxPlaces, MaxDigits int
	// Padded counts those with a leading zero, and NegativeZeros those like "-0.0". A format allows neither in a number.
	Padded, NegativeZeros int
}

func newColumn(scope []layout.Slot) *Column {
	return &Column{Integers: newNumbers(scope), Negatives: newNumbers(scope), Strings: newStrings(scope), Parts: &Parts{}, scope: scope}
}

// IsInteger reports whether every token is an integer that is written in the usual way.
func (c *Column) IsInteger() bool { return c.Count > 0 && c.Integers.Count == c.Count && c.Padded == 0 }

// IsNumber reports whether every token is a number that is written in the usual way.
func (c *Column) IsNumber() bool {
	return c.Count > 0 && c.Integers.Count+c.Decimals.Count == c.Count && c.Padded+c.Decimals.Padded+c.Decimals.NegativeZeros == 0
}

// add records a token, and returns its value as an integer or else layout.NoValue.
func (c *Column) add(token []byte, values *layout.Values) int64 {
	c.Count++
	value := layout.ParseInteger(token)
	if !c.addsNothingAsString(token, value) {
		c.Strings.add(token, values)
	}
	if c.Parts != nil && !c.Parts.add(token, values) {
		c.Parts = nil
	}
	if value == layout.NoValue {
		c.Decimals.add(token)
	} else {
		c.Integers.add(value, values)
		if value < 0 {
			c.Negatives.add(-value, values)
		}
		if hasLeadingZero(token) {
			c.Padded++
		}
	}
	if c.List != nil {
		c.List.add(token, value)
	}
	return value
}

// addsNothingAsString reports whether a token is an ordinary integer among very many like it. As a string it would show nothing
// new, and to leave that out halves the time that large cases take.
func (c *Column) addsNothingAsString(token []byte, value int64) bool {
	const veryMany = 50_000
	n := c.Integers
	return n.Count >= veryMany && n.Count == c.Count-1 && n.Min <= value && value <= n.Max && c.Padded == 0 && !hasLeadingZero(token)
}

// hasLeadingZero reports whether the digits of an integer start with a zero that is not needed. That includes "-0".
func hasLeadingZero(integer []byte) bool {
	return len(integer) > 1 && (integer[0] == '0' || integer[0] == '-' && integer[1] == '0')
}

func (c *Column) beginList() {
	if c.List == nil {
		c.List = newList(c.scope)
	}
}

func (c *Column) endList(values *layout.Values) { c.List.end(values) }

// add records a token if it is a number.
func (d *Decimals) add(token []byte) {
	const mostDigits = 100
	whole, fraction, hasPoint := bytes.Cut(bytes.TrimPrefix(token, []byte{'-'}), []byte{'.'})
	isNumber := isDigits(whole) && (!hasPoint || isDigits(fraction))
	if !isNumber || max(len(whole), len(fraction)) > mostDigits {
		return
	}
	value, err := strconv.ParseFloat(string(token), 64)
	if err != nil {
		return
	}
	if d.Count == 0 {
		*d = Decimals{Min: value, Max: value, MinPlaces: len(fraction)}
	}
	d.Count++
	if hasLeadingZero(whole) {
		d.Padded++
	}
	if value == 0 && token[0] == '-' {
		d.NegativeZeros++
	}
	d.Min = min(d.Min, value)
	d.Max = max(d.Max, value)
	d.MinPlaces = min(d.MinPlaces, len(fraction))
	d.MaxPlaces = max(d.MaxPlaces, len(fraction))
	d.MaxDigits = max(d.MaxDigits, len(whole))
}

func isDigits(text []byte) bool {
	for _, char := range text {
		if char < '0' || char > '9' {
			return false
		}
	}
	return len(text) > 0
}
