package declare

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// alphabet is a set of characters, with the plainest first.
type alphabet string

// The classes of characters, within which an alphabet may be widened.
const (
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits    = "0123456789"
)

// seenAlphabet returns the characters that have occurred. The most frequent punctuation comes first if it is more
// frequent than any letter, as the free cell of a maze is. Letters and digits keep their order.
func seenAlphabet(counts *observe.CharCounts) alphabet {
	var alphanumeric, punctuation []byte
	for _, char := range []byte(lowerCase + upperCase + digits) {
		if counts[char] > 0 {
			alphanumeric = append(alphanumeric, char)
		}
	}
	for char := range byte(0x7f) {
		if counts[char] > 0 && !observe.IsAlphanumeric(char) {
			punctuation = append(punctuation, char)
		}
	}
	slices.SortStableFunc(punctuation, func(a, b byte) int { return cmp.Compare(counts[b], counts[a]) })
	// The point is the free cell of nearly every grid, even where walls are more frequent.
	if point := slices.Index(punctuation, '.'); point > 0 && len(alphanumeric) < len(digits) {
		punctuation = slices.Insert(slices.Delete(punctuation, point, point+1), 0, '.')
	}
	isPlainest := len(punctuation) > 0 && punctuation[0] != ' ' && len(alphanumeric) < len(digits)
	if isPlainest {
		return alphabet(string(punctuation) + string(alphanumeric))
	}
	return alphabet(string(alphanumeric) + string(punctuation))
}

// widenedAlphabet returns the characters that have occurred, and the rest of each class that they seem drawn from.
func widenedAlphabet(counts *observe.CharCounts) alphabet {
	widened := *counts
	for _, class := range []string{lowerCase, upperCase, digits} {
		if !isDrawnFromWhole(class, counts) {
			continue
		}
		for _, char := range []byte(class) {
			isUnseenZero := char == '0' && counts[char] == 0
			if !isUnseenZero {
				widened[char] = max(widened[char], 1)
			}
		}
	}
	return seenAlphabet(&widened)
}

// isDrawnFromWhole reports whether more of a class would be seen in more text. That is likely for as long as some
// characters have been seen only once. A small alphabet that is used again and again, such as "RGB", is all there is.
func isDrawnFromWhole(class string, counts *observe.CharCounts) bool {
	leastDistinct := 6
	if class == lowerCase && countOf("abcde", counts) < countOf(lowerCase, counts) {
		leastDistinct = 4 // Small alphabets of small letters are the first few.
	}
	distinct, singles := 0, 0
	for _, char := range []byte(class) {
		if counts[char] > 0 {
			distinct++
		}
		if counts[char] == 1 {
			singles++
		}
	}
	return distinct >= leastDistinct && singles > 0
}

// countOf returns how often some characters have occurred in all.
func countOf(chars alphabet, counts *observe.CharCounts) int {
	total := 0
	for _, char := range []byte(chars) {
		total += counts[char]
	}
	return total
}

func (a alphabet) has(char byte) bool { return strings.IndexByte(string(a), char) >= 0 }

// without returns the characters that another alphabet lacks.
func (a alphabet) without(other alphabet) alphabet {
	return alphabet(slices.DeleteFunc([]byte(a), other.has))
}

// punctuation returns the characters that are neither letters, digits nor the space.
func (a alphabet) punctuation() alphabet {
	return a.without(lowerCase + upperCase + digits + " ")
}

// chars writes the alphabet as the value of the key "chars". A hyphen goes where it cannot be taken for a range.
func (a alphabet) chars() string {
	written := a.without("-").withRanges(func(char string) string { return char })
	if a.has('-') && a[0] == '-' {
		return "-" + written
	}
	if a.has('-') {
		return written + "-"
	}
	return written
}

// class writes the alphabet as a part of a regular expression that matches one character.
func (a alphabet) class() string {
	if len(a) == 1 {
		return regexp.QuoteMeta(string(a))
	}
	escape := func(char string) string {
		if strings.ContainsAny(char, `\[]^-`) {
			return `\` + char
		}
		return char
	}
	return "[" + a.withRanges(escape) + "]"
}

// withRanges writes runs of letters or digits that follow one another as ranges, and other characters through escape.
func (a alphabet) withRanges(escape func(string) string) string {
	const shortestRange = 3
	var written strings.Builder
	for start := 0; start < len(a); {
		end := start + 1
		for end < len(a) && observe.IsAlphanumeric(a[start]) && observe.IsAlphanumeric(a[end]) && a[end] == a[end-1]+1 {
			end++
		}
		if end-start >= shortestRange {
			written.WriteString(string(a[start]) + "-" + string(a[end-1]))
			start = end
			continue
		}
		written.WriteString(escape(string(a[start])))
		start++
	}
	return written.String()
}
