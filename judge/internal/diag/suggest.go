package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// Suggest returns a hint for a word that is not among known: the one that it was
// probably meant to be, or else the choices when they are few.
func Suggest(word string, known []string) string {
	const mostListed = 16
	if hint := DidYouMean(word, known); hint != "" {
		return hint
	}
	if len(known) == 0 || len(known) > mostListed {
		return ""
	}
	return "the choices are " + strings.Join(known, ", ")
}

// DidYouMean returns a hint that names the known word closest to word, or "" if none is close.
func DidYouMean(word string, known []string) string {
	const longestWord = 100 // The work grows with the length, and nothing longer is a typing mistake.
	if len(word) > longestWord {
		return ""
	}
	hint := ""
	mostEdits := utf8.RuneCountInString(word)/3 + 1
	for _, candidate := range known {
		// An edit inserts, deletes or changes a letter, or swaps two neighbours.
		edits := edlib.OSADamerauLevenshteinDistance(strings.ToLower(word), strings.ToLower(candidate))
		if edits <= mostEdits && edits < utf8.RuneCountInString(candidate) {
			hint = fmt.Sprintf("did you mean %q?", candidate)
			mostEdits = edits - 1
		}
	}
	return hint
}
