package compare

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// findBarred refuses an output that has one of the phrases, unless the answer has it too.
func findBarred(expected, actual Source, barred Phrases) (lazyMismatch, error) {
	phrases := barred.List()
	if len(phrases) == 0 {
		return nil, nil
	}
	var refused lazyMismatch
	search := newPhraseSearch(phrases)
	err := eachChunk(expected, func(line []byte, _ int64) bool {
		for i, _, _ := search.find(line); i >= 0; i, _, _ = search.find(line) {
			search.spellings = slices.Delete(search.spellings, i, i+1)
		}
		return len(search.spellings) > 0
	})
	if err != nil {
		return nil, err
	}
	err = eachChunk(actual, func(line []byte, offset int64) bool {
		i, start, end := search.find(line)
		if i < 0 {
			return true
		}
		found := quote(line[start:end])
		refused = refuseAt(position{offset: noOffset}, position{actual, offset + int64(start)}, func(_, got Place) string {
			return fmt.Sprintf(`line %d: the output may not have "%s"`, got.Line, found)
		})
		return false
	})
	return refused, err
}

// phraseSearch looks for phrases as whole words and numbers, whatever their letter case and spacing.
type phraseSearch struct {
	spellings []string
	terms     terms
}

func newPhraseSearch(phrases []string) *phraseSearch {
	s := &phraseSearch{}
	for _, phrase := range phrases {
		s.spellings = append(s.spellings, s.spell([]byte(phrase)))
	}
	return s
}

// spell writes the terms of a line with a space before and after each.
func (s *phraseSearch) spell(line []byte) string {
	s.terms = appendTerms(s.terms[:0], line)
	spelling := []byte{' '}
	for _, t := range s.terms {
		if t.isNumber() {
			spelling = append(spelling, bytes.ToLower(line[t.start:t.end])...)
		} else {
			spelling = append(spelling, t.key...)
		}
		spelling = append(spelling, ' ')
	}
	return string(spelling)
}

// find returns the index of a phrase that is in the line, or -1, and where in the line it is.
func (s *phraseSearch) find(line []byte) (index, start, end int) {
	spelled := s.spell(line)
	for i, spelling := range s.spellings {
		at := strings.Index(spelled, spelling)
		if at < 0 || spelling == " " {
			continue
		}
		first := strings.Count(spelled[:at], " ")
		last := first + strings.Count(spelling, " ") - 2
		return i, s.terms[first].start, s.terms[last].end
	}
	return -1, 0, 0
}
