package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// weakCheckerWarnings warns of the first few kinds of corruption that the checker accepted, and of its first failure.
func weakCheckerWarnings(p *problem.Problem, trials []*trial) []diag.Finding {
	const maxKinds = 3
	pos := diag.Pos{File: p.Checker.Program.Source.Path}
	var warnings []diag.Finding
	byKind := lists.GroupBy(lists.Filter(trials, (*trial).showsWeakness), func(t *trial) string { return t.kind.description })
	for _, ofKind := range byKind[:min(maxKinds, len(byKind))] {
		t := ofKind[0]
		example := slices.MinFunc(t.accepted, compareAsExamples)
		warning := diag.Warningf(pos, "the checker accepts %s: %s (%d of %d such changes accepted, on %s)",
			t.kind.description, example.describe(), len(t.accepted), t.tried, text.Count(countCases(t.accepted), "case"))
		warning.Hint = fmt.Sprintf("make the checker %s; %s", t.kind.remedy, howToList(p, example))
		warnings = append(warnings, warning)
	}
	if i := slices.IndexFunc(trials, func(t *trial) bool { return t.fault != nil }); i >= 0 {
		t := trials[i]
		warning := diag.Warningf(pos, "given %s, %s", t.corruptions[t.tried-1].describe(), t.fault.Message)
		warning.Hint = "make the checker reject such an output, or a submission that prints it gets a judge error"
		warnings = append(warnings, warning)
	}
	return warnings
}

// compareAsExamples puts first the corruptions of cases that can list outputs, and among those the shortest.
func compareAsExamples(a, b corruption) int {
	switch {
	case a.of.isInCaseSet() == b.of.isInCaseSet():
		return cmp.Compare(len(a.of.answer), len(b.of.answer))
	case a.of.isInCaseSet():
		return -1
	}
	return 1
}

func (c *parsedCase) isInCaseSet() bool { return c.InputPos.File != "" }

// describe names the case, the line, and the text before and after the change.
func (c corruption) describe() string {
	before := strings.Join(strings.Fields(c.of.answer[c.start:c.end]), " ")
	after := strings.Join(strings.Fields(c.with), " ")
	before, after = aroundDifference(before, after)
	where := fmt.Sprintf("in line %d of the answer of %s", 1+strings.Count(c.of.answer[:c.start], "\n"), c.of.Name)
	if after == "" {
		return fmt.Sprintf("%q left out %s", before, where)
	}
	return fmt.Sprintf("%q changed to %q %s", before, after, where)
}

// aroundDifference shortens two long texts to the part where they begin to differ.
func aroundDifference(a, b string) (shortA, shortB string) {
	const (
		maxWidth = 40
		context  = 10
	)
	runesA, runesB := []rune(a), []rune(b)
	same := 0
	for same < min(len(runesA), len(runesB)) && runesA[same] == runesB[same] {
		same++
	}
	if same > maxWidth-context {
		a = text.Ellipsis + string(runesA[same-context:])
		b = text.Ellipsis + string(runesB[same-context:])
	}
	return text.Truncate(a, maxWidth), text.Truncate(b, maxWidth)
}

// howToList says how to make a test of the corrupted output, or to declare it right.
func howToList(p *problem.Problem, c corruption) string {
	const maxQuoted = 120
	output := "that output"
	if whole := strings.TrimSpace(c.output()); len(whole) <= maxQuoted {
		output = fmt.Sprintf("the output %q", whole)
	}
	switch {
	case p.Storage.ReadOnly:
		return fmt.Sprintf("if %s is right, add it to the valid outputs with which the package tests its checker", output)
	case c.of.isInCaseSet():
		return fmt.Sprintf(`list %s under the case's "reject:", or under "accept:" if it is right`, output)
	}
	return fmt.Sprintf(`write the case in a case set, and list %s under its "reject:", or under "accept:" if it is right`, output)
}
