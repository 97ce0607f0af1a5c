package compare

import (
	"bytes"
	"io"
	"math"
)

const (
	// loosestExponent gives the loosest tolerance that is still a near miss: 1e-2.
	loosestExponent = -2
	// maxSearched is the size of the largest output in which a near miss may be a prompt or a debug line.
	maxSearched = 4 << 20
)

// forgivable looks for the least Leniency under which the checker itself accepts the output. It starts
// with all that the mode allows, and takes away each key that the output can do without.
func (s *nearMissSearch) forgivable() {
	needed := s.mostLeniency()
	if s.failsFromMismatchOn(needed) || !s.passesWith(needed) {
		return
	}
	for _, tighten := range []func(*Leniency){
		func(l *Leniency) { l.IgnoreDebug = false },
		func(l *Leniency) { l.IgnorePrompts = false },
		func(l *Leniency) { l.Tolerance = 0 },
		func(l *Leniency) { l.IgnoreSpacing = false },
		func(l *Leniency) { l.IgnoreNotation = false },
		func(l *Leniency) { l.IgnoreCase = false },
		func(l *Leniency) { l.Mode = "" },
		func(l *Leniency) {
			if l.Mode == Tokens {
				l.Mode = Lines
			}
		},
	} {
		tighter := needed
		tighten(&tighter)
		if tighter != needed && s.passesWith(tighter) {
			needed = tighter
		}
	}
	if needed.Tolerance > 0 {
		needed.Tolerance = tightestTolerance(func(tolerance float64) bool {
			tighter := needed
			tighter.Tolerance = tolerance
			return s.passesWith(tighter)
		})
	}
	s.reportLeniency(needed)
}

// failsFromMismatchOn reports whether no leniency helps the lines from the first difference on. It saves
// rewriting the start of two long texts several times, and is false if that start is short.
func (s *nearMissSearch) failsFromMismatchOn(most Leniency) bool {
	const longStart = 64 << 10
	want, got := s.mismatch.Expected, s.mismatch.Actual
	if want.Offset < longStart || want.Column != got.Column || s.options.unordered() || s.options.searchesText() {
		return false
	}
	return !s.passes(fromLine(s.expected, want.Line), fromLine(s.actual, got.Line), s.options.With(most))
}

// fromLine returns a text without the lines before one.
func fromLine(src Source, line int) Source {
	return filtered{src, func(r io.Reader) io.Reader {
		s := &stream{r: r, buf: make([]byte, bufferSize)}
		s.skipLines(line - 1)
		return io.MultiReader(bytes.NewReader(s.data), r)
	}}
}

// mostLeniency returns all that can be added to the options and still be called a near miss.
func (s *nearMissSearch) mostLeniency() Leniency {
	o := s.options
	var l Leniency
	if o.Mode == Exact || o.Mode == Lines || o.ExactSpaces {
		l.Mode = Tokens
	}
	loose := o.With(l)
	l.IgnoreCase = !o.IgnoreCase
	l.IgnoreSpacing = !o.IgnoreSpacing && loose.canIgnoreSpacing()
	if loose.readsNumbers() {
		l.IgnoreNotation = !o.IgnoreNotation
		l.Tolerance = math.Pow10(loosestExponent)
	}
	isSmall := false
	err := withStream(s.actual, func(output *stream) {
		output.skipTo(maxSearched)
		isSmall = output.peek() == eof
	})
	if s.ok(err) && isSmall && (s.hasMoreThanNumbers(s.actual) || s.hasMoreThanNumbers(s.expected)) {
		l.IgnorePrompts = !o.IgnorePrompts
		l.IgnoreDebug = !o.IgnoreDebug
	}
	return l
}

// hasMoreThanNumbers reports whether the start of a text has a character that could belong to a prompt or a debug line.
func (s *nearMissSearch) hasMoreThanNumbers(src Source) bool {
	found := false
	err := eachChunk(src, func(chunk []byte, offset int64) bool {
		found = len(bytes.TrimLeft(chunk, "0123456789. \r\n")) > 0
		return !found && offset < maxSearched
	})
	return s.ok(err) && found
}

func (s *nearMissSearch) passesWith(l Leniency) bool {
	o := s.options.With(l)
	return o.Validate() == nil && s.passes(s.expected, s.actual, o)
}

// tightestTolerance returns the least power of ten that passes, given that the loosest does.
func tightestTolerance(passes func(tolerance float64) bool) float64 {
	failing, passing := -16, loosestExponent
	for passing-failing > 1 {
		middle := (failing + passing) / 2
		if passes(math.Pow10(middle)) {
			passing = middle
		} else {
			failing = middle
		}
	}
	return math.Pow10(passing)
}
