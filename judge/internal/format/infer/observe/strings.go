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
	// Unbalanced counts the strings in which the Brackets do not pair up.
	Unbalanced int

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
	if s.Unbalanced == 0 && s.hasBrackets() && !isBalanced(text) {
		s.Unbalanced++
	}
}

func (s *Strings) addWord(text []byte) {
	const mostWords, longestWord = 16, 24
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

// Parts holds the runs of letters and digits of tokens that all have the same punctuation, as "12:30" and "9:05" do.
type Parts struct {
	Runs []*Column
	// Punctuation has the text before each run, and then that after the last.
	Punctuation []string
}

// add records a token, and reports whether it has the punctuation of those before it.
func (p *Parts) add(token []byte, values *layout.Values) bool {
	const mostRuns = 6
	isFirst := p.Punctuation == nil
	for i := 0; i <= mostRuns; i++ {
		punctuation := leading(token, false)
		run := leading(token[len(punctuation):], true)
		token = token[len(punctuation)+len(run):]
		if isFirst {
			p.Punctuation = append(p.Punctuation, string(punctuation))
		}
		if i >= len(p.Punctuation) || p.Punctuation[i] != string(punctuation) {
			return false
		}
		if len(run) == 0 {
			return i == len(p.Runs) && i > 0 && p.hasPunctuation()
		}
		if isFirst {
			p.Runs = append(p.Runs, &Column{Integers: newNumbers(nil), Strings: newStrings(nil)})
		}
		if i >= len(p.Runs) {
			return false
		}
		p.Runs[i].add(run, values)
	}
	return false
}

func (p *Parts) hasPunctuation() bool {
	return slices.ContainsFunc(p.Punctuation, func(text string) bool { return text != "" })
}

// leading returns the letters and digits at the start of a text, or else the other characters there.
func leading(text []byte, alphanumeric bool) []byte {
	end := 0
	for end < len(text) && IsAlphanumeric(text[end]) == alphanumeric {
		end++
	}
	return text[:end]
}

// IsAlphanumeric reports whether a character is an ASCII letter or digit.
func IsAlphanumeric(char byte) bool {
	return 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || '0' <= char && char <= '9'
}

// Text sums up lines that have any number of tokens.
type Text struct {
	// Whole has the lines themselves. Their blanks are kept only under strict spacing.
	Whole *Strings
	// Tokens has all their tokens, and LastTokens the last of each line.
	Tokens, LastTokens *Column
	// Lengths sums up the numbers of tokens.
	Lengths *Numbers
	// Untidy counts the lines with other blanks than one space between tokens.
	Untidy int
}

func newText(scope []layout.Slot) *Text {
	return &Text{Whole: newStrings(scope), Tokens: newColumn(nil), LastTokens: newColumn(nil), Lengths: newNumbers(nil)}
}

func (t *Text) add(row layout.Row, values *layout.Values) {
	t.Whole.add(row.Text, values)
	t.Lengths.add(int64(row.Tokens), values)
	if !row.IsTidy {
		t.Untidy++
	}
	rest := row.Text
	for i := range row.Tokens {
		var token []byte
		token, rest = layout.NextToken(rest)
		t.Tokens.add(token, values)
		if i == row.Tokens-1 {
			t.LastTokens.add(token, values)
		}
	}
}
