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
	if c.Parts == nil || c.Count == 0 || w.detail >= OnlyBounds || w.lengthVariable(c.Strings.Length) != nil {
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

// joined declares tokens that are integers with punctuation between them, as times and dates are. For others it
// returns nil.
func (w *writer) joined(c *observe.Column) *yaml.Node {
	if !w.hasParts(c) || !areIntegers(c.Parts.Runs) {
		return nil
	}
	var line []*yaml.Node
	addPunctuation := func(text string) {
		if text != "" {
			line = append(line, mapping(entry{"text", quoted(text)}))
		}
	}
	separator := commonSeparator(c.Parts)
	for i := range c.Parts.Runs {
		if separator == "" {
			addPunctuation(c.Parts.Punctuation[i])
		}
		line = append(line, w.joinedPart(c.Parts, i))
	}
	addPunctuation(c.Parts.Punctuation[len(c.Parts.Runs)])
	return mapping(entry{"join", quoted(separator)}, entry{"line", list(line...)})
}

// commonSeparator returns the text that stands between all the runs, if there is no other punctuation.
func commonSeparator(parts *observe.Parts) string {
	last := len(parts.Runs)
	between := lists.Unique(parts.Punctuation[1:last])
	if len(between) != 1 || parts.Punctuation[0] != "" || parts.Punctuation[last] != "" {
		return ""
	}
	return between[0]
}

// joinedPart declares one of some joined integers. Their bounds are those of a clock if they look like one, and
// otherwise those that were seen, since days and months have no round bounds.
func (w *writer) joinedPart(parts *observe.Parts, i int) *yaml.Node {
	run := parts.Runs[i]
	bounds := interval{run.Integers.Min, run.Integers.Max}
	names := columnNames
	if isClock(parts) {
		names = []string{"hour", "minute", "second"}[i]
		bounds = interval{0, 59}
	}
	if isClock(parts) && i == 0 {
		bounds = interval{0, 23}
	}
	name := w.newName(names)
	w.noteWidening(name, run.Integers, bounds)
	width := run.Strings.Length.Min
	if run.Padded == 0 && (!isClock(parts) || width == 1) {
		return plain("%s in %s", name, bounds)
	}
	return mapping(entry{"name", plain("%s", name)}, entry{"values", plain("%s", bounds)}, entry{"digits", plain("%d", width)})
}

func isClock(parts *observe.Parts) bool {
	isMinutes := func(run *observe.Column) bool {
		return run.Integers.Max < 60 && run.Strings.Length.Min == 2 && run.Strings.Length.Max == 2
	}
	hours := parts.Runs[0]
	return commonSeparator(parts) == ":" && len(parts.Runs) <= 3 && hours.Integers.Max < 24 && lists.All(parts.Runs[1:], isMinutes)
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
	case least == most:
		return fmt.Sprintf("{%d}", most)
	}
	return fmt.Sprintf("{%d,%d}", least, most)
}

// patternOfEnds matches strings whose first or last character is of a kind that they have nowhere else, such as a
// capital or a question mark. For other strings it is "".
func (w *writer) patternOfEnds(s *observe.Strings) string {
	if w.detail >= OnlyBounds || s.Length.Count < 2 || s.Length.Min == 0 || s.Length.Max == 1 {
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

// patternOfDecimals matches numbers with a point, some of which a format cannot declare as such. For other tokens it is "".
func patternOfDecimals(c *observe.Column) string {
	d := c.Decimals
	if d.MaxPlaces == 0 || c.Integers.Count+d.Count < c.Count {
		return ""
	}
	sign := ""
	if c.Strings.Firsts['-'] > 0 {
		sign = "-?"
	}
	width := max(d.MaxDigits, len(fmt.Sprint(max(c.Integers.Max, -c.Integers.Min))))
	fraction := `\.[0-9]` + times(int64(max(d.MinPlaces, 1)), int64(d.MaxPlaces))
	if c.Integers.Count > 0 || d.MinPlaces == 0 {
		fraction = "(" + fraction + ")?"
	}
	return sign + "[0-9]" + times(1, int64(width)) + fraction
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
