package terminal

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// Verify prints the report on one problem. Unless it is verbose, it shows the grid only if a solution is not as expected.
func Verify(p *Printer, r *verify.Report, verbose bool) {
	p.printf("%s %s\n", p.checkMark(r.Outcome == verify.Ready), p.headline(text.Visible(r.ID), render.VerifySummary(r)...))
	if r.Timing != nil {
		for _, line := range render.TimingLines(r.Timing) {
			p.paragraph(line)
		}
	}
	tried := render.ChecksTried(r.Checks)
	if verbose && len(tried) > 0 {
		p.paragraph("tried: " + strings.Join(tried, ", "))
	}
	unexpected := slices.ContainsFunc(r.Solutions, func(s verify.Solution) bool { return len(s.Unmet) > 0 })
	if verbose || unexpected {
		p.blankLine()
		printGrid(p, r.Solutions)
		p.blankLine()
	}
	if verbose {
		printFailingCases(p, r)
		p.blankLine()
	}
	Findings(p, r.Findings)
	for _, s := range r.Solutions {
		printUnmet(p, s)
	}
	p.blankLine()
}

// printUnmet prints each expectation that a solution does not meet, with the evidence.
func printUnmet(p *Printer, s verify.Solution) {
	for _, unmet := range s.Unmet {
		Findings(p, []diag.Finding{unmet.Finding})
		if unmet.Case != nil {
			Detail(p, unmet.Case.Detail, unmet.Case.Stderr)
		} else if failure := s.Report.Program.Failure; failure != nil {
			p.Log("compiler", failure.Log, logLines)
		}
	}
}

// VerifyTotal prints the last line of `gavel verify`, which says whether all the problems are ready.
func VerifyTotal(p *Printer, reports []*verify.Report) {
	ready, phrases := render.VerifyTotal(reports)
	title := p.bad("not ready")
	if doubt := render.CheckerDoubt(reports); ready && doubt != "" {
		title = p.warn("ready" + doubt)
	} else if ready {
		title = p.good("ready")
	}
	p.println(p.headline(title, phrases...))
}
