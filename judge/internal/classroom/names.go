package classroom

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold reduces a name to its letters and digits, in lower case and without accents.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}

// spelling puts a name in lower case, with one space between its words.
// Unlike fold it keeps accents and word breaks, so "Zoé" and "Zoe" stay two people.
func spelling(name string) string {
	lower := strings.ToLower(norm.NFC.String(name))
	spaced := strings.NewReplacer("_", " ", "-", " ").Replace(lower)
	return strings.Join(strings.Fields(spaced), " ")
}

// numberKey is the same for two ids that differ only in leading zeros, which a spreadsheet drops.
func numberKey(id string) string { return strings.TrimLeft(fold(id), "0") }

// isOneOf reports whether word is in a list of words that spaces separate.
func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
