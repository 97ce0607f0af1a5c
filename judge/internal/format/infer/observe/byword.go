package observe

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// ByWord divides the rows of a line by a word among its numbers, such as the unit after an amount.
type ByWord struct {
	// Field is the place of the word: the last that holds no integer in the first row.
	Field  int
	Groups []*WordGroup
}

// WordGroup holds the rows that have one word.
type WordGroup struct {
	Word string
	// Fields has the integers in each place.
	Fields []*Numbers
}

// add records a row, whose fields have some values. It reports whether the rows still have only a few words.
func (b *ByWord) add(row *layout.Row, fields []int64, values *layout.Values) bool {
	const mostWords = 4
	if len(b.Groups) == 0 {
		b.Field = len(fields) - 1
		for b.Field >= 0 && fields[b.Field] != layout.NoValue {
			b.Field--
		}
	}
	if b.Field < 0 {
		return false
	}
	word, rest := layout.NextToken(row.Text)
	for range b.Field {
		word, rest = layout.NextToken(rest)
	}
	found := slices.IndexFunc(b.Groups, func(group *WordGroup) bool { return group.Word == string(word) })
	if found < 0 {
		found = len(b.Groups)
		b.Groups = append(b.Groups, newWordGroup(string(word), len(fields)))
	}
	for i, value := range fields {
		if value != layout.NoValue {
			b.Groups[found].Fields[i].add(value, values)
		}
	}
	return len(b.Groups) <= mostWords
}

func newWordGroup(word string, fields int) *WordGroup {
	group := &WordGroup{Word: word}
	for range fields {
		group.Fields = append(group.Fields, newNumbers(nil))
	}
	return group
}
