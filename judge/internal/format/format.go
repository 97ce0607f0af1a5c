package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

func (r *Repeat) Ending() string {
	if r.ToEOF {
		return "the end of the file"
	}
	return "the closing line " + Quote(r.Until)
}

func (o Order) String() string {
	return [...]string{"descending", "any", "ascending"}[o+1]
}

// Format describes every valid input of a problem.
type Format struct {
	Pos           diag.Pos
	Body          []Item  // the whole file
	Tests         *Repeat // the last item of Body, or nil if the file is one test
	Vars          []*Var  // in the order in which they are read
	UsesTestCount bool    // an expression refers to "tests"
	Source        Source
}

// Item is a rule for whole lines: *Line, *Grid, *Repeat, *Choice or *Assert.
type Item interface{ item() }

// Field is a part of a line: *Literal, *Array or an Atom.
type Field interface{ field() }

// Atom is a field of one value: *Number, *Word or *String.
type Atom interface {
	Field
	Variable() *Var
}

// Line is fields with one space between them.
type Line struct{ Fields []Field }

// Literal is fixed text.
type Literal struct{ Text string }

// Number is an integer, or a decimal with MinPlaces to Var.Places digits after the point.
type Number struct {
	Var       *Var
	MinPlaces int
}

// Word is one of Var.Options.
type Word struct{ Var *Var }

// String is a run of characters.
type String struct {
	Name   string
	Length *Var
	Alphabet
}

// Alphabet says which characters a string or a grid holds.
type Alphabet struct {
	Chars  string
	Counts []CharCount

	Source    string
	Allowed   [256]bool
	Uncounted string // the characters that are not counted
}

// CharCount bounds how often a character occurs.
type CharCount struct {
	Char byte
	Var  *Var
}

// Order is the direction of a sorted list.
type Order int

// The orders, each the sign of a step from one element to the next.
const (
	Descending Order = -1
	Unsorted   Order = 0
	Ascending  Order = 1
)

// Array is Length atoms. With Rows it is a matrix, and ends a line after each row but the last.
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
	Diagonal     *Expr // the value on the diagonal, in place of the element's bounds; may be nil
}

// Grid is rows of characters with nothing between them.
type Grid struct {
	Name       string
	Pos        diag.Pos
	Rows, Cols *Expr
	Alphabet
}

// Repeat is Body several times: Count times, or else until the line Until or the end of the file.
type Repeat struct {
	Pos      diag.Pos
	Count    *Expr
	Times    *Var // bounds the repetitions if Count is nil
	Until    string
	ToEOF    bool
	Index    *Var
	Body     []Item
	Columns  []*Var // the atoms on Body's own lines
	Distinct []*Var // no two repetitions agree on all of these
	Sorted   *Var
	Order    Order
	Totals   []*Total
	Graph    *Graph // if set, Body is one line: an edge
}

// Total bounds the sum of an expression over the repetitions of a Repeat.
type Total struct {
	Of  *Expr
	Var *Var

	DependsOn []*Var // the variables of one repetition that decide how small Of can be
	Scalar    bool   // Of needs no lists or text, so it can be tried before they are made
}

// Choice is one of Kinds, told apart by the first word, which is among Kind.Options.
type Choice struct {
	Kind  *Var
	Kinds [][]Item

	EndSlots []int // the slot after the variables of each kind
}

// Assert is a condition on the values read so far.
type Assert struct {
	Pos       diag.Pos
	Condition *Expr
}

func (*Line) item() {}

func (*Grid) item() {}

func (*Repeat) item() {}

func (*Choice) item() {}

func (*Assert) item() {}

func (*Literal) field() {}

func (*Number) field() {}

func (*Word) field() {}

func (*String) field() {}

func (*Array) field() {}

func (n *Number) Variable() *Var { return n.Var }

func (w *Word) Variable() *Var { return w.Var }

func (s *String) Variable() *Var { return s.Length }

func IsAssert(item Item) bool {
	_, ok := item.(*Assert)
	return ok
}

// SharesBounds reports whether all of a column's values can be chosen before its lines are.
func (r *Repeat) SharesBounds(v *Var) bool {
	return v.Role != RoleLength && LastSlot(v.Min, v.Max) < r.Index.Slot
}
