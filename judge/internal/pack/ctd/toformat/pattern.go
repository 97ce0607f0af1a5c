package toformat

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

const (
	digitChars     = "0123456789"
	printableCount = 95 // the printable ASCII characters run from the space to the tilde
	maxWords       = printableCount
)

func isPrintable(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c < ' ' || c > '~' })
}

func sequence(parts ...*syntax.Pattern) *syntax.Pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	return &syntax.Pattern{Kind: syntax.Sequence, Parts: parts}
}

func repeated(p *syntax.Pattern, fewest, most int) *syntax.Pattern {
	return &syntax.Pattern{Kind: syntax.Repetition, Parts: []*syntax.Pattern{p}, Fewest: fewest, Most: most}
}

// oneOf returns the pattern that matches one of some characters.
func oneOf(chars string) *syntax.Pattern {
	var class syntax.ByteClass
	for _, c := range []byte(chars) {
		class[c] = true
	}
	return &syntax.Pattern{Kind: syntax.OneByte, Class: &class}
}

func textPattern(s string) *syntax.Pattern {
	return sequence(lists.Map(strings.Split(s, ""), oneOf)...)
}

// partsOf returns the patterns that a pattern matches one after another.
func partsOf(p *syntax.Pattern) []*syntax.Pattern {
	if p.Kind != syntax.Sequence {
		return []*syntax.Pattern{p}
	}
	return slices.Concat(lists.Map(p.Parts, partsOf)...)
}

func isOnly(p *syntax.Pattern, char byte) bool {
	return p.Kind == syntax.OneByte && charsOf(p) == string(char)
}

func anyPattern(p *syntax.Pattern, test func(*syntax.Pattern) bool) bool {
	return test(p) || slices.ContainsFunc(p.Parts, func(inner *syntax.Pattern) bool { return anyPattern(inner, test) })
}

// charsOf lists, in order, the bytes that can occur in a match.
func charsOf(p *syntax.Pattern) string {
	var chars []byte
	for c := range len(syntax.ByteClass{}) {
		if anyPattern(p, func(inner *syntax.Pattern) bool { return inner.Class != nil && inner.Class[c] }) {
			chars = append(chars, byte(c))
		}
	}
	return string(chars)
}

func printableCharsOf(p *syntax.Pattern) string {
	return string(lists.Filter([]byte(charsOf(p)), func(c byte) bool { return ' ' <= c && c <= '~' }))
}

// isSayable reports whether a format can have a pattern: it has no anchor, and needs no character that is not printable.
func isSayable(p *syntax.Pattern) bool {
	return !anyPattern(p, func(inner *syntax.Pattern) bool {
		isAnchor := inner.Kind == syntax.StartAnchor || inner.Kind == syntax.EndAnchor
		return isAnchor || inner.Kind == syntax.OneByte && printableCharsOf(inner) == ""
	})
}

// lengthsOf returns the least and the greatest length of a match. Neither is above syntax.Unbounded.
func lengthsOf(p *syntax.Pattern) (least, most int64) {
	switch p.Kind {
	case syntax.OneByte:
		return 1, 1
	case syntax.Repetition:
		least, most = lengthsOf(p.Parts[0])
		least, most = least*int64(p.Fewest), most*int64(p.Most)
	case syntax.Alternatives:
		least = syntax.Unbounded
		for _, inner := range p.Parts {
			a, b := lengthsOf(inner)
			least, most = min(least, a), max(most, b)
		}
	default:
		for _, inner := range p.Parts {
			a, b := lengthsOf(inner)
			least, most = least+a, most+b
		}
	}
	return min(least, syntax.Unbounded), min(most, syntax.Unbounded)
}

// wordsOf lists all matches of a pattern. It returns nil if they are many, or long.
func wordsOf(p *syntax.Pattern) []string {
	const maxLength = 200
	if _, most := lengthsOf(p); most > maxLength || p.Most > maxLength {
		return nil
	}
	inner := lists.Map(p.Parts, wordsOf)
	if slices.ContainsFunc(inner, func(words []string) bool { return words == nil }) {
		return nil
	}
	var words []string
	switch p.Kind {
	case syntax.OneByte:
		words = lists.Map([]byte(charsOf(p)), func(c byte) string { return string([]byte{c}) })
	case syntax.Alternatives:
		words = slices.Concat(inner...)
	case syntax.Sequence:
		words = concatenations(inner)
	case syntax.Repetition:
		for n := p.Fewest; n <= p.Most; n++ {
			more := concatenations(slices.Repeat(inner, n))
			if more == nil {
				return nil
			}
			words = append(words, more...)
		}
	}
	if len(words) == 0 || len(words) > maxWords {
		return nil
	}
	return lists.Unique(words)
}

