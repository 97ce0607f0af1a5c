package format

// String is a run of characters.
type String struct {
	Name   string
	Length *Var
	Alphabet
}

// Variable returns the string's length.
func (s *String) Variable() *Var { return s.Length }

// Alphabet says which characters a string or a grid holds.
type Alphabet struct {
	Source    string    // as written, such as "a-z"
	Chars     string    // each character once, with ranges spelt out
	Allowed   [256]bool // Chars as a table
	Counts    []CharCount
	Uncounted string // those of Chars that are not in Counts
}

// CharCount bounds how often a character occurs.
type CharCount struct {
	Char byte
	Var  *Var
}
