package verify

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// corruptionKind is a way to change right answers so that they are very likely wrong.
type corruptionKind struct {
	// description completes "the checker accepts", and remedy completes "make the checker".
	description, remedy string
	// needed is how many corruptions of one series the checker must accept before that is evidence.
	needed int
	// breaksPattern means that the corruption breaks a pattern which all the answers follow. It is then evidence
	// even if the checker rejects others of the series, as it may for some other reason.
	breaksPattern bool
	find          func(sites) []corruption
}

// corruptionKinds lists the kinds, with those first whose warnings say the most.
func corruptionKinds() []corruptionKind {
	return []corruptionKind{
		{
			find: swapOutcomes, needed: 2,
			description: "another outcome than the jury's",
			remedy:      "compare the outcome with the jury's answer",
		},
		{
			find: changeRearrangedWords, needed: 2, breaksPattern: true,
			description: "a word with other characters than the input's, though every answer rearranges those",
			remedy:      "count the characters in both",
		},
		{
			find: changePermutations, needed: 2, breaksPattern: true,
			description: "a list that is no permutation, though every answer has one",
			remedy:      "check that each item is used exactly once",
		},
		{
			find: cutCountedLists, needed: 3,
			description: "a list that is cut down to one item",
			remedy:      "check that the list is complete, or as good as the jury's",
		},
		{
			find: changeClaims, needed: 4,
			description: "other values for the number before the solution",
			remedy:      "compute that number from the solution",
		},
		{
			find: moveNumbersOutOfRange, needed: 3,
			description: "a number that is far out of range",
			remedy:      "read every number, and check its range",
		},
		{
			find: wrapIndexes, needed: 3,
			description: "a negative index",
			remedy:      "check the range of each index",
		},
		{
			find: repeatOneItem, needed: 4,
			description: "a list whose items are all the same",
			remedy:      "check the items against the input and against each other",
		},
		{
			find: reorderPermutations, needed: 6,
			description: "a permutation in any order",
			remedy:      "check the order against the input, and compute any cost from it",
		},
		{
			find: replaceMembers, needed: 6,
			description: "a list with another item in it",
			remedy:      "check the items against the input, and compute any cost from them",
		},
		{
			find: lowerLoneNumbers, needed: 6,
			description: "any smaller number",
			remedy:      "check the number against the input, or against the jury's",
		},
		{
			find: shiftReals, needed: 4,
			description: "a number that is off by 2% or by 0.02",
			remedy:      "use the tolerance that the statement gives",
		},
		{
			find: insertForeignCharacters, needed: 3,
			description: "a character that is in neither the input nor the answer",
			remedy:      "check every character",
		},
		{
			find: resizeWords, needed: 4,
			description: "a word of another length",
			remedy:      "check the length",
		},
		{
			find: dropEnds, needed: 3,
			description: "an output whose end is missing",
			remedy:      "reject an output that ends early",
		},
	}
}

// edit replaces a part of an answer.
type edit struct {
	span
	with string
}

func (e edit) applyTo(answer string) string { return answer[:e.start] + e.with + answer[e.end:] }

// series names corruptions of one kind that are alike, and so are weighed together.
type series struct {
	place    place
	endsFile bool
	variant  string
}

// corruption is one change to the answer of one case.
type corruption struct {
	edit
	of     *parsedCase
	series series
	// control, if set, is another output. If the checker accepts that too, then the problem seems to
	// leave this part of the output free, and the corruption is no evidence.
	control *edit
	// juryControl, if set, changes the jury's answer. Unless the checker then rejects the true answer, it
	// does not compare this part with the jury's, and the corruption is no evidence.
	juryControl *edit
}

func (c corruption) output() string { return c.applyTo(c.of.answer) }

// corrupt returns the corruption that replaces a part of this test's answer.
func (t testAnswer) corrupt(part span, with string) corruption {
	return corruption{edit: edit{part, with}, of: t.of}
}

