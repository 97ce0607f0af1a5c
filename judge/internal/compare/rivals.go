package compare

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// These bound the Rivals of a problem.
const (
	maxRivals      = 100
	maxEchoes      = 2 // This many lines of each input are enough to know a copy of it.
	maxRivalTerms  = 16
	maxRivalSize   = 100
	maxRivalSource = 4 << 10 // This is how much of each input and answer is read.
)

// Example is the input and the answer of a case.
type Example struct{ Input, Answer Source }

// FindRivals returns the Rivals for a problem with some cases: the short lines of their answers that have words,
// with 0 for every number. If a copy of an input would pass for its answer, the lines of that input count too.
func FindRivals(cases []Example, o Options) (Phrases, error) {
	var rivals, echoes []string
	for _, c := range cases {
		answer, err := readFirstLines(c.Answer)
		if err != nil {
			return "", err
		}
		input, err := readFirstLines(c.Input)
		if err != nil {
			return "", err
		}
		echo, err := judge(memory(answer), memory(input), o)
		if err != nil {
			return "", err
		}
		if echo.accepted != nil {
			echoes = append(echoes, rivalLines(newSplitText(nil, linesBesides(input, answer)), maxEchoes)...)
		}
		if o.IgnorePrompts {
			_, answer = rulesForAnswer(answer)
		}
		rivals = append(rivals, rivalLines(newSplitText(nil, answer), maxRivals)...)
	}
	rivals = lists.Unique(rivals)
	echoes = lists.Unique(echoes)
	return PhrasesOf(slices.Concat(rivals[:min(len(rivals), maxRivals)], echoes[:min(len(echoes), maxRivals)])), nil
}

// readFirstLines returns the whole lines at the start of a text.
func readFirstLines(src Source) ([]byte, error) {
	head, whole, err := readHead(src, maxRivalSource)
	if !whole {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}
	return head, err
}

// linesBesides returns the first few tokens of each line of an input that is no part of the answer.
func linesBesides(input, answer []byte) []byte {
	const maxTokens = 6
	var lines []byte
	for line := range bytes.Lines(input) {
		tokens := bytes.Fields(line)
		start := bytes.Join(tokens[:min(len(tokens), maxTokens)], []byte{' '})
		// A word such as "the" is in many an honest sentence.
		isDistinct := appendTerms(nil, start).has(func(t term) bool { return t.isWord() && !t.hasRole(anyRole) })
		if isDistinct && !bytes.Contains(answer, start) {
			lines = append(append(lines, start...), '\n')
		}
	}
	return lines
}

// rivalLines returns up to limit different lines of an answer that can be known again in another output.
func rivalLines(answer *splitText, limit int) []string {
	var lines []string
	seen := map[string]bool{}
	for _, line := range answer.lines {
		ts := answer.in(line)
		if len(ts) > maxRivalTerms || !ts.has(term.isWord) || len(answer.textOf(line)) > maxRivalSize || !utf8.Valid(answer.textOf(line)) {
			continue
		}
		words := make([]string, len(ts))
		for i, t := range ts {
			words[i] = string(answer.textAt(line.from + i))
			if t.isNumber() {
				words[i] = t.key
			}
		}
		rival := strings.Join(words, " ")
		if !seen[rival] && len(lines) < limit {
			seen[rival] = true
			lines = append(lines, rival)
		}
	}
	return lines
}
