package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
)

// stringReader reads a string that has a pattern, brackets or a required shape.
// It stops before the first character that breaks one of those rules.
type stringReader struct {
	*charReader
	text     *format.String
	length   int64 // so far
	state    pattern.State
	unclosed []bracket
	previous byte
	seen     [128]bool // for the shape "distinct"
}

// bracket is an opening bracket, with its place in the string, from 0.
type bracket struct {
	char byte
	at   int64
}

func (r *charReader) readRuledString(s *format.String) (length int64, err error) {
	r.keep = r.keep || s.Required == format.StringPalindrome
	reader := stringReader{charReader: r, text: s}
	for {
		w := r.chunk()
		n := 0
		for n < len(w) && reader.take(w[n]) {
			n++
		}
		r.advance(w[:n])
		if n < len(w) || n == 0 {
			return reader.length, reader.finish()
		}
	}
}

// take adds a character to the string, if the rules allow it.
func (r *stringReader) take(char byte) bool {
	s := r.text
	if !s.Allowed[char] || !r.keepsShape(char) {
		return false
	}
	switch {
	case s.Pattern != nil:
		next := s.Pattern.Next(r.state, char)
		if next == pattern.Dead {
			return false
		}
		r.state = next
	case s.Brackets.Opens(char):
		r.unclosed = append(r.unclosed, bracket{char: char, at: r.length})
	case s.Brackets.Closes(char):
		last := len(r.unclosed) - 1
		if last < 0 || r.unclosed[last].char != s.Brackets.Partner(char) {
			return false
		}
		r.unclosed = r.unclosed[:last]
	}
	r.previous = char
	r.seen[char] = true
	r.length++
	return true
}

// keepsShape reports whether the required shape lets a character of the alphabet come next.
func (r *stringReader) keepsShape(char byte) bool {
	if r.length == 0 {
		return true
	}
	switch r.text.Required {
	case format.StringOneLetter:
		return char == r.previous
	case format.StringAscending:
		return char >= r.previous
	case format.StringDescending:
		return char <= r.previous
	case format.StringDistinct:
		return !r.seen[char]
	}
	return true
}

// finish returns an error unless the string can end where the reader has stopped.
func (r *stringReader) finish() error {
	s := r.text
	next := r.peek()
	if r.offset() == r.end {
		next = '\n'
	}
	refused := next != endOfFile && s.Allowed[next]
	ended := !refused && r.endsValue(next)
	switch {
	case refused && !r.keepsShape(byte(next)):
		return r.shapeFault(byte(next))
	case s.Pattern != nil && (!ended || !s.Pattern.Accepts(r.state)):
		return r.patternFault()
	case refused:
		return r.closingFault(byte(next))
	case !ended:
		return r.unexpectedChar(r.name())
	case len(r.unclosed) > 0:
		last := r.unclosed[len(r.unclosed)-1]
		return diag.Errorf(r.posOf(last.at), "%s is not balanced: this %s is never closed", r.name(), quoteChar(last.char))
	case s.Required == format.StringPalindrome:
		return r.checkPalindrome()
	}
	return nil
}

func (r *stringReader) name() string { return r.subject(r.text.Length) }

// posOf returns the position of the character at a place of the string, from 0.
func (r *stringReader) posOf(place int64) diag.Pos { return r.posBefore(r.length - place) }

func quoteChar(char byte) string { return format.Quote(string(rune(char))) }

func (r *stringReader) patternFault() error {
	automaton := r.text.Pattern
	chars := automaton.Expected(r.state)
	var wanted string
	switch {
	case chars == "":
		wanted = "its end"
	case chars == " ":
		wanted = "a space"
	case len(chars) == 1:
		wanted = format.Quote(chars)
	default:
		wanted = "one of the characters " + format.Quote(chars)
	}
	if chars != "" && automaton.Accepts(r.state) {
		wanted += " or its end"
	}
	fault := diag.Errorf(r.pos(), "%s does not match its pattern: expected %s, but found %s", r.name(), wanted, r.foundChar())
	return fault.WithHint("the pattern is " + automaton.Source)
}

// closingFault explains why a closing bracket cannot come next.
func (r *stringReader) closingFault(char byte) error {
	cause := "closes nothing"
	if len(r.unclosed) > 0 {
		last := r.unclosed[len(r.unclosed)-1]
		cause = fmt.Sprintf("cannot close the %s in column %d", quoteChar(last.char), r.posOf(last.at).Column)
	}
	return diag.Errorf(r.pos(), "%s is not balanced: this %s %s", r.name(), quoteChar(char), cause)
}

// shapeFault explains why the required shape does not let a character come next.
func (r *stringReader) shapeFault(char byte) error {
	rule := "be in " + r.text.Required + " order"
	switch r.text.Required {
	case format.StringDistinct:
		return diag.Errorf(r.pos(), "the characters of %s must all differ, but %s is there twice", r.name(), quoteChar(char))
	case format.StringOneLetter:
		rule = "all be the same"
	}
	return diag.Errorf(r.pos(), "the characters of %s must %s, but %s follows %s", r.name(), rule, quoteChar(char), quoteChar(r.previous))
}

// checkPalindrome blames the first character of the second half that differs from its mirror image.
func (r *stringReader) checkPalindrome() error {
	text := r.kept
	for i := len(text) / 2; i < len(text); i++ {
		r.Poller.Step()
		mirror := len(text) - 1 - i
		if text[i] != text[mirror] {
			const message = "%s must be a palindrome, but this %s mirrors the %s in column %d"
			return diag.Errorf(r.posOf(int64(i)), message, r.name(), quoteChar(text[i]), quoteChar(text[mirror]), r.posOf(int64(mirror)).Column)
		}
	}
	return nil
}
