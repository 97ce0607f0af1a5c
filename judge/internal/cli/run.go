package cli

import (
	"bytes"
	"context"
	"errors"
	"math"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/sheet"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

func runCommand() command {
	return command{
		name: "run", summary: "judge a program on every case of a problem", arguments: "PROBLEM PROGRAM",
		examples: []string{
			"gavel run sum solve.cpp",
			"gavel run sum solve.py --case 'samples/*' --time 5s",
			"gavel run ./tests Main.java --tolerance 1e-6 --watch",
			"gavel run sum -- python3 -O solve.py",
		},
		flags: append([]cli.Flag{
			listFlag("case", "judge only the cases that match `GLOB`"),
			switchFlag("fail-fast", "stop at the first failing case"),
			switchFlag("watch", "judge again after each save"),
			valueFlag("gradescope", "write Gradescope's results to `FILE`"),
			switchFlag("verbose", "list every case, and explain every failure", "v"),
		}, judgingFlags()...),
		run: func(c *call) (int, error) {
			if c.flags.Bool("watch") {
				return c.watch()
			}
			return c.judge(c.ctx)
		},
	}
}

// judge runs the program once on the problem, and reports. With --watch it is called after each change.
func (c *call) judge(ctx context.Context) (int, error) {
	p, loadErr := c.problem()
	if err := errors.Join(loadErr, c.checkReportFiles("gradescope")); err != nil {
		return 0, err
	}
	cases, err := p.Select(c.flags.StringSlice("case"))
	if err != nil {
		c.warn(p.Warnings) // A skipped file may be the cause.
		return 0, err
	}
	view := terminal.NewRunView(c.out, cases, c.flags.Bool("verbose"))
	c.setDisplay(view)
	report, err := c.buildAndRun(ctx, p, cases)
	if err != nil {
		return 0, err
	}
	if err := c.writeGradescope(report); err != nil {
		return 0, err
	}
	return exitCodeOf(report.Verdict), c.report(func() json.Document { return json.Run(report) }, func() {
		view.Finish(report, c.nextAfter(report)...)
		c.warn(report.Warnings)
	})
}

func (c *call) buildAndRun(ctx context.Context, p *problem.Problem, cases []problem.Case) (*engine.Report, error) {
	built, err := c.buildProgram(ctx, p)
	if err != nil {
		return nil, err
	}
	if built.Failure != nil {
		c.heading(p, built)
		return c.engine.NotBuilt(p, cases, built), nil
	}
	prepared, err := c.prepare(ctx, p, engine.PrepareOptions{Cases: cases, OnlyCases: true, ConfirmAnswers: c.flags.IsSet("reference")})
	if err != nil {
		return nil, err
	}
	c.heading(prepared.Problem, built)
	c.showEvent(engine.Progress{Stage: "judging", Total: len(cases)})
	return prepared.Run(ctx, prepared.NewSubmission(built), engine.RunOptions{
		Label:     built.Name,
		FailFast:  c.flags.Bool("fail-fast"),
		Explainer: explain.Explainer{},
		Details:   c.detailsWanted(),
	})
}

// detailsWanted is how many failures are explained. A person reads one, and a file has room for more.
func (c *call) detailsWanted() int {
	switch {
	case c.flags.Bool("verbose"):
		return math.MaxInt
	case c.line.json || c.flags.IsSet("gradescope"):
		return 10
	}
	return 1
}

// writeGradescope writes nothing for a judge error. With no results, Gradescope tells the staff and gives no zero.
func (c *call) writeGradescope(report *engine.Report) error {
	if report.Verdict == problem.JudgeError {
		return nil
	}
	return c.writeReport("gradescope", func() ([]byte, error) {
		var results bytes.Buffer
		err := json.Write(&results, sheet.Gradescope(report))
		return results.Bytes(), err
	})
}

// nextAfter suggests what to type after a failing run.
func (c *call) nextAfter(report *engine.Report) []string {
	failure := report.FirstFailure()
	switch {
	case failure == nil || report.Verdict == problem.JudgeError || failure.Verdict == problem.JudgeError:
		return nil
	case report.Problem.CanValidate() && report.Problem.CanAnswer():
		return []string{"smallest failing input: " + c.again("shrink", "--case", failure.Name)}
	case len(report.Cases) == 1:
		return nil
	}
	return []string{"that case alone: " + c.again("run", "--case", failure.Name)}
}
