package observe

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// CharCounts says how often each byte has occurred.
type CharCounts [256]int

// Strings sums up some tokens or lines as text.
type Strings struct {
	Length *Numbers
	// Chars counts all characters, Firsts those that start a string and Lasts those that end one.
	Chars, Firsts, Lasts CharCounts
	// Words are the different strings in the order of their appearance. They are nil once there are too many.
	Words []Word
	// IsUnbalanced says that the Brackets of some string do not pair up.
	IsUnbalanced bool

	hasManyWords bool
}

// Word is a string, and how often it has occurred.
type Word struct {
	Text  string
	Count int
}

// Brackets are the pairs that Strings checks, each with the opening one first.
const Brackets = "()[]{}"

func newStrings(scope []layout.Slot) *Strings { return &Strings{Length: newNumbers(scope)} }

func (s *Strings) add(text []byte, values *layout.Values) {
	s.Length.add(int64(len(text)), values)
	if !s.hasManyWords {
		s.addWord(text)
	}
	if len(text) == 0 {
		return
	}
	for _, char := range text {
		s.Chars[char]++
	}
	s.Firsts[text[0]]++
	s.Lasts[text[len(text)-1]]++
	if !s.IsUnbalanced && s.hasBrackets() && !isBalanced(text) {
		s.IsUnbalanced = true
	}
}

func (s *Strings) addWord(text []byte) {
	const mostWords, longestWord = 64, 24
	found := slices.IndexFunc(s.Words, func(word Word) bool { return word.Text == string(text) })
	switch {
	case found >= 0:
		s.Words[found].Count++
	case len(s.Words) == mostWords || len(text) > longestWord:
		s.Words = nil
		s.hasManyWords = true
	default:
		s.Words = append(s.Words, Word{Text: string(text), Count: 1})
	}
}

func (s *Strings) hasBrackets() bool {
	return s.Chars['(']+s.Chars[')']+s.Chars['[']+s.Chars[']']+s.Chars['{']+s.Chars['}'] > 0
}

func isBalanced(text []byte) bool {
	var expected []byte
	for _, char := range text {
		place := bytes.IndexByte([]byte(Brackets), char)
		switch {
		case place < 0:
		case place%2 == 0:
			expected = append(expected, Brackets[place+1])
		case len(expected) == 0 || expected[len(expected)-1] != char:
			return false
		default:
			expected = expected[:len(expected)-1]
		}
	}
	return len(expected) == 0
}