// concatenations returns each way to take a word from each list in turn, or nil if there are too many.
func concatenations(choices [][]string) []string {
	words := []string{""}
	for _, endings := range choices {
		if len(words)*len(endings) > maxWords {
			return nil
		}
		var longer []string
		for _, word := range words {
			for _, ending := range endings {
				longer = append(longer, word+ending)
			}
		}
		words = longer
	}
	return words
}

// alphabetOf returns the characters of a pattern that lets them stand in any order, or "".
func alphabetOf(p *syntax.Pattern) string {
	if p.Kind == syntax.Repetition {
		p = p.Parts[0]
	}
	if p.Kind != syntax.OneByte {
		return ""
	}
	return printableCharsOf(p)
}

// patternText writes a pattern in Go's syntax.
func patternText(p *syntax.Pattern) string {
	switch p.Kind {
	case syntax.OneByte:
		return classText(printableCharsOf(p))
	case syntax.Alternatives:
		return strings.Join(lists.Map(p.Parts, patternText), "|")
	case syntax.Repetition:
		if p.Parts[0].Kind == syntax.OneByte {
			return patternText(p.Parts[0]) + countText(p.Fewest, p.Most)
		}
		return "(" + patternText(p.Parts[0]) + ")" + countText(p.Fewest, p.Most)
	}
	return strings.Join(lists.Map(p.Parts, func(inner *syntax.Pattern) string {
		if inner.Kind == syntax.Alternatives {
			return "(" + patternText(inner) + ")"
		}
		return patternText(inner)
	}), "")
}

func countText(fewest, most int) string {
	switch [2]int{fewest, most} {
	case [2]int{1, 1}:
		return ""
	case [2]int{0, 1}:
		return "?"
	case [2]int{0, syntax.Unbounded}:
		return "*"
	case [2]int{1, syntax.Unbounded}:
		return "+"
	case [2]int{fewest, fewest}:
		return "{" + strconv.Itoa(fewest) + "}"
	case [2]int{fewest, syntax.Unbounded}:
		return "{" + strconv.Itoa(fewest) + ",}"
	}
	return "{" + strconv.Itoa(fewest) + "," + strconv.Itoa(most) + "}"
}

func classText(chars string) string {
	if len(chars) == 1 {
		return regexp.QuoteMeta(chars)
	}
	escape := strings.NewReplacer(`\`, `\\`, `]`, `\]`, `[`, `\[`, `^`, `\^`, `-`, `\-`).Replace
	return "[" + withRanges(chars, escape) + "]"
}

// withRanges shortens each run of four or more consecutive characters to a range such as a-z.
func withRanges(chars string, escape func(string) string) (written string) {
	for chars != "" {
		n := 1
		for n < len(chars) && chars[n] == chars[n-1]+1 {
			n++
		}
		if n >= 4 {
			written += escape(chars[:1]) + "-" + escape(chars[n-1:n])
		} else {
			written += escape(chars[:n])
		}
		chars = chars[n:]
	}
	return written
}

// charsText writes some printable characters, which are in order, as the value of "chars". The plainest ones come first,
// and a hyphen comes last, where it makes no range.
func charsText(chars string) (written string) {
	hasAllVisible := len(strings.TrimPrefix(chars, " ")) == printableCount-1
	if hasAllVisible {
		return chars[:1] + "-~"
	}
	for _, class := range []struct{ first, last byte }{{'.', '.'}, {'a', 'z'}, {'A', 'Z'}, {'0', '9'}} {
		isInClass := func(c byte) bool { return class.first <= c && c <= class.last }
		written += withRanges(string(lists.Filter([]byte(chars), isInClass)), strings.Clone)
		chars = string(slices.DeleteFunc([]byte(chars), isInClass))
	}
	before, after, hasHyphen := strings.Cut(chars, "-")
	if hasHyphen {
		return written + before + after + "-"
	}
	return written + chars
}
