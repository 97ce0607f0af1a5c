package traits

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

const theAnswer = "the answer"

// ExactValue is the topic of the aspect under which each number that is an answer is a trait of its own.
const ExactValue = "exact"

// maxAnswerBytes is how much of an answer is described.
const maxAnswerBytes = 4096

func tokensOf(answer []byte) []string {
	return strings.Fields(string(answer[:min(len(answer), maxAnswerBytes)]))
}

// KindOf sorts an answer into one of a few kinds. It goes by the words that the reference's source spells out, and by
// the sign of numbers. Any other word was constructed for this test, and so is no kind of its own. A kind is worded to
// complete the sentence "the answer is ...", as in "YES, a positive number".
func (d Describer) KindOf(answer []byte) string {
	maxParts := 2
	if d.ManyAnswers {
		maxParts = 1
	}
	// A run of tokens of one kind is one part, so that the length of a list does not change its kind.
	parts := slices.Compact(lists.Map(tokensOf(answer), d.kindOfToken))
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts[:min(len(parts), maxParts)], ", ")
}

// kindOfToken returns the kind of one token. 0 and -1 stand apart because they often mean "there is none", and 1 and 2
// because they are often special cases.
func (d Describer) kindOfToken(token string) string {
	value, isNumber := parseNumber(token)
	switch {
	case !isNumber && d.Vocabulary.Spells(token):
		return token
	case !isNumber:
		return "some text"
	case value == 0:
		return "0"
	case value == -1:
		return "-1"
	case value == 1:
		return "1"
	case value == 2:
		return "2"
	case value < 0:
		return "a negative number"
	}
	return "a positive number"
}

// parseNumber reads a decimal number. One that is too long for a float64 is an infinity.
func parseNumber(token string) (value float64, ok bool) {
	if strings.Trim(token, "+-.0123456789") != "" {
		return 0, false // ParseFloat also takes "inf", "nan" and hexadecimal.
	}
	value, err := strconv.ParseFloat(token, 64)
	return value, err == nil || math.IsInf(value, 0)
}

func (s *description) describeAnswer(answer []byte) {
	tokens := tokensOf(answer)
	if len(tokens) == 0 {
		return
	}
	s.describeChoice(strings.Join(tokens, " "))
	s.add(theAnswer, "length", Medium, "has "+roughly(len(tokens), "token"))
	if s.ManyAnswers || len(tokens) == 1 {
		s.describeToken(theAnswer, tokens[0], 1)
		return
	}
	s.describeToken("the start of the answer", tokens[0], 0.7)
	s.describeToken("the end of the answer", tokens[len(tokens)-1], 0.7)
	describeSequence(s, theAnswer, tokens, Medium)
	kinds := lists.Map(tokens, s.kindOfToken)
	for _, kind := range lists.Unique(kinds) {
		count := lists.Count(kinds, func(other string) bool { return other == kind })
		s.add(theAnswer, "kinds", Major, "has "+kind+" "+shareOf(count, len(kinds)))
	}
}

// describeChoice says which string of a list the answer is, if it is one.
func (s *description) describeChoice(answer string) {
	for _, l := range s.textLists {
		if at := slices.Index(l.words, answer); at >= 0 {
			s.add(theAnswer, "choice "+l.name, 2*Major, "is the "+l.name+" "+placeOf(at == 0, at == len(l.words)-1))
		}
	}
}

func (s *description) describeToken(name, token string, importance float64) {
	value, isNumber := parseNumber(token)
	if !isNumber {
		s.describeWord(name, token, importance)
		return
	}
	whole, fraction, _ := strings.Cut(token, ".")
	s.addIf(strings.Trim(fraction, "0") != "", name, "fraction", Major*importance, "has a fraction")
	s.addIf(value != 0 && fraction == "" && strings.HasPrefix(whole, "0"), name, "padding", Major*importance, "starts with a zero")
	s.add(name, ExactValue, 2*Major*importance, "is exactly "+token[:min(len(token), 20)])
	x, _ := strconv.ParseInt(whole, 10, 64) // One that is too large is cut to fit.
	s.describeValue(name, x, importance)
	for _, q := range s.quantities {
		s.compare(quantity{name: name, value: x}, q, importance*min(Major, 2/float64(len(s.quantities))))
	}
}

// describeWord adds the traits of a token of the answer that is no number.
func (s *description) describeWord(name, token string, importance float64) {
	for _, word := range wordPattern().FindAllString(token, 4) {
		s.addIf(s.Vocabulary.Spells(word), theAnswer, "words", Decisive, "holds "+word)
	}
	if !s.Vocabulary.Spells(token) && !s.ManyAnswers {
		s.add(name, "characters", Medium*importance, "has "+roughly(len(token), "character"))
		s.add(name, "first", Minor*importance, "starts with "+s.classOf(token[0], token))
		s.add(name, "last", Minor*importance, "ends with "+s.classOf(token[len(token)-1], token))
	}
}
