package compare

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// minusSign is the typographic one, which counts as "-" before a number.
const minusSign = "−"

// termKind tells words, numbers and marks apart.
type termKind uint8

const (
	wordTerm termKind = iota
	numberTerm
	markTerm // A mark is any other character, or a run of the same one.
)

// term is a word, a number or a mark in a text that is written for people. Unlike a token, it needs no white space around it.
type term struct {
	kind       termKind
	start, end int
	// key is a word in lower case, "0" for every number, and one character for a mark.
	key string
}

func (t term) isWord() bool   { return t.kind == wordTerm }
func (t term) isNumber() bool { return t.kind == numberTerm }
func (t term) isMark() bool   { return t.kind == markTerm }

// is reports whether the term is one of some marks.
func (t term) is(marks string) bool { return t.kind == markTerm && strings.Contains(marks, t.key) }

// terms is a run of terms from one line.
type terms []term

// at returns the term at an index. Outside the run it returns a mark that stands for the line break.
func (ts terms) at(i int) term {
	if i < 0 || i >= len(ts) {
		return term{kind: markTerm, key: "\n"}
	}
	return ts[i]
}

func (ts terms) has(test func(term) bool) bool { return slices.ContainsFunc(ts, test) }

func (ts terms) count(test func(term) bool) int {
	n := 0
	for _, t := range ts {
		if test(t) {
			n++
		}
	}
	return n
}

// key is the same for runs that differ only in letter case, spacing and the values of numbers.
func (ts terms) key() string {
	var key strings.Builder
	for _, t := range ts {
		key.WriteString(t.key)
		key.WriteByte(' ')
	}
	return key.String()
}

// appendTerms adds the terms of a line to ts.
func appendTerms(ts terms, line []byte) terms { return scanTerms(ts, line, false) }

// appendPromptTerms is appendTerms for a line in which prompts may have run together, as in "numberEnter".
func appendPromptTerms(ts terms, line []byte) terms { return scanTerms(ts, line, true) }

func scanTerms(ts terms, line []byte, splitAtCapitals bool) terms {
	for i := span(line, 0, spaces); i < len(line); i = span(line, i, spaces) {
		t := term{kind: numberTerm, start: i, end: numberEnd(line, i), key: "0"}
		if t.end == i {
			t = wordOrMarkAt(line, i, splitAtCapitals)
		}
		ts = append(ts, t)
		i = t.end
	}
	return ts
}

func wordOrMarkAt(line []byte, start int, splitAtCapitals bool) term {
	r, size := utf8.DecodeRune(line[start:])
	end := start + size
	if isIdeograph(r) {
		return term{kind: wordTerm, start: start, end: end, key: string(line[start:end])}
	}
	if isLetter(r) {
		end = nameEnd(line, start, lettersEnd(line, start, splitAtCapitals))
		return term{kind: wordTerm, start: start, end: end, key: strings.ToLower(string(line[start:end]))}
	}
	mark := line[start:end]
	for bytes.HasPrefix(line[end:], mark) && numberEnd(line, end) == end {
		end += size
	}
	return term{kind: markTerm, start: start, end: end, key: string(mark)}
}

// isIdeograph reports whether a character is Chinese or Japanese. Those are written without spaces, so each counts as a word.
func isIdeograph(r rune) bool { return 0x3040 <= r && r <= 0x30ff || 0x3400 <= r && r <= 0x9fff }

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(byte(r))
	}
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !isIdeograph(r)
}

func isASCIILetter(c byte) bool { return lower(c)-'a' < 26 }

// byteAt returns 0 outside the line.
func byteAt(line []byte, i int) byte {
	if i < 0 || i >= len(line) {
		return 0
	}
	return line[i]
}

func isDigitAt(line []byte, i int) bool { return byteAt(line, i)-'0' <= 9 }

func digitsEnd(line []byte, i int) int {
	for isDigitAt(line, i) {
		i++
	}
	return i
}

// lettersEnd returns where a word ends. An apostrophe between letters is a part of it.
func lettersEnd(line []byte, i int, splitAtCapitals bool) int {
	var previous rune
	for i < len(line) {
		r, size := utf8.DecodeRune(line[i:])
		joins := r == '\'' && isASCIILetter(byteAt(line, i+1))
		if !isLetter(r) && !joins || splitAtCapitals && unicode.IsLower(previous) && unicode.IsUpper(r) {
			break
		}
		previous = r
		i += size
	}
	return i
}

// nameEnd extends a word over the digits of a name, as in "x1" and "root2 = 5". In "is5" and "3x4" they are a number.
func nameEnd(line []byte, start, end int) int {
	withDigits := digitsEnd(line, end)
	after := span(line, withDigits, 1<<' ')
	next := byteAt(line, after)
	isOneLetter := end == start+1 && !isDigitAt(line, start-1)
	if isOneLetter || next == '=' || next == ':' && !isDigitAt(line, after+1) {
		return withDigits
	}
	return end
}

// numberEnd returns where the number at an index ends, or that index if none starts there.
// A sign right after a digit is none, as in "1-5". A point needs a digit after it, as it may end a sentence.
func numberEnd(line []byte, start int) int {
	i := start
	before := byteAt(line, start-1)
	if !isDigitAt(line, start-1) {
		if line[i] == '-' || line[i] == '+' {
			i++
		} else if line[i] == minusSign[0] && bytes.HasPrefix(line[i:], []byte(minusSign)) {
			i += len(minusSign)
		}
		if i > start {
			i += currencyLength(line[i:])
		}
	}
	whole := digitsEnd(line, i)
	end := whole
	followsText := isDigitAt(line, start-1) || isASCIILetter(before) || before == '.' || before >= utf8.RuneSelf
	if byteAt(line, whole) == '.' && isDigitAt(line, whole+1) && (whole > start || !followsText) {
		end = digitsEnd(line, whole+1)
	}
	if end == i {
		return start
	}
	if lower(byteAt(line, end)) != 'e' {
		return end
	}
	exponent := end + 1
	if c := byteAt(line, exponent); c == '-' || c == '+' {
		exponent++
	}
	if isDigitAt(line, exponent) {
		return digitsEnd(line, exponent)
	}
	return end
}

// currencyLength returns the size of a symbol that may stand between a sign and its digits, as in "-$5", or 0.
func currencyLength(text []byte) int {
	r, size := utf8.DecodeRune(text)
	if r == '$' || r == '€' || r == '£' {
		return size
	}
	return 0
}

// sameNumber compares two numbers that were found in texts for people.
func (o *Options) sameNumber(want, got []byte) bool {
	want, got = withPlainSign(want), withPlainSign(got)
	return bytes.Equal(want, got) || o.comparesByValue() && max(len(want), len(got)) < maxNumber && o.closeEnough(want, got)
}

// withPlainSign writes "−5" and "-$5" as "-5".
func withPlainSign(number []byte) []byte {
	digits := bytes.TrimLeft(number, "+-$€£"+minusSign)
	switch {
	case len(number)-len(digits) <= 1:
		return number
	case number[0] == '+':
		return append([]byte{'+'}, digits...)
	}
	return append([]byte{'-'}, digits...)
}
