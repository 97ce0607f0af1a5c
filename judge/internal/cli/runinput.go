package cli

import (
	"context"
	"errors"
	"os"

	"golang.org/x/term"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// runOnInput is "run --input".
func runOnInput(ctx context.Context, c *call, p *problem.Problem) (int, error) {
	err := checkOutputFlag(c, p)
	if err != nil {
		return 0, err
	}
	if c.flags.String("output") == "-" {
		c.out = c.err // Standard output is for the program's alone.
	}
	// The program is built first, so that nobody types an input for one that does not compile.
	submission, notBuilt, err := submitWithoutCases(ctx, c, p, engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	if notBuilt != nil {
		return reportNotBuilt(c, notBuilt)
	}
	given, err := c.readCase(ctx, p, c.flags.String("input"), inputPrompt)
	if err != nil {
		return 0, err
	}

	keptOutput := json.MaxOutput
	if c.flags.IsSet("output") {
		keptOutput = units.MaxSize
	}
	c.showStage("running")
	report, runErr := submission.RunInput(ctx, given, explainerFor(c), keptOutput)
	if report == nil {
		return 0, runErr
	}
	result := report.Cases[0]
	writeErr := writeOutput(c, result.Output)
	show := func() {
		if c.flags.IsSet("output") && writeErr == nil {
			result.Output = nil
		}
		terminal.OneInput(c.out, result, suggestionsAfterInput(c, report)...)
		c.warn(report.Warnings...)
	}
	return c.finish(outcome{document: json.Run(report), show: show, exitCode: exitCodeOfLoneRun(result), err: errors.Join(runErr, writeErr)})
}

// submitWithoutCases builds the program, prepares the problem with none of its cases, and prints the heading.
// If the program does not compile, it returns the report of that in place of a submission.
func submitWithoutCases(
	ctx context.Context, c *call, p *problem.Problem, options engine.PrepareOptions,
) (submission *engine.Submission, notBuilt *engine.Report, err error) {
	built, err := c.buildProgram(ctx, p)
	if err != nil {
		return nil, nil, err
	}
	if built.Failure != nil {
		c.printHeading(p, built)
		return nil, c.engine.NotBuilt(p, nil, built), nil
	}
	prepared, err := c.prepare(ctx, p, options)
	if err != nil {
		return nil, nil, err
	}
	c.printHeading(prepared.Problem, built)
	return prepared.NewSubmission(built), nil, nil
}

func reportNotBuilt(c *call, report *engine.Report) (int, error) {
	return exitFailed, c.report(json.Run(report), func() {
		terminal.BuildFailure(c.out, report.Program.Failure)
		c.warn(report.Warnings...)
	})
}

// exitCodeOfLoneRun is the exit code of --input and --interactive. They ask for a run, so one that is not judged has not failed.
func exitCodeOfLoneRun(result engine.Result) int {
	if result.Verdict == problem.Skipped {
		return exitOK
	}
	return exitCodeOf(result.Verdict)
}

// checkOutputFlag has the command fail before the run if --output could not be obeyed.
func checkOutputFlag(c *call, p *problem.Problem) error {
	path := c.flags.String("output")
	switch {
	case path == "":
		return nil
	case p.Interactor != nil:
		return diag.Errorf(diag.Pos{}, "--output: %s is interactive, so the program's output goes to the interactor", p.ID).
			WithHint("--verbose shows more of the dialogue")
	case path == "-" && c.asJSON:
		return diag.Errorf(diag.Pos{}, "--output - cannot go with --json, which prints exactly one object")
	case path == "-":
		return nil
	}
	return checkNewFile(path)
}

// writeOutput does what --output asks for. The output is nil after a judge error.
func writeOutput(c *call, output *engine.Output) error {
	path := c.flags.String("output")
	if path == "" || output == nil {
		return nil
	}
	if path != "-" {
		c.hold.begin()
		return store.WriteAll(store.Write{Path: path, Data: output.Start})
	}
	printed := string(output.Start)
	if term.IsTerminal(int(os.Stdout.Fd())) {
		printed = text.VisibleLines(printed)
	}
	c.status.Set("")
	return c.printText(printed)
}

// suggestionsAfterInput says what to type after the program has failed on the input.
func suggestionsAfterInput(c *call, report *engine.Report) []string {
	path := c.flags.String("input")
	result := report.Cases[0]
	var next []string
	if c.debugWouldTellMore(report.Program, result) {
		next = append(next, findTheCause+c.suggestCommand("run", "--input", path, "--debug"))
	}
	programFailed := result.Verdict.Failed() && result.Verdict != problem.JudgeError
	if programFailed && !isStream(path) && canShrink(report.Problem) {
		next = append(next, "smallest failing input: "+c.suggestCommand("shrink", path))
	}
	return next
}
