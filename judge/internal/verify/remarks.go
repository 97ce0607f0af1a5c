package verify

import (
	"fmt"
	"math"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// skippedSolutions warns of each solution that could not be run. It adds an error if no accepted solution could.
func skippedSolutions(p *problem.Problem, solutions []Solution) []diag.Finding {
	var findings []diag.Finding
	acceptedRan := false
	for _, s := range solutions {
		if s.Report == nil {
			findings = append(findings, diag.Warningf(diag.Pos{File: s.Source.Path}, "skipped: %s", s.Skipped))
		} else if mustPass(s.Solution) {
			acceptedRan = true
		}
	}
	if !acceptedRan {
		const message = "no accepted solution could be run, so nothing shows that the cases can be passed"
		findings = append(findings, errorAt(diag.Pos{File: p.Path}, message))
	}
	return findings
}

// singleCaseFailures notes each wrong solution that only one case catches, since a similar solution may well pass.
func singleCaseFailures(solutions []Solution) []diag.Finding {
	var notes []diag.Finding
	for _, s := range solutions {
		if !s.OK() {
			continue
		}
		cases := len(s.Report.Cases)
		failure := s.Report.FirstFailure()
		if failure != nil && cases > 1 && s.Report.Count(problem.Accepted) == cases-1 {
			notes = append(notes, diag.Finding{
				Severity: diag.SeverityNote,
				Pos:      diag.Pos{File: s.Source.Path},
				Message:  fmt.Sprintf("only the case %s fails it", failure.Name),
			})
		}
	}
	return notes
}

// scoreWarnings reports the scores that do not fit a problem's grading rules.
// They are not errors, because the tools that such packages are written for only warn of them.
func scoreWarnings(p *problem.Problem, solutions []Solution) []diag.Finding {
	grading := p.Grading()
	if grading == nil {
		return nil
	}
	best := grading.Best()
	hasBest := !grading.PassFail && !math.IsInf(best, 0)
	var warnings []diag.Finding
	for _, s := range solutions {
		if !s.OK() {
			continue
		}
		for _, warning := range s.Report.OutOfRange {
			warning.Message = s.Name + ": " + warning.Message
			warnings = append(warnings, warning)
		}
		score := s.Report.Score
		for _, e := range s.Expect {
			expectsBest := e.Share == problem.FullScore
			if e.Lenient && hasBest && expectsBest != (score == best) {
				pos := diag.Pos{File: s.Source.Path}
				warnings = append(warnings, diag.Warningf(pos, "expected %s, got %v where the best is %v", e.Share, score, best))
			}
		}
	}
	return warnings
}
