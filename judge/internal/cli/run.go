package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/sheet"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func runCommand() command {
	return command{
		name:      "run",
		summary:   "judge a program on every case of a problem",
		arguments: "PROBLEM PROGRAM",
		details: `A case without an answer shows its output, and never counts as passed. With
--input, the program runs on that input alone, which is judged if the problem
has a reference. With --interactive, you type the judge's side of a dialogue.`,
		examples: []string{
			"gavel run sum solve.cpp",
			"gavel run sum solve.cpp --input big.txt",
			"gavel run sum solve.cpp --debug",
			"gavel run sum solve.py --case 'samples/*' --time 5s",
			"gavel run ./tests Main.java --tolerance 1e-6 --watch",
			"gavel run sum -- python3 -O solve.py",
		},
		flags: append([]cli.Flag{
			listFlag("case", "judge only the cases that match `GLOB`"),
			valueFlag("input", "run on this `FILE` alone and show the output; - is typed or piped"),
			valueFlag("output", "with --input, write the whole output to a new `FILE`, or to -", "o"),
			switchFlag("interactive", "play the judge's side of an interactive problem by hand"),
			switchFlag("fail-fast", "stop at the first failing case"),
			switchFlag("watch", "judge again after each save"),
			valueFlag("gradescope", "write Gradescope's results to `FILE`"),
			switchFlag("verbose", "list every case, and show every failure and dialogue", "v"),
		}, judgingFlags()...),
		run: run,
	}
}

func run(c *call) (int, error) {
	err := checkRunFlags(c)
	if err != nil {
		return 0, err
	}
	if c.flags.Bool("watch") {
		return watch(c)
	}
	return judgeOnce(c.ctx, c)
}

// checkRunFlags refuses flags that cannot go together.
func checkRunFlags(c *call) error {
	if c.flags.IsSet("output") && !c.flags.IsSet("input") {
		return diag.Errorf(diag.Pos{}, "--output needs --input").WithHint("it writes what the program prints on that one input")
	}
	return c.flags.refuseTogether([][2]string{
		{"input", "case"}, {"input", "gradescope"}, {"input", "interactive"}, {"output", "watch"},
		{"interactive", "case"}, {"interactive", "gradescope"}, {"interactive", "watch"},
	})
}

// judgeOnce runs the program on the problem, and reports. With --watch it is called after each change.
func judgeOnce(ctx context.Context, c *call) (int, error) {
	p, err := c.loadProblem()
	switch {
	case err != nil:
		return 0, err
	case c.flags.IsSet("input"):
		return runOnInput(ctx, c, p)
	case c.flags.Bool("interactive") || startsByHand(c, p):
		return runByHand(ctx, c, p)
	}
	return runOnCases(ctx, c, p)
}

func runOnCases(ctx context.Context, c *call, p *problem.Problem) (int, error) {
	if c.flags.IsSet("gradescope") {
		if err := checkGradescopeFile(c, p); err != nil {
			return 0, err
		}
	}
	cases, err := casesToRun(c, p)
	if err != nil {
		c.warn(p.Warnings...) // A skipped file may be the cause.
		return 0, err
	}
	view := terminal.NewRunView(c.out, p, cases, c.flags.Bool("verbose"))
	c.setDisplay(view)
	report, err := buildAndRun(ctx, c, p, cases)
	if missing, isMissing := errors.AsType[*classroom.NoProgramError](err); isMissing {
		// Without results, the student would be told only that the autograder has failed.
		failure := &program.Failure{Reason: missing.Reason, Hints: []string{missing.Advice}}
		err = cmp.Or(writeGradescope(c.flags, c.engine.NotBuilt(p, cases, &program.Program{Failure: failure})), err)
	}
	if err != nil {
		return 0, err
	}
	report.Warnings = append(report.Warnings, fixedRepliesWarning(c, p)...)
	endErr := writeGradescope(c.flags, report)
	if report.Verdict == problem.Skipped {
		endErr = p.RequireAnswers(cases) // Nothing was judged, and a script must not take that for a pass.
	}
	show := func() {
		view.Finish(report, append(c.debugSuggestions(report), suggestionsAfterRun(c, report)...)...)
		c.warn(report.Warnings...)
	}
	return c.finish(outcome{document: json.Run(report), show: show, exitCode: exitCodeOf(report.Verdict), err: endErr})
}

// casesToRun returns the cases that --case selects. They may lack answers, unless the run gives a student's mark.
func casesToRun(c *call, p *problem.Problem) ([]problem.Case, error) {
	globs := c.flags.StringSlice("case")
	if c.flags.IsSet("gradescope") {
		return p.Select(globs)
	}
	if len(p.Cases) > 0 {
		return p.Matching(globs)
	}
	place := diag.Pos{File: p.Path}
	if p.LacksInteractor() {
		return nil, diag.Errorf(place, "the problem is interactive, and has no interactor and no cases").WithHint(byHandHint(c))
	}
	hint := strings.TrimPrefix(p.Storage.Advice.AddCases+"; --input FILE and --interactive need no cases", "; ")
	return nil, diag.Errorf(place, "the problem has no cases").WithHint(hint)
}

// fixedRepliesWarning warns that an interactive problem was judged without an interactor, if it was.
func fixedRepliesWarning(c *call, p *problem.Problem) []diag.Finding {
	if !p.LacksInteractor() {
		return nil
	}
	const message = "the problem is interactive, and has no interactor, so a program that asks other questions than the cases expect fails"
	return []diag.Finding{{Severity: diag.SeverityWarning, Pos: diag.Pos{File: p.Path}, Message: message, Hint: byHandHint(c)}}
}

func byHandHint(c *call) string {
	return "play the judge's side by hand: " + c.suggestCommand("run", "--interactive")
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
		Label:          built.Name,
		FailFast:       c.flags.Bool("fail-fast"),
		Explainer:      explainerFor(c),
		Details:        detailsWanted(c),
		VisibleDetails: visibleDetailsWanted(c),
		Dialogues:      c.flags.Bool("verbose"),
		KeptOutput:     keptOutputOfEach(lists.Count(cases, p.LacksAnswer)),
	})
}

func explainerFor(c *call) explain.Explainer {
	return explain.Explainer{LongDialogues: c.flags.Bool("verbose")}
}

// keptOutputOfEach shares a bounded amount of memory among the outputs of the cases that have no answer.
func keptOutputOfEach(unanswered int) units.Size {
	const total, least = 16 * units.MiB, 4 * units.KiB
	share := total / units.Size(max(unanswered, 1))
	return min(max(share, least), json.MaxOutput)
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

// visibleDetailsWanted is how many failures on visible cases are explained, even after many on hidden ones.
func visibleDetailsWanted(c *call) int {
	if c.flags.IsSet("gradescope") {
		return classroom.DetailsForStudent
	}
	return 0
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
	case canShrink(report.Problem):
		return []string{"smallest failing input: " + c.suggestCommand("shrink", "--case", failure.Name)}
	case len(report.Cases) == 1:
		return nil
	}
	return []string{"that case alone: " + c.suggestCommand("run", "--case", failure.Name)}
}
