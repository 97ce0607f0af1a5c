package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// hardenedSet is the case set that proposals are saved in.
const hardenedSet = "hardened"

func hardenCommand() command {
	return command{
		name:      "harden",
		summary:   "find wrong programs that the cases accept, and cases that fail them",
		arguments: "PROBLEM",
		details: `It tries mutants of the accepted solutions, the known-bad solutions and any
programs given. It also proposes cases for the format's bounds and the
reference's rare answers. It exits with 1 if it leaves a gap open.`,
		examples: []string{"gavel harden sum", "gavel harden sum --duration 5m --save", "gavel harden sum --against last-year/"},
		flags: []cli.Flag{
			valueFlag("duration", "stop after this `TIME` (default: 1m)"),
			switchFlag("save", "save the proposed cases, in the set named hardened"),
			listFlag("against", "also try each program in `DIR`"),
			valueFlag("generator", "also make inputs with this `PROGRAM`, which is given a seed"),
			valueFlag("seed", "start from `SEED` (default: a random one)"),
			valueFlag("mutants", "try at most `N` mutants"),
			switchFlag("verbose", "show every gap, and every undecided mutant", "v"),
		},
		run: hardenProblem,
	}
}

func hardenProblem(c *call) (int, error) {
	options, err := hardenOptions(c.flags)
	if err != nil {
		return 0, err
	}
	p, err := loadProblemToHarden(c)
	if err != nil {
		return 0, err
	}
	// The time limit is found first, so that this does not count toward --duration.
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	p = prepared.Problem
	c.printHeading(p, nil)
	c.hold.begin()
	result, runErr := harden.Run(c.ctx, c.engine, p, options)
	if runErr != nil && (result == nil || len(result.Gaps) == 0) {
		return 0, runErr
	}
	var saved []spec.Saved
	var saveErr error
	if runErr == nil && c.flags.Bool("save") {
		saved, saveErr = result.Save(c.ctx, p, hardenedSet)
	}
	if len(saved) > 0 && p.RootGroup != nil {
		result.Findings = append(result.Findings, diag.Warningf(diag.Pos{File: p.Path},
			`the new cases count for points only once a group lists "hardened" among its cases`))
	}

	err = errors.Join(runErr, saveErr)
	if result.NothingTried && c.ctx.Err() == nil {
		err = errors.Join(err, stress.NothingTriedError("any mutant or other program was judged"))
	}
	gapsClosed := len(result.Gaps) == 0 || c.flags.Bool("save") && result.OpenGaps() == 0
	ok := err == nil && !result.NothingTried && gapsClosed
	replay := hardenReplay(c, options, result)
	return c.finish(outcome{
		document: json.Harden(result, saved, ok, replay),
		show:     func() { showHardening(c, p, result, saved, replay) },
		exitCode: exitCodeIf(ok),
		err:      err,
		unsaved:  unsavedByHarden(c, result, len(saved), err),
	})
}

// showHardening prints the result, and what became of the proposals. They are saved in order, so if saving
// failed partway, the saved cases belong to the first proposals.
func showHardening(c *call, p *problem.Problem, result *harden.Result, saved []spec.Saved, replay string) {
	verbose := c.flags.Bool("verbose")
	if len(saved) == len(result.Proposals) {
		terminal.Harden(c.out, result, saved, verbose)
		return
	}
	terminal.Harden(c.out, result, nil, verbose)
	for _, s := range saved {
		terminal.Saved(c.out, s)
	}
	if p.Storage.ReadOnly {
		c.out.Suggestion(`to save the cases, harden the problem that "gavel import" makes of this package`)
		return
	}
	c.out.Suggestion("to save the cases: " + replay + " --save")
}

// unsavedByHarden returns the inputs that an error or an interruption would otherwise lose: the proposals that were
// to be saved, and the witnesses that are too large to show and that no proposal stands for.
func unsavedByHarden(c *call, result *harden.Result, savedCount int, err error) []unsavedInput {
	if err == nil && c.ctx.Err() == nil {
		return nil
	}
	saving := c.flags.Bool("save")
	var unsaved []unsavedInput
	for i, proposal := range result.Proposals {
		if saving && i >= savedCount {
			unsaved = append(unsaved, unsavedInput{name: fmt.Sprintf("proposal-%d", i+1), input: proposal.Input})
		}
	}
	for i, gap := range result.Gaps {
		hasProposal := saving && gap.ClosedBy >= 0
		if !hasProposal && mayBeShownInPart(gap.Witness) {
			unsaved = append(unsaved, unsavedInput{name: fmt.Sprintf("gap-%d", i+1), input: gap.Witness})
		}
	}
	return unsaved
}

func hardenOptions(flags flagValues) (harden.Options, error) {
	options := harden.Options{Seed: randomSeed(), Duration: time.Minute, Mutants: -1}
	errs := []error{
		parseFlag(flags, "duration", &options.Duration, units.ParseDuration),
		parseFlag(flags, "seed", &options.Seed, spec.ParseSeed),
		parseFlag(flags, "mutants", &options.Mutants, wholeNumber(0, math.MaxInt32)),
	}
	for _, dir := range flags.StringSlice("against") {
		sources, err := spec.ProgramsIn(dir)
		options.Against = append(options.Against, sources...)
		errs = append(errs, err)
	}
	return options, errors.Join(errs...)
}

// loadProblemToHarden loads the problem, with the generator that the flags add.
func loadProblemToHarden(c *call) (*problem.Problem, error) {
	p, err := c.loadProblem()
	if err == nil && c.flags.Bool("save") {
		err = spec.CheckCanSave(p, hardenedSet)
	}
	if err != nil {
		return nil, err
	}
	return p.With(problem.Overrides{MoreGenerators: c.flags.generators()}), nil
}

// hardenReplay writes the command that tries the same mutants again. It allows more time, so that a
// slower run still gets through all of them.
func hardenReplay(c *call, options harden.Options, result *harden.Result) string {
	duration := max(4*options.Duration, time.Minute)
	words := []string{
		"gavel", "harden", c.line.arguments[0],
		"--seed", strconv.FormatUint(options.Seed, 10),
		"--mutants", strconv.Itoa(result.MutantsReached),
		"--duration", strconv.Itoa(int(duration.Seconds())) + "s",
	}
	words = append(words, c.flags.asTyped("generator")...)
	for _, dir := range c.flags.StringSlice("against") {
		words = append(words, "--against", dir)
	}
	return terminal.CommandLine(words...)
}
