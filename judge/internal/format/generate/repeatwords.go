package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/textgen"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// A long list of distinct words is a common input, and trying again writes millions of lines before it gives up on
// one. Some seeds do succeed, so those tries cannot be skipped. This file makes them with less work for each line.

// onlyWord returns the string of a Repeat that has a count and is one distinct string without further rules, or else nil.
func onlyWord(r *format.Repeat) *format.String {
	onLengths := lists.All(r.Totals, func(t *format.Total) bool { return t.Scalar })
	if r.Count == nil || len(r.Body) != 1 || len(r.Distinct) != 1 || !onLengths {
		return nil
	}
	line, ok := r.Body[0].(*format.Line)
	if !ok || len(line.Fields) != 1 {
		return nil
	}
	s, ok := line.Fields[0].(*format.String)
	if !ok || !isPlain(s) {
		return nil
	}
	return s
}

// writeWord writes repetition i as repetition does, with the same random numbers, and returns the word.
// If a rule is in the way it changes nothing, and leaves the line to repetition.
func (r *repeatBuilder) writeWord(i int) (word []byte, written bool) {
	if r.word == nil || r.Fault != "" {
		return nil, false
	}
	random := r.random
	start := len(r.out)
	r.Values[r.repeat.Index.Slot] = bigint.Of(i + 1)
	length, ok := r.draw(r.word.Length, nil)
	if !ok || length.Saturated() >= int64(r.limit-start) || !r.withinBudgets(r.totals) {
		r.random = random
		return nil, false
	}
	r.out = append(r.out, make([]byte, length.Int64())...)
	word = r.out[start:]
	canvas := textgen.Canvas{Poller: r.Poller, Random: &r.random, Cells: word, Width: len(word), Retrying: r.retries > 0}
	canvas.DrawStyled(r.word.Chars)
	r.endLine()
	return word, true
}
