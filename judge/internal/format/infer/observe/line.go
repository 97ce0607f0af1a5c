package observe

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Line holds the facts of all rows of one line of the layout.
type Line struct {
	Layout *layout.Line
	Rows   int
	// Fields are the single fields, before the array and after it.
	Fields []*Column
	// Sums has, for each field before the array but the last, its sum with the next.
	Sums []*Sums
	// Elements are those of the array, or nil.
	Elements *Column
	// Parents takes the elements of an array of length n-1 for the parents of the vertices 2 to n. It is nil for other lines.
	Parents *Pairs
	// Text is set if the line has that form.
	Text *Text
	// ByWord is nil unless the line has several fields, of which one is a few words.
	ByWord *ByWord
	// LengthSlot holds the length of the line for later values to be compared with, as indexes into a string are.
	// It is 0, which stands for none, unless the line may be one string and has other lines beside it.
	LengthSlot layout.Slot
	// Kinds divides the rows by their first token. It is empty if there were too many different ones.
	Kinds []*Kind

	scope []layout.Slot
	// tracksKinds says that the rows are still being divided.
	tracksKinds bool
	// repeat is the one whose whole body this line is, or nil.
	repeat *Repeat
}

// Kind holds the rows of a line that start with one token.
type Kind struct {
	Word string
	// Fields are those after the first token. Their slots are KindSlot and those that follow.
	Fields []*Column
}

// KindSlot is the slot of the first field of a Kind. The spare slots before it hold the lengths of strings.
const KindSlot = layout.FirstSpareSlot + layout.SpareSlots - layout.MaxFields

func newLine(line *layout.Line, scope []layout.Slot, poller *interrupt.Poller) *Line {
	l := &Line{Layout: line, scope: scope, tracksKinds: line.Form == layout.Choice}
	for i := range line.Before + line.After {
		l.Fields = append(l.Fields, newColumn(withSlots(scope, line.Slot, i)))
	}
	for i := range max(line.Before-1, 0) {
		l.Sums = append(l.Sums, &Sums{Numbers: newNumbers(withSlots(scope, line.Slot, i))})
	}
	if line.Length == nil && line.Before > 1 {
		l.ByWord = &ByWord{}
	}
	if line.Length != nil {
		l.Elements = newColumn(withSlots(scope, line.Slot, line.Before))
	}
	if line.IsArray() && line.Length.Formula == layout.Value && line.Length.Plus == -1 {
		l.Parents = newPairs(scope, poller)
	}
	if line.Form == layout.Text {
		l.Text = newText(scope)
	}
	return l
}

func (l *Line) add(row *layout.Row, values *layout.Values) {
	l.Rows++
	if l.Text != nil {
		l.Text.add(row, values)
	}
	if l.tracksKinds {
		l.addToKind(row, values)
	}
	rest := addTokens(l.Fields[:l.Layout.Before], row.Text, values)
	for i, sums := range l.Sums {
		first := l.Layout.Slot + layout.Slot(i)
		sums.add(values[first], values[first+1], values)
	}
	if l.ByWord != nil && !l.ByWord.add(row, values[l.Layout.Slot:][:l.Layout.Before], values) {
		l.ByWord = nil
	}
	if l.Elements != nil {
		rest = l.addElements(rest, row.Tokens-len(l.Fields), values)
	}
	addTokens(l.Fields[l.Layout.Before:], rest, values)
	if l.LengthSlot != 0 {
		values[l.LengthSlot] = int64(len(row.Text))
	}
	if l.repeat != nil {
		l.repeat.addRow(row, values)
	}
}

// addTokens gives each of some columns the next token of a text, and returns the rest of it.
func addTokens(columns []*Column, text []byte, values *layout.Values) (rest []byte) {
	for _, column := range columns {
		var token []byte
		token, text = layout.NextToken(text)
		column.add(token, values)
	}
	return text
}

func (l *Line) addElements(text []byte, count int, values *layout.Values) (rest []byte) {
	l.Elements.beginList()
	for i := range count {
		var token []byte
		token, text = layout.NextToken(text)
		value := l.Elements.add(token, values)
		if l.Parents != nil {
			l.Parents.add(value, int64(i+2))
		}
	}
	l.Elements.endList(values)
	if l.Parents != nil {
		l.Parents.endList(values)
	}
	return text
}

func (l *Line) addToKind(row *layout.Row, values *layout.Values) {
	word, rest := layout.NextToken(row.Text)
	found := slices.IndexFunc(l.Kinds, func(kind *Kind) bool { return kind.Word == string(word) })
	if found < 0 && len(l.Kinds) == layout.MaxKinds {
		l.Kinds = nil
		l.tracksKinds = false
		return
	}
	if found < 0 {
		found = len(l.Kinds)
		l.Kinds = append(l.Kinds, l.newKind(string(word), row.Tokens-1))
	}
	kind := l.Kinds[found]
	for i, column := range kind.Fields {
		var token []byte
		token, rest = layout.NextToken(rest)
		values[KindSlot+layout.Slot(i)] = column.add(token, values)
	}
}

func (l *Line) newKind(word string, fields int) *Kind {
	kind := &Kind{Word: word}
	for i := range fields {
		kind.Fields = append(kind.Fields, newColumn(withSlots(l.scope, KindSlot, i)))
	}
	return kind
}
