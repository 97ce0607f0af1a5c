package harden

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
)

// coverage records the bounds, sizes and varieties that the problem's cases and the proposals so far have.
type coverage struct {
	format *format.Format
	bounds *check.Coverage
	// mostValues holds, for each kind of answer, how many values the largest input with that answer has.
	mostValues map[string]int
	// varieties holds the variety of each input.
	varieties []int
}

func newCoverage(f *format.Format) *coverage {
	return &coverage{format: f, bounds: check.NewCoverage(f), mostValues: map[string]int{}}
}

func (c *coverage) add(ctx context.Context, solved SolvedInput) {
	_ = check.Input(ctx, c.format, "", bytes.NewReader(solved.Input), c.bounds) // An invalid input reaches no bounds.
	kind := c.kindOfFile(solved)
	c.mostValues[kind] = max(c.mostValues[kind], countValues(solved.Input))
	c.varieties = append(c.varieties, variety(solved.Input))
}

// kindOfFile returns the kind of a whole file's answer. It is empty if a file may hold many tests, because the
// start of such an answer says little about the file.
func (c *coverage) kindOfFile(solved SolvedInput) string {
	if c.format.MaxTests() > 1 {
		return ""
	}
	return kindOfAnswer(solved.Answer)
}

// hasAsLarge reports whether some input with the same kind of answer is nearly as large as this one, or larger.
func (c *coverage) hasAsLarge(solved SolvedInput) bool {
	return c.mostValues[c.kindOfFile(solved)] >= countValues(solved.Input)*9/10
}

// reaches reports whether some input reaches a bound.
func (c *coverage) reaches(bound check.Bound) bool {
	return !slices.ContainsFunc(c.bounds.Missing(), func(missing check.Bound) bool {
		return missing.Message == bound.Message && missing.Pos == bound.Pos
	})
}

// countValues returns about how many values an input holds.
func countValues(input []byte) int {
	return bytes.Count(input, []byte(" ")) + bytes.Count(input, []byte("\n"))
}

// variety counts the different values near the start of an input.
func variety(input []byte) int {
	const maxBytes = 16 << 10
	values := strings.Fields(string(input[:min(len(input), maxBytes)]))
	slices.Sort(values)
	return len(slices.Compact(values))
}

// hasSimilarVariety reports whether one of some varieties is within a factor of two of the wanted one.
func hasSimilarVariety(varieties []int, wanted int) bool {
	return slices.ContainsFunc(varieties, func(v int) bool { return wanted/2 < v && v < 2*wanted })
}
