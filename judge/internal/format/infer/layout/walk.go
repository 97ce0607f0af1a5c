package layout

import (
	"bytes"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Visitor is shown the parts of an input in order. The values are those of the slots at that point.
type Visitor interface {
	// Line may return false, to say that the row does not fit after all. It must copy a row that it keeps.
	Line(line *Line, row *Row, values *Values) bool
	BeginRepeat(repeat *Repeat)
	EndRepeat(repeat *Repeat, times int, values *Values)
}

// Walk shows an input to a visitor, and reports whether it fits the layout.
func (l *Layout) Walk(input []byte, visitor Visitor, poller *interrupt.Poller) bool {
	w := walker{cursor: newCursor(input, l.Spacing), visitor: visitor, poller: poller}
	return w.items(l.Items) && w.atEnd()
}

// walker moves a cursor over the text of some items. Each of its methods reports whether the text fits.
type walker struct {
	cursor
	visitor Visitor
	poller  *interrupt.Poller
	// row is the latest one.
	row Row
}

func (w *walker) items(items []Item) bool {
	for _, item := range items {
		if !w.item(item) {
			return false
		}
	}
	return true
}

func (w *walker) item(item Item) bool {
	switch item := item.(type) {
	case *Line:
		return w.line(item)
	case *Repeat:
		return w.repeat(item)
	}
	return false
}

func (w *walker) line(line *Line) bool {
	row := &w.row
	if w.mayOmitEmptyLine() && w.isEmpty(line) {
		w.poller.Step()
		*row = Row{}
		return w.visitor.Line(line, row, &w.values)
	}
	if !w.peek(row) || !w.readFields(line, row) {
		return false
	}
	w.poller.Steps(1 + row.Tokens)
	length := len(row.Text)
	if w.spacing != Strict && !row.IsTidy {
		row.read(bytes.Trim(row.Text, Blanks))
	}
	if !w.visitor.Line(line, row, &w.values) {
		return false
	}
	w.skip(length)
	return true
}

// isEmpty reports whether a line has no values here.
func (w *walker) isEmpty(line *Line) bool {
	hasFields := line.Form != Fields || line.Before+line.After > 0
	return !hasFields && (line.Length == nil || line.Length.Of(&w.values) == 0)
}

// readFields puts the single fields of a row into their slots, and reports whether it has the right number of values.
func (w *walker) readFields(line *Line, row *Row) bool {
	switch {
	case line.Form == Text:
		return w.spacing != Strict || !hasOddBlanks(row.Text)
	case !w.allows(row):
		return false
	case line.Form == Choice:
		return row.Tokens > 0 && row.Tokens <= MaxFields
	}
	length := row.Tokens - line.Before - line.After
	if length < 0 {
		return false
	}
	rest := readValues(row.Text, w.values[line.Slot:][:line.Before])
	if line.Length == nil {
		return length == 0
	}
	if line.Length.Of(&w.values) != length {
		return false
	}
	if line.After > 0 {
		for range length {
			_, rest = NextToken(rest)
		}
		readValues(rest, w.values[line.Slot:][line.Before:][:line.After])
	}
	return true
}

// readValues fills some values from the first tokens of a text, and returns the rest of it.
func readValues(text []byte, values []int64) (rest []byte) {
	for i := range values {
		var token []byte
		token, text = NextToken(text)
		values[i] = ParseInteger(token)
	}
	return text
}

func (w *walker) repeat(repeat *Repeat) bool {
	count := 0
	if repeat.Count != nil {
		count = repeat.Count.Of(&w.values)
	}
	if count < 0 || count > len(w.rest)+1 {
		return false
	}
	w.visitor.BeginRepeat(repeat)
	times := 0
	for !w.endsAfter(repeat, times, count) {
		times++
		w.values[repeat.Index] = int64(times)
		before := len(w.rest)
		if !w.items(repeat.Body) {
			return false
		}
		if repeat.Count == nil && len(w.rest) == before {
			return false
		}
	}
	w.visitor.EndRepeat(repeat, times, &w.values)
	return true
}

// endsAfter reports whether a repeat is over after some repetitions. It reads the sentinel, if that is why.
func (w *walker) endsAfter(repeat *Repeat, times, count int) bool {
	switch {
	case repeat.Count != nil:
		return times == count
	case repeat.Sentinel != "":
		return w.skipSentinel(repeat.Sentinel)
	}
	return w.atEnd()
}
