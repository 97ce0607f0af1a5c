package render

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Points writes a score with no needless digits.
func Points(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }

// ScoreOutOf writes "40 of 100 points". A maxScore of 0 means that the score has no upper bound.
func ScoreOutOf(score, maxScore float64) string {
	if maxScore == 0 {
		return Points(score) + " points"
	}
	return Points(score) + " of " + Points(maxScore) + " points"
}

// Round rounds x to a number of decimal places.
func Round(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale) / scale
}

// CreditNote says what a checker awarded for a case. It is empty if the case earned its full worth.
func CreditNote(c score.Credit) string {
	switch {
	case c.Scale == problem.Points:
		return fmt.Sprintf("%.6g points", c.Value)
	case c.Scale == problem.Fraction && c.Value < 1:
		return fmt.Sprintf("%.4g%% of the points", 100*c.Value)
	}
	return ""
}

// SeverityCounts counts errors and warnings, as in "1 error" and "2 warnings". It leaves out a count of zero.
func SeverityCounts(findings []diag.Finding) []string {
	phrases := appendCount(nil, diag.Count(findings, diag.SeverityError), "error")
	return appendCount(phrases, diag.Count(findings, diag.SeverityWarning), "warning")
}

// appendCount appends a phrase such as "3 inputs", unless n is zero.
func appendCount(phrases []string, n int, noun string) []string {
	if n == 0 {
		return phrases
	}
	return append(phrases, text.Count(n, noun))
}
