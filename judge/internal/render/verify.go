package render

import (
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// VerifyTotal sums up all the problems of one `gavel verify`. It reports whether
// all are ready, with phrases such as "1 of 3 problems" and "2 errors".
func VerifyTotal(reports []*verify.Report) (ready bool, phrases []string) {
	var findings []diag.Finding
	for _, r := range reports {
		findings = append(findings, r.AllFindings()...)
	}
	notReady := lists.Count(reports, func(r *verify.Report) bool { return r.Outcome != verify.Ready })
	problems := text.Count(len(reports), "problem")
	if notReady > 0 {
		problems = fmt.Sprintf("%d of %s", notReady, problems)
	}
	return notReady == 0, append([]string{problems}, SeverityCounts(findings)...)
}

// CheckerDoubt returns the words that must follow "ready" if some checkers seem weak, or else "".
func CheckerDoubt(reports []*verify.Report) string {
	weak := lists.Count(reports, func(r *verify.Report) bool { return r.Checks.WeakChecker })
	if weak == 0 {
		return ""
	}
	return fmt.Sprintf(", but %s may be weak", text.Count(weak, "checker"))
}

// VerifySummary sums up one problem in phrases such as "12 cases" and "3 of 4 solutions as expected".
func VerifySummary(r *verify.Report) []string {
	if len(r.Cases) == 0 {
		return nil
	}
	var skipped, ran, remembered int
	for _, s := range r.Solutions {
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
	asExpected := lists.Count(r.Solutions, verify.Solution.OK)
	solutions := fmt.Sprintf("%d of %s as expected", asExpected, text.Count(len(r.Solutions), "solution"))
	if skipped > 0 {
		solutions += fmt.Sprintf(", %d skipped", skipped)
	}
	phrases := []string{text.Count(len(r.Cases), "case"), solutions}
	if remembered > 0 {
		phrases = append(phrases, fmt.Sprintf("%s of %s remembered", text.Number(remembered), text.Count(remembered+ran, "run")))
	}
	return phrases
}

// ChecksTried counts what the validators and the checker were tried on.
func ChecksTried(c verify.Checks) []string {
	phrases := appendCount(nil, c.Inputs, "input")
	phrases = appendCount(phrases, c.InvalidInputs, "invalid input")
	phrases = appendCount(phrases, c.Outputs, "known output")
	phrases = appendCount(phrases, c.Junk, "junk output")
	return appendCount(phrases, c.Corrupted, "corrupted answer")
}

// TimingLines says how close the solutions come to the time limit, and how the proposed limit was worked out.
func TimingLines(t *verify.Timing) []string {
	percentOfLimit := func(d time.Duration) float64 { return 100 * float64(d) / float64(t.Limit) }
	lines := []string{fmt.Sprintf("slowest accepted: %s, %.1f%% of the limit of %s (%s on %s)",
		t.Slowest, percentOfLimit(t.Slowest.Time), units.Duration(t.Limit), t.Slowest.Solution, t.Slowest.Case)}
	if slow := t.TooSlow; slow != nil {
		lines = append(lines, fmt.Sprintf("fastest too slow: %s, %.0f%% of the limit (%s on %s)",
			slow, percentOfLimit(slow.Time), slow.Solution, slow.Case))
	}
	return append(lines, proposedLimit(t))
}

func proposedLimit(t *verify.Timing) string {
	if t.Slowest.AtLeast {
		return "no limit is proposed, since an accepted solution had to be stopped"
	}
	line := fmt.Sprintf("proposed limit: %v × %s = %s, rounded up to %s",
		t.Margins.Accepted, units.Duration(t.Slowest.Time), units.Duration(t.Needed()), units.Duration(t.Proposed))
	relation, conclusion := "≤", ""
	if !t.Fits {
		relation, conclusion = ">", ", so it does not fit"
	}
	if slow := t.TooSlow; slow != nil {
		line += fmt.Sprintf("; %v × %s %s %s", t.Margins.TooSlow, units.Duration(t.Proposed), relation, units.Duration(slow.Time))
	}
	return line + conclusion
}
