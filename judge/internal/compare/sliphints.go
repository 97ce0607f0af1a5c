package compare

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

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
		prompts := j.accepted.droppedPrompts()
		switch {
		case prompts.replacement != "":
			label := quote([]byte(strings.TrimSpace(prompts.replacement)))
			s.report(MissPrompt, `the output is %s with the label "%s" in place of "%s"`, right, label, quote(prompts.first))
		case prompts.count > 0:
			s.report(MissPrompt, `the output is %s without the prompt or label "%s"; print only the answer`, right, quote(prompts.first))
		default:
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
