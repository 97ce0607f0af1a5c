package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Glyph is a verdict in one column. The zero verdict is a case still to come.
func Glyph(v problem.Verdict) string {
	switch v {
	case "":
		return " "
	case problem.Accepted:
		return "·"
	case problem.Skipped:
		return "-"
	default:
		return string(v[:1])
	}
}

func Widest(names []string) (width int) {
	for _, name := range names {
		width = max(width, text.Width(text.Visible(name)))
	}
	return width
}

// Points writes a score with no needless digits.
func Points(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }

// ScoreOutOf writes "40 of 100 points". A problem without a bound has 0 as its most.
func ScoreOutOf(score, most float64) string {
	if most == 0 {
		return Points(score) + " points"
	}
	return Points(score) + " of " + Points(most) + " points"
}

// CreditNote says what a checker awarded, unless that is everything.
func CreditNote(c grade.Credit) string {
	switch {
	case c.Scale == problem.Points:
		return fmt.Sprintf("%.6g points", c.Value)
	case c.Scale == problem.Fraction && c.Value < 1:
		return fmt.Sprintf("%.4g%% of the points", 100*c.Value)
	}
	return ""
}

func PadRight(s string, width int) string {
	return s + strings.Repeat(" ", max(width-text.Width(s), 0))
}

func Round(x, steps float64) float64 { return math.Round(x*steps) / steps }

func SeverityCounts(findings []diag.Finding) []string {
	var counts []string
	for _, severity := range []diag.Severity{diag.SeverityError, diag.SeverityWarning} {
		if n := diag.Count(findings, severity); n > 0 {
			counts = append(counts, text.Count(n, string(severity)))
		}
	}
	return counts
}
