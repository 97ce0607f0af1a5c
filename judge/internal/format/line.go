package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Line is a row of fields with one space between them, unless the Layout of a field says otherwise.
type Line struct {
	Fields  []Field
	Located bool // a message about a later rule may point at one of its values
}

func (l *Line) mayBeBlank() bool {
	if len(l.Fields) != 1 {
		return len(l.Fields) == 0
	}
	switch field := l.Fields[0].(type) {
	case *Literal:
		return field.Text == ""
	case *String:
		shortest := field.Length.Min.Span()
		return shortest.Known && shortest.Hi.Sign() <= 0 && field.AllowsEmpty()
	}
	return false
}

// Literal is fixed text.
type Literal struct {
	Text    string
	Warning *diag.Finding // set if the text looks like the bounds of a value
}

// Number is an integer, or a decimal with MinPlaces to Var.Places digits after the point.
type Number struct {
	Var       *Var
	MinPlaces int
	Layout    *Layout // nil for a plain number that stands between spaces
}

// Variable returns the number's value.
func (n *Number) Variable() *Var { return n.Var }

// Word is one of Var.Options.
type Word struct {
	Var     *Var
	Layout  *Layout       // nil for a word that stands between spaces; with one, the longest option that fits is read
	Warning *diag.Finding // set if the words look like ranges or expressions
}

// Variable returns the word's place among its options.
func (w *Word) Variable() *Var { return w.Var }

// Layout says how a number or a word is written when it is padded or touches other text, as in 09:30 or (3,4).
type Layout struct {
	Attached      bool   // no space parts it from the field before
	Before, After string // fixed text
	Digits        int    // a number is padded with zeros to this many digits before the point
	FixedWidth    bool   // a number has exactly Digits digits, since the text after it may start with a digit
}

// RowLayout says how an array, or a row of a matrix, is written, as in [1,2,3].
type RowLayout struct {
	Before, Separator, After string
}

// EachBlock visits some items, and then every list of items within them.
func EachBlock(items []Item, visit func(block []Item)) {
	visit(items)
	for _, item := range items {
		switch item := item.(type) {
		case *Repeat:
			EachBlock(item.Body, visit)
		case *Choice:
			for _, kind := range item.Kinds {
				EachBlock(kind, visit)
			}
		}
	}
}

// FieldsOf returns the fields on the lines of a block itself.
func FieldsOf(block []Item) (fields []Field) {
	for _, item := range block {
		if line, ok := item.(*Line); ok {
			fields = append(fields, line.Fields...)
		}
	}
	return fields
}
