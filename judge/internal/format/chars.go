package format

import (
	"math"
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

// AllowsEmpty reports whether the pattern, if there is one, matches a string with no characters.
func (s *String) AllowsEmpty() bool { return s.Pattern == nil || s.Pattern.Accepts(0) }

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

// LengthStep returns the greatest number that divides the difference of any two lengths that HasLength allows.
func (s *String) LengthStep() int {
	switch {
	case s.Pattern != nil:
		return s.Pattern.LengthStep()
	case s.HasLength(1):
		return 1
	}
	return 2
}

// CountOfLength returns how many strings of a length keep to the rules, or limit if that is less.
// Where rules combine, and for sorted strings, it may return more than there are.
func (s *String) CountOfLength(length, limit int64) int64 {
	if !s.HasLength(int(min(length, math.MaxInt32))) {
		return 0
	}
	count := s.Alphabet.CountOfLength(length, limit)
	switch {
	case s.Required == StringPalindrome:
		return min(count, s.Alphabet.CountOfLength((length+1)/2, limit))
	case s.Required == StringOneLetter:
		return min(count, int64(len(s.Chars)))
	case s.Pattern != nil:
		return min(count, s.Pattern.CountOfLength(length))
	case s.Brackets != "":
		return min(count, s.countBalanced(length, limit))
	}
	return count
}

// countBalanced returns how many strings of a length that HasLength allows are balanced, or limit if that is less.
// Such a string starts either with a character that is no bracket, or with a pair around a shorter one.
func (s *String) countBalanced(length, limit int64) int64 {
	limit = min(limit, math.MaxInt32)
	pairs, others := int64(len(s.Brackets)/2), int64(len(s.Chars)-len(s.Brackets))
	counts := append(make([]int64, 0, 64), 1) // by length
	for n := 1; int64(n) <= length && counts[n-1] < limit; n++ {
		count := others * counts[n-1]
		for inner := range n - 1 {
			count += pairs * min(counts[inner]*counts[n-2-inner], limit)
		}
		counts = append(counts, min(count, limit))
	}
	return counts[len(counts)-1]
}

// LengthsWithin returns the least and the greatest length from lo to hi that HasLength allows. If there is none, ok is false.
func (s *String) LengthsWithin(lo, hi int) (least, most int, ok bool) {
	least, most = max(lo, 0), hi
	longest, bounded := s.Longest()
	if bounded {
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
