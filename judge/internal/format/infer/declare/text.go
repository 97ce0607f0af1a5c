package declare

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// textKeys declares a line that has any number of tokens.
func (w *writer) textKeys(name string, text *observe.Text) []entry {
	w.hasList = true
	keys := []entry{{"name", plain("%s", name)}, w.lengthKey(name, text.Whole.Length)}
	if text.Tokens.IsNumber() {
		w.noteUnexplained("No number says how many values %s has, so it is declared as text.", name)
	}
	if pattern := w.patternOfTokens(text); pattern != "" {
		return append(keys, entry{"pattern", patternNode(pattern)})
	}
	return append(keys, w.charactersKey(name, text.Whole))
}

// patternOfTokens matches lines of tokens with one space between them. It is "" if the lines have other blanks, or
// if their ends are better described as those of a string.
func (w *writer) patternOfTokens(text *observe.Text) string {
	if text.Untidy > 0 || text.Tokens.Count == 0 || !w.allowsRelations() {
		return ""
	}
	var pattern string
	switch {
	case hasSpecialEnds(text):
		pattern = w.patternOfPlaces(text)
	case w.patternOfEnds(text.Whole) != "" && w.patternOfEnds(text.Tokens.Strings) == "":
		return ""
	default:
		token := w.patternOfToken(text.Tokens)
		pattern = fmt.Sprintf("%s( %s)*", token, token)
	}
	if text.Lengths.Min == 0 {
		return "(" + pattern + ")?"
	}
	return pattern
}

// hasSpecialEnds reports whether the first or the last token of each line is unlike the others. Examples are a number
// after a name of several words, and a zero that ends a list.
func hasSpecialEnds(text *observe.Text) bool {
	if text.Last.Count == 0 {
		return false
	}
	lastWords := text.Last.Strings.Words
	hasFixedEnd := len(lastWords) == 1 && lastWords[0].Count > 1
	return hasFixedEnd || !text.Tokens.IsNumber() && (text.First.IsNumber() || text.Last.IsNumber())
}

// patternOfPlaces matches lines whose first token, last token and other tokens each have a pattern of their own.
func (w *writer) patternOfPlaces(text *observe.Text) string {
	rest := " " + w.patternOfToken(text.Last)
	if text.Middle.Count > 0 {
		rest = fmt.Sprintf("( %s)*%s", w.patternOfToken(text.Middle), rest)
	}
	if text.Last.Count < text.First.Count {
		rest = "(" + rest + ")?"
	}
	return w.patternOfToken(text.First) + rest
}

// patternOfToken matches one token of a column.
func (w *writer) patternOfToken(c *observe.Column) string {
	if words := w.words(c, false); len(words) == 1 || len(words) > 0 && !c.IsInteger() {
		return "(" + strings.Join(lists.Map(words, regexp.QuoteMeta), "|") + ")"
	}
	if c.IsInteger() {
		return patternOfIntegers(c.Integers)
	}
	anyToken := widenedAlphabet(&c.Strings.Chars).class() + "+"
	return cmp.Or(patternOfDecimals(c), w.patternOfParts(c), w.patternOfEnds(c.Strings), anyToken)
}

// patternOfIntegers matches the integers that have no more digits than those that were seen, and their signs.
func patternOfIntegers(n *observe.Numbers) string {
	var choices []string
	if n.Max > 0 {
		choices = append(choices, patternOfPositive(n.Max))
	}
	if n.Zeros > 0 {
		choices = append(choices, "0")
	}
	if n.Min < 0 {
		choices = append(choices, "-"+patternOfPositive(-n.Min))
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return "(" + strings.Join(choices, "|") + ")"
}

// patternOfPositive matches the integers from 1 up to a bound, and perhaps more that have as many digits.
func patternOfPositive(most int64) string {
	written := fmt.Sprint(most)
	width := int64(len(written))
	if width == 1 {
		return alphabet(digits[1 : most+1]).class()
	}
	if isPowerOfTen(most) {
		return fmt.Sprintf("(%s|%s)", patternOfPositive(most-1), written)
	}
	return "[1-9][0-9]" + times(0, width-1)
}
