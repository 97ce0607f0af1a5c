package traits

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Vocabulary is the numbers and the words that the source of a solution spells out. They are the values that the
// statement singles out, and the fixed words of its answers.
type Vocabulary struct {
	// Hints holds the numbers, and the words that are in quotes. No word is empty.
	generate.Hints
	spelled map[string]bool
}

var (
	wordPattern = text.LazyRegexp(`[\pL_]+`)
	// A number in square brackets is the size of an array, so the pattern takes the bracket and it is not read as one.
	numberPattern = text.LazyRegexp(`\[?\b\d+\b`)
	quotedPattern = text.LazyRegexp(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`)
)

// VocabularyOf reads a source in any language. It looks for no more than digits, letters and quotes.
func VocabularyOf(source string) Vocabulary {
	const maxHints = 40
	v := Vocabulary{spelled: map[string]bool{}}
	for _, word := range wordPattern().FindAllString(source, -1) {
		// A lone small letter is the name of a variable.
		v.spelled[word] = len(word) > 1 || strings.ToUpper(word) == word
	}
	for _, digits := range numberPattern().FindAllString(source, -1) {
		number, err := strconv.ParseInt(digits, 10, 64)
		if err == nil && number > 1 {
			v.Numbers = append(v.Numbers, number)
		}
	}
	for _, quoted := range quotedPattern().FindAllString(source, -1) {
		word := strings.TrimSuffix(quoted[1:len(quoted)-1], `\n`)
		isLayout := strings.Contains(word, `\`) || (len(word) > 1 && strings.Contains(word, "%"))
		if word != "" && !isLayout {
			v.Words = append(v.Words, word)
			v.spelled[word] = v.spelled[word] || len(word) > 1
		}
	}
	v.Numbers = lists.Unique(v.Numbers)
	v.Words = lists.Unique(v.Words)
	v.Numbers = slices.Clip(v.Numbers[:min(len(v.Numbers), maxHints)])
	v.Words = slices.Clip(v.Words[:min(len(v.Words), maxHints)])
	return v
}

// Spells reports whether the source holds a word, apart from any punctuation at its end.
func (v Vocabulary) Spells(word string) bool {
	return v.spelled[word] || v.spelled[strings.TrimRight(word, ".,:!")]
}
