package traits

import (
	"cmp"
	"slices"
)

// Record is a trait that one of many answers has by comparison with the others.
type Record struct {
	// Index is that of the answer.
	Index int
	Trait
}

// RecordsAmong finds the answers whose first number is the greatest and the least, and likewise for the last number.
// A program may have too little room for the one, or a wrong first value for the other.
func RecordsAmong(answers [][]byte) []Record {
	var firsts, lasts []numberOfAnswer
	for i, answer := range answers {
		tokens := tokensOf(answer)
		if len(tokens) == 0 {
			continue
		}
		if value, isNumber := parseNumber(tokens[0]); isNumber {
			firsts = append(firsts, numberOfAnswer{index: i, value: value})
		}
		if value, isNumber := parseNumber(tokens[len(tokens)-1]); isNumber && len(tokens) > 1 {
			lasts = append(lasts, numberOfAnswer{index: i, value: value})
		}
	}
	return append(extremesOf(theAnswer, firsts), extremesOf("the end of the answer", lasts)...)
}

// numberOfAnswer is a number in the answer that has an index.
type numberOfAnswer struct {
	index int
	value float64
}

// extremesOf returns the records of the greatest and the least of some numbers.
func extremesOf(subject string, numbers []numberOfAnswer) []Record {
	if len(numbers) == 0 {
		return nil
	}
	byValue := func(a, b numberOfAnswer) int { return cmp.Compare(a.value, b.value) }
	record := func(holder numberOfAnswer, extreme string) Record {
		aspect := Aspect{Subject: subject, Topic: extreme, Weight: 2 * Decisive}
		return Record{Index: holder.index, Trait: Trait{Aspect: aspect, Fact: "is the " + extreme + " that any small test has"}}
	}
	return []Record{record(slices.MaxFunc(numbers, byValue), "greatest"), record(slices.MinFunc(numbers, byValue), "least")}
}
