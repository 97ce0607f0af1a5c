package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Array is a list of Length atoms. With Rows it is a matrix, which has a line for each row.
type Array struct {
	Name         string
	Pos          diag.Pos
	Rows, Length *Expr
	Element      Atom
	Index        *Var // nil unless the element's bounds use it
	Order        Order
	Distinct     bool
	Permutation  bool // implies Distinct, over exactly as many values as there are elements
	Sum          *Var // of the values, or of the lengths of strings; may be nil
	Symmetric    bool
	Diagonal     *Expr      // the value on the diagonal, in place of the element's bounds; may be nil
	Row          *RowLayout // nil if a row is its elements with one space between them

	// These stand for no text. Before sets up the running state, and After follows each element.
	Before, After []Item
}

// Order is the direction of a sorted list.
type Order int

// Each order is the sign of a step from one element to the next.
const (
	Descending Order = -1
	Unsorted   Order = 0
	Ascending  Order = 1
)

func (o Order) String() string {
	return [...]string{"descending", "any", "ascending"}[o+1]
}

// CountOfLength returns how many strings of a length can be made of the characters, or limit if that is fewer.
func (a *Alphabet) CountOfLength(length, limit int64) int64 {
	count := int64(1)
	for ; length > 0 && count < limit && len(a.Chars) > 1; length-- {
		count *= int64(len(a.Chars))
	}
	return min(count, limit)
}
