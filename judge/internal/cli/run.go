package cli

import (
	"bytes"
	"context"
	"math"
	"slices"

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
		name:      "run",
		summary:   "judge a program on every case of a problem",
		arguments: "PROBLEM PROGRAM",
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
				return watch(c)
			}
			return judgeOnce(c.ctx, c)
		},
	}
}

// judgeOnce runs the program on the problem, and reports. With --watch it is called after each change.
func judgeOnce(ctx context.Context, c *call) (int, error) {
	p, err := c.loadProblem()
	if err == nil && c.flags.IsSet("gradescope") {
		err = checkGradescopeFile(c, p)
	}
	if err != nil {
		return 0, err
	}
	cases, err := p.Select(c.flags.StringSlice("case"))
	if err != nil {
		c.warn(p.Warnings...) // A skipped file may be the cause.
		return 0, err
	}
	view := terminal.NewRunView(c.out, cases, c.flags.Bool("verbose"))
	c.setDisplay(view)
	report, err := buildAndRun(ctx, c, p, cases)
	if err != nil {
		return 0, err
	}
	writeErr := writeGradescope(c.flags, report)
	show := func() {
		view.Finish(report, append(c.debugSuggestions(report), suggestionsAfterRun(c, report)...)...)
		c.warn(report.Warnings...)
	}
	return c.finish(outcome{document: json.Run(report), show: show, exitCode: exitCodeOf(report.Verdict), err: writeErr})
}

// checkGradescopeFile checks the path that --gradescope gives against the files of the problem and of the program.
func checkGradescopeFile(c *call, p *problem.Problem) error {
	e, err := c.openEngine()
	if err != nil {
		return err
	}
	source := c.programSource()
	inputs := slices.Concat(problemPaths(p), []string{source.Path}, source.Command)
	bundle, _ := e.NewBuilder(p).Read(source) // The build reports a program that cannot be read.
	if bundle != nil {
		for _, file := range bundle.Files {
			if !isInside(file.Origin, source.Path) {
				inputs = append(inputs, file.Origin)
			}
		}
	}
	return c.flags.checkReportFiles(inputs, "gradescope")
}

func buildAndRun(ctx context.Context, c *call, p *problem.Problem, cases []problem.Case) (*engine.Report, error) {
	built, err := c.buildProgram(ctx, p)
	if err != nil {
		return nil, err
	}
	if built.Failure != nil {
		c.printHeading(p, built)
		return c.engine.NotBuilt(p, cases, built), nil
	}
	prepared, err := c.prepare(ctx, p, engine.PrepareOptions{
		Cases:              cases,
		SkipValidatorCheck: true,
		ConfirmAnswers:     c.flags.IsSet("reference"),
	})
	if err != nil {
		return nil, err
	}
	c.printHeading(prepared.Problem, built)
	c.showEvent(engine.Progress{Stage: "judging", Total: len(cases)})
	return prepared.Run(ctx, prepared.NewSubmission(built), engine.RunOptions{
		Label:     built.Name,
		FailFast:  c.flags.Bool("fail-fast"),
		Explainer: explain.Explainer{},
		Details:   detailsWanted(c),
	})
}

// detailsWanted is how many failures are explained. A person reads one, and a file has room for more.
func detailsWanted(c *call) int {
	switch {
	case c.flags.Bool("verbose"):
		return math.MaxInt
	case c.asJSON || c.flags.IsSet("gradescope"):
		return 10
	}
	return 1
}

// writeGradescope writes the file of --gradescope. After a judge error it writes nothing, because
// Gradescope then tells the staff and gives the student no zero.
func writeGradescope(flags flagValues, report *engine.Report) error {
	if report.Verdict == problem.JudgeError {
		return nil
	}
	return flags.writeReports(renderers{"gradescope": func() ([]byte, error) {
		var results bytes.Buffer
		err := json.Write(&results, sheet.Gradescope(report))
		return results.Bytes(), err
	}})
}

// suggestionsAfterRun says what to type after a failing run.
func suggestionsAfterRun(c *call, report *engine.Report) []string {
	failure := report.FirstFailure()
	switch {
	case failure == nil || report.Verdict == problem.JudgeError || failure.Verdict == problem.JudgeError:
		return nil
	case report.Problem.CanValidate() && report.Problem.CanAnswer():
		return []string{"smallest failing input: " + c.suggestCommand("shrink", "--case", failure.Name)}
	case len(report.Cases) == 1:
		return nil
	}
	return []string{"that case alone: " + c.suggestCommand("run", "--case", failure.Name)}
}
