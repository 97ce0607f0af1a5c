package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/exporting"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

func exportCommand() command {
	return command{
		name: "export", summary: "write a package for DOMjudge or Kattis", arguments: "PROBLEM",
		details: `Generated cases and answers are written out, and validators are adapted to the
ICPC protocol. What the package cannot say is listed. Nothing is overwritten.`,
		examples: []string{"gavel export sum --output sum.zip", "gavel export sum --format icpc-legacy --output out/sum"},
		flags: []cli.Flag{
			valueFlag("format", "the `FORMAT`: icpc (2025-09, the default) or icpc-legacy"),
			valueFlag("output", "a new `PATH`: a folder, or a .zip file (default: ID.zip)", "o"),
		},
		run: exportProblem,
	}
}

func exportProblem(c *call) (int, error) {
	options := exporting.Options{
		Format:   exporting.DefaultFormat,
		Output:   c.flags.String("output"),
		Progress: func(stage grade.Stage, done, total int) { c.status.Count(string(stage), done, total) },
	}
	if err := parseFlag(c, "format", &options.Format, oneOf[string](exporting.Formats())); err != nil {
		return 0, err
	}
	judge, err := c.open()
	if err != nil {
		return 0, err
	}
	c.warn(judge.Problem.Warnings)
	report, err := exporting.Run(c.ctx, judge, options)
	if err != nil {
		return 0, err
	}
	return exitOK, c.report(func() json.Document { return json.Export(report) }, func() { terminal.Export(c.out, report) })
}
