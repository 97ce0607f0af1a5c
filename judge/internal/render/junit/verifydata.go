package junit

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// Verify has a suite for each problem: one test for the problem itself, and one for each solution.
func Verify(reports []*verify.Report) ([]byte, error) {
	return junit("gavel verify", render.Each(reports, func(r *verify.Report) junitSuite {
		own, remarks := newJUnitCase(r.ID, "spec, cases and checker", 0), terminal.Plain(func(p *terminal.Printer) { terminal.Findings(p, r.Findings) })
		switch {
		case diag.Count(r.Findings, diag.SeverityError) == 0:
			own.Output = remarks
		case r.Outcome == verify.NotReady:
			own.Failure = newJUnitMessage(remarks)
		default:
			own.Error = newJUnitMessage(remarks)
		}
		cases := render.Each(r.Solutions, func(s verify.Solution) junitCase { return solutionJUnit(r.ID, s) })
		return junitSuite{Name: text.Visible(r.ID), Cases: append([]junitCase{own}, cases...)}
	}))
}

func solutionJUnit(suite string, s verify.Solution) junitCase {
	if s.Report == nil {
		c := newJUnitCase(suite, s.Name, 0)
		c.Skipped = newJUnitMessage(s.Skipped)
		return c
	}
	c := newJUnitCase(suite, s.Name, totalTime(s.Report))
	message := newJUnitMessage(strings.Join(render.Each(s.Breaches, func(b verify.Breach) string { return b.Message }), "\n"))
	if s.Report.Verdict == problem.JudgeError {
		c.Error = message
	} else if !s.OK() {
		c.Failure = message
	}
	return c
}
