package format

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
)

// String is a run of characters. Its Alphabet holds all that it may have, also those of a pattern or of brackets.
type String struct {
	Name   string
	Length *Var
	Alphabet
	Pattern  *pattern.Automaton // may be nil
	Brackets Brackets           // those that must be balanced; never beside a Pattern
	Required string             // the shape that the string must have, or ""
	Shape    *Shape             // what a pin can choose
}

// These are the shapes of strings.
const (
	StringRandom      = "random"
	StringOneLetter   = "one-letter"
	StringLastDiffers = "last-differs" // one letter, but for the last
	StringPeriodic    = "periodic"
	StringPalindrome  = "palindrome"
	StringPalindromic = "palindromic" // another name for StringPalindrome
	StringFibonacci   = "fibonacci"
	StringThueMorse   = "thue-morse"
	StringAbacaba     = "abacaba"
	StringAscending   = "ascending"
	StringDescending  = "descending"
	StringDistinct    = "distinct" // no character occurs twice
	StringNested      = "nested"   // of brackets: ((()))
	StringFlat        = "flat"     // of brackets: ()()()
)

// Brackets lists pairs of characters, each with the opening one first, as in "()[]".
type Brackets string

// Opens reports whether a character is an opening bracket.
func (b Brackets) Opens(char byte) bool { return strings.IndexByte(string(b), char)%2 == 0 }

// Closes reports whether a character is a closing bracket.
func (b Brackets) Closes(char byte) bool { return strings.IndexByte(string(b), char)%2 == 1 }

// Partner returns the other character of a bracket's pair.
func (b Brackets) Partner(bracket byte) byte { return b[strings.IndexByte(string(b), bracket)^1] }

// Plain reports whether the string has no rule but its length and its alphabet.
func (s *String) Plain() bool { return s.Pattern == nil && s.Brackets == "" && s.Required == "" }

// HasLength reports whether the pattern, the brackets and the required shape allow a length.
func (s *String) HasLength(length int) bool {
	switch {
	case length < 0 || s.Required == StringDistinct && length > len(s.Chars):
		return false
	case s.Pattern != nil:
		return s.Pattern.HasLength(length)
	}
	return length%2 == 0 || len(s.Brackets) != len(s.Chars)
}

// Longest returns a length that the pattern and the required shape let no string exceed, if there is one.
func (s *String) Longest() (length int, bounded bool) {
	if s.Pattern != nil {
		length, bounded = s.Pattern.Longest()
	}
	if s.Required == StringDistinct && (!bounded || len(s.Chars) < length) {
		return len(s.Chars), true
	}
	return length, bounded
}

// LengthsWithin returns the least and the greatest length from lo to hi that HasLength allows. If there is none, ok is false.
func (s *String) LengthsWithin(lo, hi int) (least, most int, ok bool) {
	least, most = max(lo, 0), hi
	if longest, bounded := s.Longest(); bounded {
		most = min(most, longest)
	}
	for least <= most && !s.HasLength(most) {
		most--
	}
	for least <= most && !s.HasLength(least) {
		least++
	}
	return least, most, least <= most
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
