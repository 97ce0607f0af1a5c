package observe

import (
	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Repeat holds the facts of one repeat of the layout.
type Repeat struct {
	Layout *layout.Repeat
	Body   []Item
	// Times sums up the numbers of repetitions.
	Times *Numbers
	// LastTimes is the number of repetitions when the repeat last ended.
	LastTimes int
	// Pairs is about the first two fields of each row, if the body is one line of several fields.
	Pairs *Pairs
	// Gaps has, for such a line, each field but the last, less the field after it in the row before.
	// So it tells whether each interval starts after the last one ends.
	Gaps []Comparison
	// Table is set if the body is one array, one token or one text.
	Table *Table

	// previous has the fields of the row before, and is empty at the first.
	previous []int64
}

func newRepeat(repeat *layout.Repeat, body []Item, scope []layout.Slot, poller *interrupt.Poller) *Repeat {
	r := &Repeat{Layout: repeat, Body: body, Times: newNumbers(nil)}
	shape := repeat.OnlyLine()
	if shape == nil {
		return r
	}
	line := body[0].Line
	line.repeat = r
	switch {
	case shape.Length == nil && shape.Before > 1:
		line.tracksKinds = true
		r.Pairs = newPairs(scope, poller)
		r.Gaps = make([]Comparison, shape.Before-1)
	case shape.IsArray():
		r.Table = newTable(true)
	case shape.Form == layout.Text || shape.Length == nil && shape.Before == 1:
		r.Table = newTable(false)
	}
	return r
}

// OnlyLine returns the line that is the whole body of the repeat, or nil.
func (r *Repeat) OnlyLine() *Line {
	if len(r.Body) != 1 {
		return nil
	}
	return r.Body[0].Line
}

// eachColumn visits the single fields of the lines of the body. Over the repetitions, each of them is a list.
func (r *Repeat) eachColumn(visit func(*Column)) {
	for _, item := range r.Body {
		if item.Line == nil {
			continue
		}
		for _, column := range item.Line.Fields {
			visit(column)
		}
	}
}

func (r *Repeat) begin() {
	r.previous = r.previous[:0]
	r.eachColumn((*Column).beginList)
}

// addRow records a row of the only line.
func (r *Repeat) addRow(row *layout.Row, values *layout.Values) {
	if r.Table != nil {
		r.Table.add(row)
	}
	if r.Pairs == nil {
		return
	}
	line := r.Layout.OnlyLine()
	fields := values[line.Slot:][:line.Before]
	r.Pairs.add(fields[0], fields[1])
	for i := 1; i < len(r.previous); i++ {
		r.Gaps[i-1].add(fields[i-1], r.previous[i])
	}
	r.previous = append(r.previous[:0], fields...)
}

func (r *Repeat) end(times int, values *layout.Values) {
	r.LastTimes = times
	r.Times.add(int64(times), values)
	r.eachColumn(func(column *Column) { column.endList(values) })
	if r.Pairs != nil {
		r.Pairs.endList(values)
	}
	if r.Table != nil {
		r.Table.end()
	}
}
