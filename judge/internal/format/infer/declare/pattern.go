package declare

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// patternNode is in single quotes, within which a backslash is itself.
func patternNode(pattern string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: pattern, Style: yaml.SingleQuotedStyle}
}

// hasParts reports whether all the tokens of a column are believed to have the same punctuation.
func (w *writer) hasParts(c *observe.Column) bool {
	const longestRun = 40
	if c.Parts == nil || c.Count == 0 || !w.allowsRelations() || w.lengthVariable(c.Strings.Length) != nil {
		return false
	}
	areShort := lists.All(c.Parts.Runs, func(run *observe.Column) bool { return run.Strings.Length.Max <= longestRun })
	return areShort && (c.Count > 1 || areIntegers(c.Parts.Runs))
}

func areIntegers(runs []*observe.Column) bool {
	return lists.All(runs, func(run *observe.Column) bool { return run.Integers.Count == run.Count && hasOneWidth(run) })
}

// hasOneWidth reports whether padding to one width explains the leading zeros of some integers.
func hasOneWidth(c *observe.Column) bool {
	return c.Padded == 0 || c.Strings.Length.Min == c.Strings.Length.Max
}

// patternOfParts matches tokens that all have the same punctuation, or is "" for others.
func (w *writer) patternOfParts(c *observe.Column) string {
	if !w.hasParts(c) {
		return ""
	}
	var pattern strings.Builder
	for i, run := range c.Parts.Runs {
		pattern.WriteString(regexp.QuoteMeta(c.Parts.Punctuation[i]))
		pattern.WriteString(widenedAlphabet(&run.Strings.Chars).class())
		pattern.WriteString(times(run.Strings.Length.Min, run.Strings.Length.Max))
	}
	return pattern.String() + regexp.QuoteMeta(c.Parts.Punctuation[len(c.Parts.Runs)])
}

// times says how often a part of a pattern occurs.
func times(least, most int64) string {
	const mostCounted = 100
	switch {
	case most > mostCounted && least == 0:
		return "*"
	case most > mostCounted:
		return "+"
	case least == 1 && most == 1:
		return ""
	case least == 0 && most == 1:
		return "?"
	case least == most:
		return fmt.Sprintf("{%d}", most)
	}
	return fmt.Sprintf("{%d,%d}", least, most)
}

// patternOfEnds matches strings whose first or last character is of a kind that they have nowhere else, such as a
// capital or a question mark. For other strings it is "".
func (w *writer) patternOfEnds(s *observe.Strings) string {
	if !w.allowsRelations() || s.Length.Count < 2 || s.Length.Min == 0 || s.Length.Max == 1 {
		return ""
	}
	inner := s.Chars
	var first, last string
	if rest, ok := withoutEnd(&inner, &s.Firsts); ok {
		first = widenedAlphabet(&s.Firsts).class()
		inner = rest
	}
	if rest, ok := withoutEnd(&inner, &s.Lasts); ok && s.Length.Min > 1 {
		last = widenedAlphabet(&s.Lasts).class()
		inner = rest
	}
	if first == "" && last == "" {
		return ""
	}
	rest := widenedAlphabet(&inner)
	isName := alphabet(lowerCase).without(rest) == "" && seenAlphabet(&s.Firsts).without(upperCase) == ""
	if isName && first != "" {
		first = alphabet(upperCase).class()
	}
	return first + rest.class() + "*" + last
}

// withoutEnd takes the characters at one end of some strings away from all their characters. It reports whether what
// is left has none of their kinds.
func withoutEnd(all, ends *observe.CharCounts) (rest observe.CharCounts, areSpecial bool) {
	for char := range rest {
		rest[char] = all[char] - ends[char]
	}
	left := seenAlphabet(&rest)
	sharesKind := func(end byte) bool {
		return slices.ContainsFunc([]byte(left), func(char byte) bool { return kindOf(char) == kindOf(end) })
	}
	return rest, left != "" && !slices.ContainsFunc([]byte(seenAlphabet(ends)), sharesKind)
}

// kindOf returns the class of a letter or a digit, and any other character itself.
func kindOf(char byte) string {
	for _, class := range []alphabet{lowerCase, upperCase, digits} {
		if class.has(char) {
			return string(class)
		}
	}
	return string(char)
}

// patternOfDecimals matches numbers with a point, among which is a negative zero. For other tokens it is "".
func patternOfDecimals(c *observe.Column) string {
	d := withIntegers(c.Decimals, c.Integers)
	if d.MaxPlaces == 0 || c.Integers.Count+d.Count < c.Count || c.Padded+d.Padded > 0 {
		return ""
	}
	sign := ""
	if c.Strings.Firsts['-'] > 0 {
		sign = "-?"
	}
	fraction := `\.[0-9]` + times(int64(max(d.MinPlaces, 1)), int64(d.MaxPlaces))
	if d.MinPlaces == 0 {
		fraction = "(" + fraction + ")?"
	}
	return sign + "(0|[1-9][0-9]" + times(0, int64(d.MaxDigits-1)) + ")" + fraction
}

// patternOfLongIntegers matches strings of all the digits that never have a leading zero. For others it is "".
func patternOfLongIntegers(s *observe.Strings) string {
	if len(seenAlphabet(&s.Chars).without(digits)) > 0 || len(widenedAlphabet(&s.Chars)) < len(digits) {
		return ""
	}
	if s.Firsts['0'] > 0 || s.Length.Min == 0 {
		return ""
	}
	return "[1-9][0-9]*"
}
