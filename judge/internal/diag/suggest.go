package diag

import (
	"fmt"
	"strings"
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
	mostEdits := len(word)/3 + 1
	for _, candidate := range known {
		edits := editDistance(strings.ToLower(word), strings.ToLower(candidate))
		if edits <= mostEdits && edits < len(candidate) {
			hint = fmt.Sprintf("did you mean %q?", candidate)
			mostEdits = edits - 1
		}
	}
	return hint
}

// editDistance counts the insertions, deletions, changes and swaps of neighbours between a and b.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			d[i][j] = min(change, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
