package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/html"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/junit"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

func verifyCommand() command {
	return command{
		name: "verify", summary: "find out whether problems are ready for a contest", arguments: "[PROBLEM...]",
		details: `It validates the cases, tests the validators and the checker, holds each known
solution to what is expected of it, and weighs the time limit. Without PROBLEM it
takes the whole workspace. Results are remembered until what they depend on changes.`,
		examples: []string{"gavel verify", "gavel verify sum --verbose --write-limit", "gavel verify --sanitize --junit report.xml --html report.html"},
		flags: append([]cli.Flag{
			switchFlag("verbose", "show the grid, and which cases fail which solutions", "v"),
			switchFlag("all", "run every case, even after a solution's second time-out"),
			switchFlag("sanitize", "build C and C++ with the address and undefined-behaviour sanitizers"),
			switchFlag("write-limit", "store the proposed time limit in the spec"),
			valueFlag("junit", "write a JUnit report to `FILE`"),
			valueFlag("html", "write a page with the grid, times and diffs to `FILE`"),
		}, coordinatorFlags()...),
		run: verifyProblems,
	}
}

func verifyProblems(c *call) (int, error) {
	if c.flags.Bool("sanitize") && c.flags.Bool("write-limit") {
		return 0, diag.Errorf(diag.Pos{}, "--write-limit cannot go with --sanitize, which changes the times")
	}
	names, err := c.problemNames()
	if err = errors.Join(err, c.checkReportFiles("junit", "html")); err != nil {
		return 0, err
	}
	if err := c.openCluster(); err != nil {
		return 0, err
	}
	var reports []*verify.Report
	worst := verify.Ready
	for _, name := range names {
		report, err := c.verifyOne(name, len(names) == 1 && len(c.line.arguments) == 1)
		if err != nil {
			return 0, err
		}
		reports, worst = append(reports, report), max(worst, report.Outcome)
	}
	err = errors.Join(
		c.writeReport("junit", func() ([]byte, error) { return junit.Verify(reports) }),
		c.writeReport("html", func() ([]byte, error) { return html.Verify(reports) }))
	if err != nil {
		return 0, err
	}
	code := [...]int{verify.Ready: exitOK, verify.NotReady: exitFailed, verify.BadSpec: exitUsage, verify.JudgeError: exitJudgeError}[worst]
	return code, c.report(func() json.Document { return json.Verify(reports) }, func() {
		c.warn(c.engine.Warnings)
		terminal.VerifyTotal(c.out, reports)
	})
}

// problemNames is the arguments, or else every problem of the workspace.
func (c *call) problemNames() ([]string, error) {
	if len(c.line.arguments) > 0 {
		return c.line.arguments, nil
	}
	ids, err := workspaceProblems()
	if err == nil && len(ids) == 0 {
		err = diag.Errorf(diag.Pos{}, "the workspace has no problems").WithHint(`make one with "gavel new ID"`)
	}
	return ids, err
}

// verifyOne goes on past a problem that cannot be loaded, unless that is all there is to do.
func (c *call) verifyOne(name string, alone bool) (*verify.Report, error) {
	var report *verify.Report
	p, err := c.load(name)
	if err == nil && c.flags.Bool("write-limit") {
		err = spec.CheckWritable(p)
	}
	switch {
	case err != nil && alone:
		return nil, err
	case err != nil:
		report = verify.Unloadable(name, err)
	default:
		report, err = verify.Run(c.ctx, c.engine, p, verify.Options{
			Sanitize: c.flags.Bool("sanitize"), AllCases: c.flags.Bool("all"),
		})
		if err == nil && c.flags.Bool("write-limit") {
			err = writeLimit(report)
		}
		if err != nil {
			return nil, err
		}
	}
	c.status.Set("")
	terminal.Verify(c.out, report, c.flags.Bool("verbose"))
	return report, nil
}

func writeLimit(r *verify.Report) error {
	outcome := diag.Warningf(diag.Pos{File: r.Problem.Path}, "the time limit was left as it is, since none is known to fit")
	if t := r.Timing; t != nil && t.Fits {
		outcome.Severity, outcome.Message = diag.SeverityNote, "the time limit is "+units.Duration(t.Limit)+" already"
		if t.Proposed != t.Limit {
			if err := spec.WriteTimeLimit(r.Problem, t.Proposed); err != nil {
				return err
			}
			outcome.Message, outcome.Hint = "the time limit is now "+units.Duration(t.Proposed), "the verdicts above are under the old limit; verify again"
		}
	}
	r.Findings = append(r.Findings, outcome)
	return nil
}
