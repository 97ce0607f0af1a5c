package casename

import (
	"strings"
	"unicode"
)

// role is what a file is to its case.
type role int

const (
	noRole role = iota
	inputRole
	answerRole
)

// scope says where in a name a word counts. A word is more telling the later its scope is in this list.
type scope int

const (
	// numberedExtension is for a word with other meanings: it counts only as the extension of a name with a number.
	numberedExtension scope = iota + 1
	// wholeWord counts wherever it is not part of a longer word.
	wholeWord
	// anywhere counts within a longer word too, as in sampleinput1.
	anywhere
)

// vocabulary has the words that mark a file's role. Those of one row are usually found together,
// which tells in1 and out1 from input1 and output1 when a folder has both.
var vocabulary = []struct {
	scope           scope
	inputs, answers []string
}{
	{anywhere, []string{"inputs", "input"}, []string{"outputs", "output", "answers", "answer", "expected"}},
	{wholeWord, []string{"in", "inp"}, []string{"out", "ans"}},
	{wholeWord, []string{"stdin"}, []string{"stdout"}},
	{numberedExtension, []string{"i"}, []string{"a", "o", "ou", "ok", "sol", "res", "exp", "expect"}},
}

// qualifiers may stand before a word for an answer, and are then part of it, as in expected_output.
var qualifiers = []string{"expected", "correct", "exp"}

const separators = "._- "

// mark is a word of the vocabulary, where it was found in a name. The zero mark stands for none.
type mark struct {
	role  role
	scope scope
	// row is the word's place in the vocabulary.
	row        int
	start, end int
}

// cutFrom returns the name with a placeholder for the mark. No name of a file can hold that character.
func (m mark) cutFrom(name string) string { return name[:m.start] + "\x00" + name[m.end:] }

func (m mark) followsDot(name string) bool { return m.start > 0 && name[m.start-1] == '.' }

// marksIn finds all the marks in a name.
func marksIn(name string) []mark {
	lower := lowerASCII(name)
	var marks []mark
	find := func(word string, m mark) {
		for strings.Contains(lower[m.end:], word) {
			m.start = m.end + strings.Index(lower[m.end:], word)
			m.end = m.start + len(word)
			if m.scope == anywhere || isBoundary(name, m.start) && isBoundary(name, m.end) {
				marks = append(marks, m)
			}
		}
	}
	for row, words := range vocabulary {
		for _, word := range words.inputs {
			find(word, mark{role: inputRole, scope: words.scope, row: row})
		}
		for _, word := range words.answers {
			find(word, mark{role: answerRole, scope: words.scope, row: row})
		}
	}
	return marks
}

// withQualifier extends the mark of an answer over a qualifier before it.
func (m mark) withQualifier(name string) mark {
	before := lowerASCII(strings.TrimRight(name[:m.start], separators))
	for _, qualifier := range qualifiers {
		if m.role == answerRole && strings.HasSuffix(before, qualifier) && isBoundary(name, len(before)-len(qualifier)) {
			m.start = len(before) - len(qualifier)
			m.scope = anywhere
			break
		}
	}
	return m
}

// extensionMark finds the last mark that follows a dot and has no letter after it, as in 1.in, a.in.1 and a.in1.
// The mark of I.1 and O.1 leads the name instead.
func extensionMark(name string) mark {
	var last mark
	for _, m := range marksIn(name) {
		if longer := m.withQualifier(name); longer.followsDot(name) {
			m = longer
		}
		leadsNumber := m.start == 0 && m.end == 1 && strings.HasPrefix(name[1:], ".") && isNumber(name[2:]) && !strings.EqualFold(name[:1], "a")
		endsWord := m.end == len(name) || !isLetter(name[m.end])
		counts := m.scope != numberedExtension || hasDigit(name)
		if (m.followsDot(name) || leadsNumber) && endsWord && counts && (m.end > last.end || m.end == last.end && m.start < last.start) {
			last = m
		}
	}
	return last
}

// wordMark finds the most telling mark in a name that has no extension. Of equals it takes the one
// that starts the name, or else the last, so that input_out_of_range and log_in_out are read rightly.
func wordMark(name string) mark {
	var best mark
	for _, m := range marksIn(name) {
		m = m.withQualifier(name)
		switch {
		case m.scope == numberedExtension || m.scope < best.scope:
		case m.scope > best.scope:
			best = m
		case m.start == best.start:
			best.end = max(best.end, m.end)
		case m.start == 0 || best.start > 0 && m.start > best.start:
			best = m
		}
	}
	return best
}

// isBoundary reports whether a word may begin or end at an index: not between two letters, unless as in myInput.
func isBoundary(name string, i int) bool {
	if i == 0 || i == len(name) || !isLetter(name[i-1]) || !isLetter(name[i]) {
		return true
	}
	return unicode.IsLower(rune(name[i-1])) && 'A' <= name[i] && name[i] <= 'Z'
}

// isLetter takes every byte beyond ASCII for part of a letter.
func isLetter(c byte) bool { return c > unicode.MaxASCII || unicode.IsLetter(rune(c)) }

// lowerASCII is strings.ToLower that keeps every index as it is.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

const digits = "0123456789"

func hasDigit(s string) bool { return strings.ContainsAny(s, digits) }

func isNumber(s string) bool { return s != "" && strings.Trim(s, digits) == "" }
