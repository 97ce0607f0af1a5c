package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/exporting"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

func exportCommand() command {
	return command{
		name:      "export",
		summary:   "write a package for DOMjudge or Kattis, or a workspace for students",
		arguments: "PROBLEM...",
		details: `Generated cases and answers are written out, and validators are adapted to the
ICPC protocol. What the package cannot say is listed. Nothing is overwritten.

--format student writes a workspace with only the visible cases, and with no
reference, solution or generator. It alone takes several problems.`,
		examples: []string{
			"gavel export sum --output sum.zip",
			"gavel export sum --format icpc-legacy --output out/sum",
			"gavel export sum maze --format student --output lab1.zip",
		},
		flags: []cli.Flag{
			valueFlag("format", "the `FORMAT`: icpc (2025-09, the default), icpc-legacy or student"),
			valueFlag("output", "a new `PATH`: a folder, or a .zip file (default: ID.zip or ID-student.zip)", "o"),
		},
		run: exportProblem,
	}
}

func exportProblem(c *call) (int, error) {
	options := exporting.Options{
		Format: exporting.DefaultFormat,
		Output: c.flags.String("output"),
	}
	err := parseFlag(c.flags, "format", &options.Format, oneOf[string](exporting.Formats()))
	if err != nil {
		return 0, err
	}
	var problems []*problem.Problem
	for _, name := range c.line.arguments {
		p, err := c.load(name)
		if err != nil {
			return 0, err
		}
		problems = append(problems, p)
	}
	e, err := c.openEngine()
	if err != nil {
		return 0, err
	}
	c.hold.begin()
	report, err := exporting.Run(c.ctx, e, problems, options)
	if err != nil {
		for _, p := range problems {
			c.warn(p.Warnings...) // A skipped file may be the cause.
		}
		return 0, err
	}
	c.warn(report.Warnings...)
	return exitOK, c.report(json.Export(report), func() { terminal.Export(c.out, report) })
}
