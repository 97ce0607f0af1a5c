package python

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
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
	if !s.Plain() {
		w.stringRules(s, text)
	}
}

// stringRules checks the pattern, the brackets and the shape of a string that has been read.
func (w *writer) stringRules(s *format.String, text string) {
	w.include("strings.py")
	name := quote(s.Name)
	if s.Pattern != nil {
		w.line("check_pattern(%s, %s, %s)", name, text, automatonTable(s.Pattern))
	}
	if s.Brackets != "" {
		w.line("check_balanced(%s, %s, %s)", name, text, quote(string(s.Brackets)))
	}
	if s.Required != "" {
		w.line("check_string_shape(%s, %s, %s)", name, text, quote(s.Required))
	}
}

// automatonTable returns a literal of an automaton, in the form that read_automaton in strings.py describes.
func automatonTable(a *pattern.Automaton) string {
	rows := make([]string, a.States())
	for i := range rows {
		state := pattern.State(i)
		cells := []string{"-"}
		if a.Accepts(state) {
			cells[0] = "+"
		}
		for _, edge := range a.Edges(state) {
			cells = append(cells, edge.Chars, fmt.Sprint(edge.To))
		}
		rows[i] = strings.Join(cells, "\t")
	}
	return quote(strings.Join(rows, "\n"))
}