// corrupt returns the corruption that replaces this line.
func (l lineSite) corrupt(variant string, tokens []string) corruption {
	c := l.test.corrupt(l.span(), strings.Join(tokens, " "))
	c.series = series{place: l.place, variant: variant}
	return c
}

// corrupt returns the corruption that replaces this token.
func (t tokenSite) corrupt(variant, with string) corruption {
	c := t.in.test.corrupt(t.span, with)
	c.series = series{place: t.place, variant: variant}
	return c
}

// corruptUnlessOptional is corrupt for a token that may be in a remark which the checker is right to ignore.
func (t tokenSite) corruptUnlessOptional(variant, with string) corruption {
	c := t.corrupt(variant, with)
	firstWord := slices.IndexFunc(t.in.tokens, func(other token) bool { return !other.isNumber() })
	if firstWord >= 0 && t.in.tokens[firstWord].start <= t.start {
		c.control = &edit{span: t.in.tokens[firstWord].through(t.in.span())}
	}
	return c
}

// withFileEnds adds a series for the last of several tests, which a checker may never read.
// It has the corruptions of the last token there.
func withFileEnds(corruptions []corruption) []corruption {
	all := slices.Clone(corruptions)
	for _, c := range corruptions {
		lastLine := c.of.lines[len(c.of.lines)-1]
		if len(c.of.lines) > 1 && c.end == lastLine.span().end {
			c.series = series{endsFile: true, variant: c.series.variant}
			all = append(all, c)
		}
	}
	return all
}

// swapOutcomes replaces the answer of a test with an outcome that is all the answer of another, such as "NO".
func swapOutcomes(s sites) []corruption {
	var corruptions []corruption
	for _, outcome := range bareOutcomes(s) {
		for _, test := range s.tests {
			if !strings.EqualFold(test.outcome, outcome) {
				c := test.corrupt(test.span, outcome)
				c.series = series{endsFile: test.endsFile, variant: outcome}
				corruptions = append(corruptions, c)
			}
		}
	}
	return corruptions
}

// bareOutcomes returns a few outcomes that are all the answer of some test. If there are none,
// it returns the usual refusals, unless one of those could pass for a solution.
func bareOutcomes(s sites) []string {
	const maxOutcomes = 3
	var bare []string
	for _, test := range s.tests {
		isValue := test.outcome == "-1" && hasNegativeValues(s)
		if test.outcome != "" && len(test.body) == 0 && !isValue {
			bare = append(bare, test.outcome)
		}
	}
	bare = lists.Unique(bare)
	switch {
	case slices.ContainsFunc(bare, func(outcome string) bool { return !isConsent(outcome) }):
		return bare[:min(maxOutcomes, len(bare))]
	case slices.ContainsFunc(s.tests, func(test testAnswer) bool { return isConsent(test.outcome) }):
		return []string{"NO", "No", "IMPOSSIBLE"}
	case slices.ContainsFunc(s.lines, lineSite.isInListOfNumbers):
		return []string{"-1", "NO", "IMPOSSIBLE"}
	}
	return nil
}

// hasNegativeValues reports whether some test's whole answer is a number below -1, so that -1 is a value like any other.
func hasNegativeValues(s sites) bool {
	return slices.ContainsFunc(s.tokens, func(t tokenSite) bool {
		value, ok := t.integer()
		return ok && value < -1 && t.span == t.in.test.span
	})
}

// dropEnds drops the last of several tests, or else the last number of a list that ends the answer.
func dropEnds(s sites) []corruption {
	var corruptions []corruption
	for _, test := range s.tests {
		if test.endsFile {
			c := test.corrupt(test.span, "")
			c.series.endsFile = true
			corruptions = append(corruptions, c)
		}
	}
	for _, l := range s.lines {
		all := l.test.of.lines
		endsAnswer := l.last() == all[len(all)-1].last()
		if endsAnswer && l.isInListOfNumbers() {
			corruptions = append(corruptions, l.test.corrupt(l.last().span, ""))
		}
	}
	return corruptions
}
