package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// Verify prints one problem's report. Unless it is verbose, the grid shows only if a solution is amiss.
func Verify(p *Printer, r *verify.Report, verbose bool) {
	mark := p.good("✓")
	if r.Outcome != verify.Ready {
		mark = p.bad("✗")
	}
	p.printf("%s %s\n", mark, strings.Join(append([]string{p.bold(text.Visible(r.ID))}, render.VerifySummary(r)...), p.dim(" · ")))
	if r.Timing != nil {
		for _, line := range render.TimingLines(r.Timing) {
			p.printWrapped("", line)
		}
	}
	if verbose && len(render.ChecksTried(r.Checks)) > 0 {
		p.printWrapped("", "tried: "+strings.Join(render.ChecksTried(r.Checks), ", "))
	}
	if verbose || slices.ContainsFunc(r.Solutions, func(s verify.Solution) bool { return len(s.Breaches) > 0 }) {
		p.printf("\n")
		if p.grid(r); verbose {
			p.printf("\n")
			p.failures(r)
		}
		p.printf("\n")
	}
	Findings(p, r.Findings)
	for _, s := range r.Solutions {
		for _, breach := range s.Breaches {
			if Findings(p, []diag.Finding{breach.Finding}); breach.Case != nil {
				Detail(p, breach.Case.Detail, breach.Case.Stderr)
			} else if failure := s.Report.Program.Failure; failure != nil {
				p.Log("compiler", failure.Log, logLines)
			}
		}
	}
	p.printf("\n")
}

// VerifyTotal prints the last line of `verify`.
func VerifyTotal(p *Printer, reports []*verify.Report) {
	var findings []diag.Finding
	ready := 0
	for _, r := range reports {
		if findings = append(findings, r.AllFindings()...); r.Outcome == verify.Ready {
			ready++
		}
	}
	parts := []string{p.bold(p.good("ready")), text.Count(len(reports), "problem")}
	if ready < len(reports) {
		parts = []string{p.bold(p.bad("not ready")), fmt.Sprintf("%d of %s", len(reports)-ready, text.Count(len(reports), "problem"))}
	}
	p.printf("%s\n", strings.Join(append(parts, render.SeverityCounts(findings)...), p.dim(" · ")))
}
