package observe

import (
	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// Text sums up lines that have any number of tokens.
type Text struct {
	// Whole has the lines themselves. Their blanks are kept only under strict spacing.
	Whole *Strings
	// Tokens has all their tokens. First has the first of each line, Last the last of those that have several, and
	// Middle the rest.
	Tokens, First, Middle, Last *Column
	// Lengths sums up the numbers of tokens.
	Lengths *Numbers
	// Untidy counts the lines with other blanks than one space between tokens.
	Untidy int
}

func newText(scope []layout.Slot) *Text {
	return &Text{
		Whole:   newStrings(scope),
		Tokens:  newColumn(nil),
		First:   newColumn(nil),
		Middle:  newColumn(nil),
		Last:    newColumn(nil),
		Lengths: newNumbers(nil),
	}
}

func (t *Text) add(row *layout.Row, values *layout.Values) {
	t.Whole.add(row.Text, values)
	t.Lengths.add(int64(row.Tokens), values)
	if !row.IsTidy {
		t.Untidy++
	}
	rest := row.Text
	for i := range row.Tokens {
		var token []byte
		token, rest = layout.NextToken(rest)
		t.Tokens.add(token, values)
		switch i {
		case 0:
			t.First.add(token, values)
		case row.Tokens - 1:
			t.Last.add(token, values)
		default:
			t.Middle.add(token, values)
		}
	}
}
