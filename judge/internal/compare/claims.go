package compare

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
)

// claims are what the words at the start of a text say. They keep the mode Numbers from passing "7 is odd" for "7 is even".
type claims struct {
	// words maps each word to the offset at which it first stands.
	words map[string]int
	// negated has the words that a negation is about, as "prime" in "not a prime".
	negated map[string]bool
	// verdicts has the words that end a clause or follow "is", unlike "even" in "the even numbers".
	verdicts map[string]bool
}

func readClaims(src Source) (claims, error) {
	c := claims{words: map[string]int{}, negated: map[string]bool{}, verdicts: map[string]bool{}}
	head, _, err := readHead(src, maxOutlined)
	offset := 0
	var ts terms
	for line := range bytes.Lines(head) {
		ts = appendTerms(ts[:0], line)
		for i, t := range ts {
			if t.isWord() {
				c.add(ts, i, offset+t.start)
			}
		}
		offset += len(line)
	}
	return c, err
}

func (c claims) add(ts terms, i, offset int) {
	word := ts[i].key
	if _, seen := c.words[word]; !seen {
		c.words[word] = offset
	}
	before := i - 1
	if ts.at(before).hasRole(qualifies|links) && ts.isNegation(before-1) || ts.at(before).hasRole(qualifies) {
		before--
	}
	switch {
	case ts[i].hasRole(qualifies | links):
	case ts.isNegation(before):
		c.negated[word] = true
	case ts.at(before).hasRole(links) || !ts.at(i+1).isWord():
		c.verdicts[word] = true
	}
}

func (c claims) has(word string) bool {
	_, found := c.words[word]
	return found
}

// contradiction returns a word of the output and one of the answer that say the opposite of each other, or empty strings.
func contradiction(answer, output claims) (got, want string) {
	for _, word := range slices.Sorted(maps.Keys(output.words)) {
		addsNegation := output.negated[word] && answer.verdicts[word] && len(answer.negated) == 0
		lacksNegation := answer.negated[word] && output.verdicts[word] && len(output.negated) == 0
		if addsNegation || lacksNegation {
			return word, word
		}
		for _, opposite := range opposites()[word] {
			if output.verdicts[word] && answer.verdicts[opposite] && !answer.has(word) && !output.has(opposite) {
				return word, opposite
			}
		}
	}
	return "", ""
}

// compareClaims refuses an output whose words say the opposite of the answer's.
func compareClaims(expected, actual Source) (lazyMismatch, error) {
	answer, err := readClaims(expected)
	if err != nil || len(answer.words) == 0 {
		return nil, err
	}
	output, err := readClaims(actual)
	if err != nil {
		return nil, err
	}
	got, want := contradiction(answer, output)
	if got == "" {
		return nil, nil
	}
	fault := fmt.Sprintf(`the output says "%s" and the answer "%s"`, quote([]byte(got)), quote([]byte(want)))
	if got == want {
		fault = fmt.Sprintf(`only one of the output and the answer negates "%s"`, quote([]byte(got)))
	}
	return refuseAt(position{expected, int64(answer.words[want])}, position{actual, int64(output.words[got])}, func(_, at Place) string {
		return fmt.Sprintf("line %d: the numbers are right, but %s", at.Line, fault)
	}), nil
}
