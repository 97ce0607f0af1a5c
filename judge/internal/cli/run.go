package cli

import (
	"bytes"
	"context"
	"errors"
	"math"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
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

// build makes the PROGRAM argument ready to be judged on p, and prints the heading.
func (c *call) build(ctx context.Context, p *problem.Problem) (*grade.Judge, *program.Program, error) {
	engine, err := c.openEngine()
	if err != nil {
		return nil, nil, err
	}
	judge, source := engine.For(p), c.source()
	c.status.Set("building " + source.Name())
	built, err := judge.Build(ctx, source)
	if err != nil {
		return nil, nil, err
	}
	if built.Failure == nil {
		if err := judge.SettleTime(ctx, c.progress); err != nil {
			return nil, nil, err
		}
	}
	terminal.Heading(c.out, p, built, engine.Sandbox.Enforced())
	return judge, built, nil
}

func (c *call) judge(ctx context.Context) (int, error) {
	p, err := c.problem()
	if err = errors.Join(err, c.checkReportFiles("gradescope")); err != nil {
		return 0, err
	}
	cases, err := p.Select(c.flags.StringSlice("case"))
	if err != nil {
		c.warn(p.Warnings) // a skipped file may be the cause
		return 0, err
	}
	judge, built, err := c.build(ctx, p)
	if err != nil {
		return 0, err
	}
	view := terminal.NewRunView(c.out, cases, c.flags.Bool("verbose"))
	options := grade.RunOptions{
		FailFast: c.flags.Bool("fail-fast"), Details: 1, Judged: view.Case,
		SuiteOptions: grade.SuiteOptions{ConfirmAnswers: c.flags.IsSet("reference"), Progress: c.progress},
	}
	if c.flags.Bool("verbose") {
		options.Details = math.MaxInt
	} else if c.line.json || c.flags.IsSet("gradescope") {
		options.Details = 10
	}
	report, err := judge.Run(ctx, built, cases, options)
	if err == nil && report.Verdict != grade.JudgeError { // with no results Gradescope tells the staff, and gives no zero
		err = c.writeReport("gradescope", func() ([]byte, error) {
			var results bytes.Buffer
			err := json.Write(&results, sheet.Gradescope(report))
			return results.Bytes(), err
		})
	}
	if err != nil {
		return 0, err
	}
	return exitCodeOf(report.Verdict), c.report(func() json.Document { return json.Run(report) }, func() {
		view.Finish(report, c.nextAfter(report)...)
		c.warn(report.Warnings)
	})
}

func (c *call) progress(stage grade.Stage, done, total int) {
	c.status.Count(string(stage), done, total)
}

// nextAfter suggests what to type after a failing run.
func (c *call) nextAfter(report *grade.Report) []string {
	failure := report.FirstFailure()
	switch {
	case failure == nil || report.Verdict == grade.JudgeError || failure.Verdict == grade.JudgeError:
		return nil
	case report.Problem.CanValidate() && report.Problem.CanAnswer():
		return []string{"smallest failing input: " + c.again("shrink", "--case", failure.Name)}
	case len(report.Cases) == 1:
		return nil
	}
	return []string{"that case alone: " + c.again("run", "--case", failure.Name)}
}
