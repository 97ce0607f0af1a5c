package harden

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
)

// kindOfAnswer sorts an answer into one of a few kinds, without knowing the problem. It goes by the first words
// of the answer, and by the sign and the rough size of its first numbers. A kind is worded to complete the
// sentence "the answer is ...", as in "YES, a positive number".
func kindOfAnswer(answer []byte) string {
	const (
		maxBytes = 256
		maxParts = 4
	)
	var parts []string
	for token := range bytes.FieldsSeq(answer[:min(len(answer), maxBytes)]) {
		// A run of tokens of one kind is one part, so that the length of a list does not change its kind.
		parts = append(parts, kindOfToken(string(token)))
		parts = slices.Compact(parts)
		if len(parts) == maxParts {
			break
		}
	}
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}

// kindOfToken returns the kind of one token. A short word, such as "YES", is a kind of its own.
func kindOfToken(token string) string {
	value, err := strconv.ParseFloat(token, 64)
	isDecimal := strings.Trim(token, "+-.0123456789eE") == "" // ParseFloat also takes "inf", "nan" and hexadecimal.
	if err == nil && isDecimal {
		return kindOfNumber(value)
	}
	const maxWordLength = 12
	if len(token) > maxWordLength || strings.ContainsAny(token, "0123456789") {
		return "some text"
	}
	return token
}

// kindOfNumber returns the kind of a number. 0 and -1 stand apart because they often mean "there is none".
func kindOfNumber(value float64) string {
	switch {
	case value == 0:
		return "0"
	case value == -1:
		return "-1"
	case math.Abs(value) > math.MaxInt32:
		return "a number beyond 32 bits"
	case value < 0:
		return "a negative number"
	}
	return "a positive number"
}
