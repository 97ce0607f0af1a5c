package render

import (
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

func SlowestTime(r *grade.Report) string {
	var slowest time.Duration
	for _, c := range r.Cases {
		slowest = max(slowest, c.Time)
	}
	return units.Duration(slowest)
}

// VerifySummary sums a report up.
func VerifySummary(r *verify.Report) (parts []string) {
	if len(r.Cases) == 0 {
		return nil
	}
	var ok, skipped, ran, remembered int
	for _, s := range r.Solutions {
		if s.OK() {
			ok++
		}
		if s.Report == nil {
			skipped++
			continue
		}
		for _, c := range s.Report.Cases {
			if c.Remembered {
				remembered++
			} else if c.Verdict != problem.Skipped {
				ran++
			}
		}
	}
	parts = []string{text.Count(len(r.Cases), "case"), fmt.Sprintf("%d of %s as expected", ok, text.Count(len(r.Solutions), "solution"))}
	if skipped > 0 {
		parts[1] += fmt.Sprintf(", %d skipped", skipped)
	}
	if remembered > 0 {
		parts = append(parts, fmt.Sprintf("%s of %s remembered", text.Number(remembered), text.Count(remembered+ran, "run")))
	}
	return parts
}

func ChecksTried(c verify.Checks) (parts []string) {
	add := func(n int, noun string) {
		if n > 0 {
			parts = append(parts, text.Count(n, noun))
		}
	}
	add(c.Inputs, "input")
	add(c.InvalidInputs, "invalid input")
	add(c.Outputs, "known output")
	add(c.Junk, "junk output")
	return parts
}

// TimingLines shows the margins of the limit, and the arithmetic of the proposal.
func TimingLines(t *verify.Timing) []string {
	limit := float64(t.Limit)
	lines := []string{fmt.Sprintf("slowest accepted: %s, %.1f%% of the limit of %s (%s on %s)",
		t.Slowest, 100*float64(t.Slowest.Time)/limit, units.Duration(t.Limit), t.Slowest.Solution, t.Slowest.Case)}
	proposal := fmt.Sprintf("proposed limit: %v × %s = %s, rounded up to %s", t.Margins.Accepted, units.Duration(t.Slowest.Time), units.Duration(t.Needed()), units.Duration(t.Proposed))
	if slow := t.TooSlow; slow != nil {
		lines = append(lines, fmt.Sprintf("fastest too slow: %s, %.0f%% of the limit (%s on %s)", slow, 100*float64(slow.Time)/limit, slow.Solution, slow.Case))
		relation := "≤"
		if !t.Fits {
			relation = ">"
		}
		proposal += fmt.Sprintf("; %v × %s %s %s", t.Margins.TooSlow, units.Duration(t.Proposed), relation, units.Duration(slow.Time))
	}
	if t.Slowest.AtLeast {
		proposal = "no limit is proposed, since an accepted solution had to be stopped"
	} else if !t.Fits {
		proposal += ", so it does not fit"
	}
	return append(lines, proposal)
}
