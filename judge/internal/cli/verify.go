package cli

import (
	"errors"
	"slices"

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
		name:      "verify",
		summary:   "find out whether problems are ready for a contest",
		arguments: "[PROBLEM...]",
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
	names, err := problemsToVerify(c)
	if err == nil && (c.flags.IsSet("junit") || c.flags.IsSet("html")) {
		err = c.flags.checkReportFiles(pathsToVerify(c, names), "junit", "html")
	}
	if err != nil {
		return 0, err
	}
	e, err := openEngineWithWorkers(c)
	if err != nil {
		return 0, err
	}

	var reports []*verify.Report
	var limitErrs []error
	worst := verify.Ready
	for _, name := range names {
		report, err := verifyOne(c, name)
		if err != nil {
			return 0, err
		}
		if c.flags.Bool("write-limit") && report.Problem != nil {
			limitErrs = append(limitErrs, writeTimeLimit(report))
		}
		c.status.Set("")
		terminal.Verify(c.out, report, c.flags.Bool("verbose"))
		reports = append(reports, report)
		worst = max(worst, report.Outcome)
	}

	err = errors.Join(limitErrs...)
	if err == nil {
		err = c.flags.writeReports(renderers{
			"junit": func() ([]byte, error) { return junit.Verify(reports) },
			"html":  func() ([]byte, error) { return html.Verify(reports) },
		})
	}
	show := func() {
		c.warn(e.Warnings...)
		terminal.VerifyTotal(c.out, reports)
	}
	exitCodes := map[verify.Outcome]int{
		verify.Ready:      exitOK,
		verify.NotReady:   exitFailed,
		verify.BadSpec:    exitUsage,
		verify.JudgeError: exitJudgeError,
	}
	return c.finish(outcome{document: json.Verify(reports), show: show, exitCode: exitCodes[worst], err: err})
}

// pathsToVerify lists the files and folders that the named problems are read from.
func pathsToVerify(c *call, names []string) []string {
	paths := slices.Concat(names, workspaceParts("."))
	for _, name := range names {
		p, err := c.load(name)
		if err == nil { // The error is reported when the problem's turn comes.
			paths = append(paths, problemPaths(p)...)
		}
	}
	return paths
}

// problemsToVerify returns the arguments, or else every problem of the workspace.
func problemsToVerify(c *call) ([]string, error) {
	if len(c.line.arguments) > 0 {
		return c.line.arguments, nil
	}
	ids, err := workspaceProblems()
	if err == nil && len(ids) == 0 {
		err = diag.Errorf(diag.Pos{}, "the workspace has no problems").WithHint(`make one with "gavel new ID"`)
	}
	return ids, err
}

// verifyOne verifies one problem. If it cannot be loaded, it gets a report that says why, so that the
// others are still verified. If it is the only one that the user named, that is an error instead.
func verifyOne(c *call, name string) (*verify.Report, error) {
	p, err := c.load(name)
	if err == nil && c.flags.Bool("write-limit") {
		err = spec.CheckCanWriteTimeLimit(p)
	}
	if err != nil && len(c.line.arguments) == 1 {
		return nil, err
	}
	if err != nil {
		return verify.Unloadable(name, err), nil
	}
	options := verify.Options{Sanitize: c.flags.Bool("sanitize"), AllCases: c.flags.Bool("all")}
	return verify.Run(c.ctx, c.engine, p, options)
}

// writeTimeLimit stores the proposed time limit in the spec, and adds a finding to the report that says what it did.
func writeTimeLimit(report *verify.Report) error {
	finding := diag.Finding{Severity: diag.SeverityNote, Pos: diag.Pos{File: report.Problem.Path}}
	switch timing := report.Timing; {
	case timing == nil || !timing.Fits:
		finding = diag.Warningf(finding.Pos, "the time limit was left as it is, since none is known to fit")
	case timing.Proposed == timing.Limit:
		finding.Message = "the time limit is " + units.Duration(timing.Limit) + " already"
	default:
		if err := spec.WriteTimeLimit(report.Problem, timing.Proposed); err != nil {
			return err
		}
		finding.Message = "the time limit is now " + units.Duration(timing.Proposed)
		finding.Hint = "the verdicts above are under the old limit; verify again"
	}
	report.Findings = append(report.Findings, finding)
	return nil
}
