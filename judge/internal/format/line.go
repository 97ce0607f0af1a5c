package format

// Line is a row of fields with one space between them.
type Line struct {
	Fields  []Field
	Located bool // a message about a later rule may point at one of its values
}

// Literal is fixed text.
type Literal struct{ Text string }

// Number is an integer, or a decimal with MinPlaces to Var.Places digits after the point.
type Number struct {
	Var       *Var
	MinPlaces int
}

// Variable returns the number's value.
func (n *Number) Variable() *Var { return n.Var }

// Word is one of Var.Options.
type Word struct{ Var *Var }

// Variable returns the word's place among its options.
func (w *Word) Variable() *Var { return w.Var }
