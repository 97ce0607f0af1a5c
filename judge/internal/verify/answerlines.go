package verify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// span is a range of bytes in an answer.
type span struct{ start, end int }

// through returns the span from the start of s to the end of a later one.
func (s span) through(last span) span { return span{s.start, last.end} }

// token is a run of characters in an answer that has no white space.
type token struct {
	span
	text string
	// numeric is false for digits that are more likely a string: very many of them, or a leading zero.
	numeric bool
}

func newToken(start int, content string) token {
	return token{span{start, start + len(content)}, content, numberPattern().MatchString(content)}
}

var (
	numberPattern = text.LazyRegexp(`^-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?$`)
	labelPattern  = text.LazyRegexp(`^(?i)\s*(case|test|scenario|data ?set) *#?[0-9]+:`)
)

func (t token) isNumber() bool { return t.numeric }

func (t token) integer() (value int64, ok bool) {
	value, err := strconv.ParseInt(t.text, 10, 64)
	return value, err == nil && t.isNumber()
}

// line is a line of an answer that has at least one token.
type line struct {
	tokens []token
	// labelled means that the line comes right after a label such as "Case #1:", which is not among the tokens.
	labelled bool
}

func (l line) span() span { return l.tokens[0].through(l.last().span) }

func (l line) last() token { return l.tokens[len(l.tokens)-1] }

func (l line) texts() []string { return lists.Map(l.tokens, func(t token) string { return t.text }) }

func (l line) text() string { return strings.Join(l.texts(), " ") }

func (l line) isNumbers() bool { return lists.All(l.tokens, token.isNumber) }

// integers returns the values of the tokens, or nil if one of them is not an integer.
func (l line) integers() []int64 {
	values := make([]int64, len(l.tokens))
	for i, t := range l.tokens {
		value, ok := t.integer()
		if !ok {
			return nil
		}
		values[i] = value
	}
	return values
}

// splitLines splits a text into lines of tokens, and leaves out blank lines and labels.
func splitLines(content string) []line {
	var lines []line
	var next line
	lineEnd := 0
	for raw := range strings.Lines(content) {
		label := labelPattern().FindString(raw)
		next.labelled = next.labelled || label != ""
		at := lineEnd + len(label)
		lineEnd += len(raw)
		for field := range strings.FieldsSeq(raw[len(label):]) {
			start := at + strings.Index(content[at:], field)
			at = start + len(field)
			next.tokens = append(next.tokens, newToken(start, field))
		}
		if len(next.tokens) > 0 {
			lines = append(lines, next)
			next = line{}
		}
	}
	return lines
}

// outcomes is a set of phrases, in lower case, that say what kind of answer a test has, such as "no solution".
type outcomes map[string]bool

// isRefusal reports whether a phrase is one of the usual ways to say that there is no solution.
func isRefusal(phrase string) bool {
	return slices.Contains([]string{"no", "impossible", "none", "no solution", "-1"}, strings.ToLower(phrase))
}

func isConsent(phrase string) bool {
	return slices.Contains([]string{"yes", "possible"}, strings.ToLower(phrase))
}

// findOutcomes finds the short phrases without digits that are the first line of a good share of the answers.
func findOutcomes(firstLines []line) outcomes {
	const maxLength = 30
	found := outcomes{}
	phrases := lists.Map(firstLines, func(l line) string { return strings.ToLower(l.text()) })
	for _, same := range lists.GroupBy(phrases, func(phrase string) string { return phrase }) {
		phrase := same[0]
		isCommon := len(same) >= max(2, len(phrases)/10)
		if isCommon && len(phrase) <= maxLength && !strings.ContainsAny(phrase, "0123456789") {
			found[phrase] = true
		}
	}
	return found
}

// of returns the outcome with which a line starts, as it is written there, or "".
func (o outcomes) of(l line) string {
	const maxWords = 6
	if len(l.tokens) <= maxWords {
		phrase := l.text()
		if o[strings.ToLower(phrase)] || isRefusal(phrase) {
			return phrase
		}
	}
	first := l.tokens[0]
	if isConsent(first.text) || isRefusal(first.text) && !first.isNumber() {
		return first.text
	}
	return ""
}
