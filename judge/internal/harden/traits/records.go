package traits

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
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
	type entry struct {
		index int
		value float64
	}
	var records []Record
	for _, end := range []string{"start", "end"} {
		var entries []entry
		for i, tokens := range lists.Map(answers, tokensOf) {
			if end == "end" {
				slices.Reverse(tokens)
			}
			if len(tokens) == 0 {
				continue
			}
			if value, isNumber := parseNumber(tokens[0]); isNumber {
				entries = append(entries, entry{index: i, value: value})
			}
		}
		if len(entries) == 0 {
			continue
		}
		byValue := func(a, b entry) int { return cmp.Compare(a.value, b.value) }
		record := func(holder entry, fact string) Record {
			aspect := Aspect{Subject: theAnswer, Topic: fact + end, Weight: 2 * Decisive}
			return Record{Index: holder.index, Trait: Trait{Aspect: aspect, Fact: fact + " at its " + end}}
		}
		records = append(records,
			record(slices.MaxFunc(entries, byValue), "has the greatest number seen"),
			record(slices.MinFunc(entries, byValue), "has the least number seen"))
	}
	return records
}
