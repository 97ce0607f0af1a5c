package layout

import (
	"bytes"
	"unicode"
)

// Row is the text of one line of an input. Its tokens are the runs of characters between blanks.
type Row struct {
	Text []byte
	// Tokens counts the tokens, and Numbers those of them that look like numbers.
	Tokens, Numbers int
	// numberPlaces has a bit for each of the first tokens, which is set if it looks like a number.
	numberPlaces uint
	// IsTidy says that one space stands between two tokens, and that there are no other blanks.
	IsTidy bool
}

func newRow(text []byte) Row {
	var row Row
	row.read(text)
	return row
}

// read makes this the row of a text. Large inputs have so many rows that it is slow to return each as a copy.
func (r *Row) read(text []byte) {
	r.Text = text
	r.Tokens, r.Numbers, r.numberPlaces = 0, 0, 0
	tokenBytes := 0
	for end := 0; end < len(text); end++ {
		start := end
		// Most tokens are digits alone, which this loop finds out on the way.
		onlyDigits := true
		for ; end < len(text) && !isBlank(text[end]); end++ {
			onlyDigits = onlyDigits && isDigit(text[end])
		}
		if end == start {
			continue
		}
		if onlyDigits || looksLikeNumber(text[start:end]) {
			r.Numbers++
			r.numberPlaces |= 1 << min(r.Tokens, MaxFields)
		}
		r.Tokens++
		tokenBytes += end - start
	}
	blanks := len(text) - tokenBytes
	r.IsTidy = blanks == max(r.Tokens-1, 0) && (blanks == 0 || !hasOddBlanks(text))
}

// endsWithStraySpace reports whether the row has spaces after a last letter or digit. Those of a map follow punctuation.
func (r *Row) endsWithStraySpace() bool {
	trimmed := bytes.TrimRight(r.Text, " ")
	if len(trimmed) == 0 || len(trimmed) == len(r.Text) {
		return false
	}
	last := rune(trimmed[len(trimmed)-1])
	return unicode.IsLetter(last) || unicode.IsDigit(last)
}

// NextToken returns the first token of a text, and what follows it. The token is empty if the text has none.
func NextToken(text []byte) (token, rest []byte) {
	start := 0
	for start < len(text) && isBlank(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

// Blanks are the characters that part tokens.
const Blanks = " \t\r"

func isBlank(char byte) bool { return char == ' ' || char == '\t' || char == '\r' }

// hasOddBlanks reports whether a text has other blanks than spaces, which only loose spacing allows.
func hasOddBlanks(text []byte) bool {
	return bytes.IndexByte(text, '\t') >= 0 || bytes.IndexByte(text, '\r') >= 0
}

func isDigit(char byte) bool { return '0' <= char && char <= '9' }

// looksLikeNumber reports whether a token is digits and points, after a sign perhaps, and starts with a digit.
func looksLikeNumber(token []byte) bool {
	if token[0] == '-' {
		token = token[1:]
	}
	for _, char := range token {
		if !isDigit(char) && char != '.' {
			return false
		}
	}
	return len(token) > 0 && isDigit(token[0])
}

// MaxInteger is the largest magnitude of an integer that ParseInteger reads. The difference of two such fits an int64.
const MaxInteger = 4e18

// ParseInteger reads a token of digits, with a minus sign perhaps. For any other it returns NoValue.
func ParseInteger(token []byte) int64 {
	const mostDigits = 19
	sign := int64(1)
	if len(token) > 0 && token[0] == '-' {
		sign = -1
		token = token[1:]
	}
	if len(token) == 0 || len(token) > mostDigits {
		return NoValue
	}
	var value uint64
	for _, char := range token {
		if !isDigit(char) {
			return NoValue
		}
		value = value*10 + uint64(char-'0')
	}
	if value > MaxInteger {
		return NoValue
	}
	return sign * int64(value)
}
