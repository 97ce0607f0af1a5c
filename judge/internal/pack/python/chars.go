package python

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (w *writer) counts(counts []format.CharCount, text string) {
	for _, count := range counts {
		w.bounded(count.Var, fmt.Sprintf("%s.count(%s)", text, quote(string(rune(count.Char)))))
	}
}

// alphabetPattern returns a literal of the regular expression that matches any number of the characters.
func alphabetPattern(chars string) string {
	return quote("[" + strings.ReplaceAll(regexp.QuoteMeta(chars), "-", `\-`) + "]*")
}

func (w *writer) stringField(s *format.String) {
	text := comparisonKey(s.Length)
	w.line("%s = r.string(%s)", text, alphabetPattern(s.Chars))
	w.bounded(s.Length, "len("+text+")")
	w.counts(s.Counts, text)
}
