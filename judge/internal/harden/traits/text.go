package traits

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Characters is the topic of the aspect under which each character that a text holds is a trait.
const Characters = "holds"

// describeTexts adds the traits of the strings and the grids of a test.
func (s *description) describeTexts(texts []edit.Text) {
	var firsts []edit.Text
	for _, same := range lists.GroupBy(texts, nameOf) {
		name := nameOf(same[0])
		firsts = append(firsts, same[0])
		if len(same) == 1 && s.standsAlone(same[0]) {
			s.describeText(name, same[0], 1)
			continue
		}
		s.describeText("the first "+name, same[0], Minor)
		s.describeText("the last "+name, same[len(same)-1], Minor)
		s.describeTextList(name, same)
	}
	firsts = firsts[:min(len(firsts), maxCompared/2)]
	for i, a := range firsts {
		for _, b := range firsts[i+1:] {
			s.add(nameOf(a), "likeness "+nameOf(b), Major, likenessOf(a.Text, b.Text)+" "+nameOf(b))
		}
	}
}

// standsAlone reports whether a text is no part of a list. A grid is taken to be none.
func (s *description) standsAlone(t edit.Text) bool {
	return t.String == nil || slices.Contains(s.Format.Columns, t.String.Length)
}

func nameOf(t edit.Text) string {
	if t.Grid != nil {
		return cmp.Or(t.Grid.Name, "the grid")
	}
	return cmp.Or(t.String.Name, "the string")
}

// textList is all the strings that one name has in a test.
type textList struct {
	name  string
	words []string
}

// describeTextList adds the traits of the strings of an array or of repeated lines.
func (s *description) describeTextList(name string, texts []edit.Text) {
	words := lists.Map(texts, func(t edit.Text) string { return t.Text })
	if len(words) > 1 {
		describeSequence(s, name, words, 1)
	}
	if texts[0].String == nil {
		return
	}
	for _, hint := range s.Vocabulary.Words {
		count := lists.Count(words, func(word string) bool { return word == hint })
		if count > 0 {
			subject := strconv.Quote(hint) + " as " + name
			s.add(subject, "count", 2*Major, "occurs "+roughly(count, "time"))
			s.add(subject, "place", Major, "is "+placeOf(words[0] == hint, words[len(words)-1] == hint))
		}
	}
	s.textLists = append(s.textLists, textList{name: name, words: words})
	lengths := lists.Map(words, func(word string) int64 { return int64(len(word)) })
	length := texts[0].String.Length
	s.add("the shortest "+name, "bound", Medium, boundsOf(length, slices.Min(lengths)).placeInBounds())
	s.add("the longest "+name, "bound", Medium, boundsOf(length, slices.Max(lengths)).placeInBounds())
}

func (s *description) describeText(name string, t edit.Text, importance float64) {
	cells := []byte(t.Text)
	if t.String != nil && !t.String.Length.Fixed() {
		length := quantity{name: "the length of " + name, value: int64(len(cells)), isWritten: true}
		s.describeNumber(length.name, boundsOf(t.String.Length, length.value), importance*Medium)
		s.add(length.name, "bound again", Major*importance, boundsOf(t.String.Length, length.value).placeInBounds())
		s.quantities = append(s.quantities, length)
		s.bounded = append(s.bounded, boundsOf(t.String.Length, length.value))
	}
	if len(cells) == 0 {
		return
	}
	s.describeChars(name, t, importance)
	s.add(name, "first", Medium*importance, "starts with "+s.classOf(cells[0], t.Alphabet.Chars))
	s.add(name, "last", Medium*importance, "ends with "+s.classOf(cells[len(cells)-1], t.Alphabet.Chars))
	if len(cells) > 1 {
		describeSequence(s, name, cells, importance)
	}
	for _, word := range s.Vocabulary.Words {
		if len(word) > 1 && strings.Contains(t.Text, word) {
			subject := strconv.Quote(word) + " in " + name
			s.add(subject, "place", Major*importance, "is "+placeOf(strings.HasPrefix(t.Text, word), strings.HasSuffix(t.Text, word)))
			s.add(subject, "count", Major*importance, "occurs "+roughly(strings.Count(t.Text, word), "time"))
			s.addIf(strings.Contains(t.Text, word+word), subject, "twice", Medium*importance, "follows itself")
		}
	}
}

// describeChars says which characters a text holds, and how often it holds each class of them.
func (s *description) describeChars(name string, t edit.Text, importance float64) {
	var counts [256]int
	for _, char := range []byte(t.Text) {
		counts[char]++
	}
	var classes []string
	classCounts := map[string]int{}
	for _, char := range []byte(t.Alphabet.Chars) {
		s.addIf(counts[char] > 0, name, Characters, Major*importance, "holds "+quoteChar(char))
		class := s.classOf(char, t.Alphabet.Chars)
		if !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
		classCounts[class] += counts[char]
	}
	for _, class := range classes {
		s.add(name, "classes", Major*importance, "has "+class+" "+shareOf(classCounts[class], len(t.Text)))
	}
	const fewChars = 4
	if t.Grid == nil || len(t.Alphabet.Chars) > fewChars {
		return
	}
	for _, char := range []byte(t.Alphabet.Chars) {
		if counts[char] > 0 {
			describeEdges(s, quoteChar(char)+" in "+name, []byte(t.Text), int(t.Value.Saturated()), char)
		}
	}
}

// classOf names a character together with those that programs are likely to treat alike. It is in a class of its own
// if the alphabet is small, if the reference names it, or if it ends the digits or the letters.
func (d Describer) classOf(char byte, alphabet string) string {
	const smallAlphabet = 6
	switch {
	case len(alphabet) <= smallAlphabet, slices.Contains(d.Vocabulary.Words, string(char)), strings.IndexByte("09azAZ ", char) >= 0:
		return quoteChar(char)
	case '0' <= char && char <= '9':
		return "a digit"
	case 'a' <= char && char <= 'z':
		return "a small letter"
	case 'A' <= char && char <= 'Z':
		return "a capital"
	}
	return "a sign"
}

func quoteChar(char byte) string { return strconv.QuoteRune(rune(char)) }

// likenessOf words how one text is related to another.
func likenessOf(a, b string) string {
	sortedA, sortedB := slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))
	switch {
	case a == b:
		return "is equal to"
	case strings.EqualFold(a, b):
		return "differs only in letter case from"
	case bytes.Equal(sortedA, sortedB):
		return "is an anagram of"
	case strings.HasPrefix(b, a):
		return "is the start of"
	case strings.HasPrefix(a, b):
		return "starts with"
	case strings.Contains(a, b), strings.Contains(b, a):
		return "holds or is within"
	case a < b:
		return "sorts before"
	}
	return "sorts after"
}
