package verify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// wordsByPlace returns the tokens in ASCII that have a few characters, with a list for each place.
// Numbers are among them, since they may be strings of digits.
func wordsByPlace(s sites) [][]tokenSite {
	words := lists.Filter(s.tokens, func(t tokenSite) bool {
		return len(t.text) >= minListLength && !strings.ContainsFunc(t.text, func(r rune) bool { return r > '~' })
	})
	return lists.GroupBy(words, func(t tokenSite) place { return t.place })
}

// relateWord relates a word to those of the input, and says how many of its characters count as evidence.
func relateWord(t tokenSite) (r rearrangement, characters int) {
	var originals [][]string
	for field := range strings.FieldsSeq(t.in.test.of.input) {
		if field == t.text {
			return sameOrder, len(t.text)
		}
		if len(field) == len(t.text) && byteSum(field) == byteSum(t.text) {
			originals = append(originals, strings.Split(field, ""))
		}
	}
	characters = len(t.text)
	if strings.Trim(t.text, "01") == "" {
		characters /= 4 // Two short strings of bits often have as many ones by chance.
	}
	return compareOrder(strings.Split(t.text, ""), originals), characters
}

// byteSum is the same for all rearrangements of a word, so it rules out most other words quickly.
func byteSum(word string) int {
	sum := 0
	for i := range len(word) {
		sum += int(word[i])
	}
	return sum
}

func areRearrangedWords(words []tokenSite) bool {
	const minCharacters = 6
	// A number among others often has the digits of some number in the input by chance.
	isAlone := func(t tokenSite) bool { return !t.isNumber() || t.span == t.in.span() && len(t.in.test.body) == 1 }
	return lists.All(words, isAlone) && alwaysRearranged(words, minCharacters, relateWord)
}

// changeRearrangedWords changes the characters of words at those places where every answer rearranges the input.
func changeRearrangedWords(s sites) []corruption {
	var corruptions []corruption
	for _, t := range slices.Concat(lists.Filter(wordsByPlace(s), areRearrangedWords)...) {
		word := t.text
		middle := len(word) / 2
		// Renaming a character everywhere keeps a palindrome a palindrome, and different neighbours different.
		for _, old := range []byte{word[middle], word[0]} {
			if unused, found := unusedCharacterLike(old, word); found {
				corruptions = append(corruptions, t.corrupt("renamed", strings.ReplaceAll(word, string(old), string(unused))))
			}
		}
		for _, i := range []int{middle, len(word) - 1, 0} {
			if other, found := otherCharacterAt(word, i); found {
				corruptions = append(corruptions, t.corrupt("recounted", word[:i]+string(other)+word[i+1:]))
			}
		}
		corruptions = append(corruptions, t.corrupt("shortened", word[1:len(word)-1]))
	}
	return corruptions
}

// unusedCharacterLike returns the first digit, small letter or capital, as the model is, that a word lacks.
func unusedCharacterLike(model byte, word string) (unused byte, found bool) {
	for _, alphabet := range []string{"1234567890", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"} {
		i := strings.IndexFunc(alphabet, func(r rune) bool { return !strings.ContainsRune(word, r) })
		if i >= 0 && strings.IndexByte(alphabet, model) >= 0 {
			return alphabet[i], true
		}
	}
	return 0, false
}

// otherCharacterAt returns a character of a word that differs from the one at an index, and if it can from those beside it.
func otherCharacterAt(word string, index int) (other byte, found bool) {
	for _, avoided := range []string{word[max(0, index-1):min(len(word), index+2)], word[index : index+1]} {
		i := strings.IndexFunc(word, func(r rune) bool { return !strings.ContainsRune(avoided, r) })
		if i >= 0 {
			return word[i], true
		}
	}
	return 0, false
}

// otherWordsByPlace returns the words that are not numbers, at the places where changeRearrangedWords does nothing.
func otherWordsByPlace(s sites) [][]tokenSite {
	return lists.Map(slices.DeleteFunc(wordsByPlace(s), areRearrangedWords), func(words []tokenSite) []tokenSite {
		return slices.DeleteFunc(words, tokenSite.isNumber)
	})
}

// insertForeignCharacters puts a sign in the middle of a word. A new letter would often be right.
func insertForeignCharacters(s sites) []corruption {
	const foreign = "~"
	var corruptions []corruption
	for _, t := range slices.Concat(otherWordsByPlace(s)...) {
		c := t.in.test.of
		if !strings.Contains(c.input, foreign) && !strings.Contains(c.answer, foreign) {
			middle := len(t.text) / 2
			corruptions = append(corruptions, t.corruptUnlessOptional("", t.text[:middle]+foreign+t.text[middle+1:]))
		}
	}
	return withFileEnds(corruptions)
}

// resizeWords lengthens and shortens words at those places where the input always gives their length.
// If that length is only a bound, a checker accepts one direction at most.
func resizeWords(s sites) []corruption {
	var corruptions []corruption
	for _, words := range otherWordsByPlace(s) {
		if !lists.All(words, hasLengthFromInput) {
			continue
		}
		for _, t := range words {
			last := len(t.text) - 1
			longer := t.text + t.text[last-1:last]
			corruptions = append(corruptions, t.corruptUnlessOptional("", longer), t.corruptUnlessOptional("", t.text[:last]))
		}
	}
	return corruptions
}

// hasLengthFromInput reports whether the length of a word is a number in the input, or the length of a word there.
func hasLengthFromInput(t tokenSite) bool {
	length := strconv.Itoa(len(t.text))
	for field := range strings.FieldsSeq(t.in.test.of.input) {
		if field == length || len(field) == len(t.text) && !newToken(0, field).isNumber() {
			return true
		}
	}
	return false
}
