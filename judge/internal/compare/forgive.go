package compare

import (
	"bytes"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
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
	if s.ok(err) && isSmall {
		l.IgnorePrompts = !o.IgnorePrompts
		l.IgnoreDebug = !o.IgnoreDebug
	}
	return l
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

// Kinds lists the kinds of NearMiss that the leniency forgives.
func (l Leniency) Kinds() []string {
	var kinds []string
	add := func(kind string, isForgiven bool) {
		if isForgiven {
			kinds = append(kinds, kind)
		}
	}
	add(MissPrompt, l.IgnorePrompts)
	add(MissDebug, l.IgnoreDebug)
	// The mode lines may be there only because exact takes no other keys.
	add(MissSpacing, l.IgnoreSpacing || l.Mode == Tokens || l.Mode == Lines && !l.IgnoreCase && !l.IgnoreNotation && l.Tolerance == 0)
	add(MissCase, l.IgnoreCase)
	add(MissNotation, l.IgnoreNotation && l.Tolerance == 0)
	add(MissTolerance, l.Tolerance > 0)
	return kinds
}

// reportLeniency gives a hint on the prompts, one on the debug lines, and one on all other slips.
func (s *nearMissSearch) reportLeniency(l Leniency) {
	slips := slices.DeleteFunc(l.Kinds(), func(kind string) bool { return kind == MissPrompt || kind == MissDebug })
	hasExtraText := l.IgnorePrompts || l.IgnoreDebug
	if hasExtraText {
		s.reportExtraText(l, len(slips) == 0)
	}
	if len(slips) > 0 {
		message := s.describeSlips(l, slips)
		if hasExtraText {
			message = "apart from that, " + message
		}
		s.report(slips[0], "%s", message)
	}
	for i := range s.found {
		s.found[i].Leniency = l
	}
}

func (s *nearMissSearch) reportExtraText(l Leniency, isAllThatDiffers bool) {
	j, err := judge(s.expected, s.actual, s.options.With(l))
	if !s.ok(err) || j.accepted == nil {
		return
	}
	right := "right"
	if !isAllThatDiffers {
		right = "nearly right"
	}
	if l.IgnorePrompts {
		if prompts := j.accepted.droppedPrompts(); prompts.count > 0 {
			s.report(MissPrompt, `the output is %s without the prompt or label "%s"; print only the answer`, right, quote(prompts.first))
		} else {
			s.report(MissPrompt, `the output is %s, but the answer also has the prompt "%s"`, right, quote(droppedBy(j.accepted.answerPrompts).first))
		}
	}
	if debug := droppedBy(j.accepted.debug); l.IgnoreDebug {
		s.report(MissDebug, `the output is %s without %s such as "%s"; print debug text to standard error`,
			right, text.Count(debug.count, "extra line"), quote(debug.first))
	}
}

// describeSlips words the kinds of near miss that are no extra text.
func (s *nearMissSearch) describeSlips(l Leniency, kinds []string) string {
	if len(kinds) > 1 {
		names := map[string]string{
			MissSpacing: "spacing", MissCase: "letter case", MissNotation: "the notation of numbers",
			MissTolerance: "numbers, within tolerance " + formatExponent(l.Tolerance) + ",",
		}
		var named []string
		for _, kind := range kinds {
			named = append(named, names[kind])
		}
		return "only " + strings.Join(named[:len(named)-1], ", ") + " and " + named[len(named)-1] + " differ"
	}
	switch kinds[0] {
	case MissCase:
		return "only letter case differs"
	case MissTolerance:
		return toleranceHint(l.Tolerance)
	case MissNotation:
		if len(l.Kinds()) > 1 || !s.options.isPlain() || l.Mode != "" {
			return "the numbers are equal but written differently"
		}
		return "the numbers are equal but written differently (" + s.mismatch.Expected.Text + " and " + s.mismatch.Actual.Text + "), and no tolerance is set"
	}
	switch {
	case l.IgnoreSpacing:
		return spaceMissingHint
	case s.options.keepsReturns() && s.passes(s.expected, s.actual, Options{Mode: Exact}):
		return "only line endings differ (CRLF and LF)"
	}
	return "only spacing differs, and the " + s.options.name() + " checker counts it"
}

const spaceMissingHint = "only spacing differs: a space or line break is missing, or splits a token"

func toleranceHint(tolerance float64) string {
	return "the output would pass at tolerance " + formatExponent(tolerance) + " (absolute or relative); check precision and rounding"
}

// formatExponent writes a power of ten as 1e-2.
func formatExponent(power float64) string {
	return strings.Replace(strconv.FormatFloat(power, 'e', 0, 64), "e-0", "e-", 1)
}
