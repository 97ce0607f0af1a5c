package text

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words splits a name into its runs of letters and of digits, in lower case.
// A capital after a small letter starts a word too, so "myMaze_v2" is my, maze, v and 2.
func Words(name string) []string {
	isPartOfWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var words []string
	var previous rune
	// A Mac stores an accent apart from its letter, where it would end the word.
	for _, r := range norm.NFC.String(name) {
		if isPartOfWord(r) {
			changesKind := unicode.IsDigit(r) != unicode.IsDigit(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)
			if changesKind || !isPartOfWord(previous) {
				words = append(words, "")
			}
			words[len(words)-1] += string(unicode.ToLower(r))
		}
		previous = r
	}
	return words
}
