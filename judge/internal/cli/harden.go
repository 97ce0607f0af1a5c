package cli

import (
	"errors"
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
	"github.com/gavel-judge/gavel/judge/internal/units"
)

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
	c.printHeading(p, nil)
	result, err := harden.Run(c.ctx, c.engine, p, options)
	var saved []spec.Saved
	if err == nil && c.flags.Bool("save") {
		saved, err = result.Save(c.ctx, p, "hardened")
	}
	if err != nil {
		return 0, err
	}
	if len(saved) > 0 && p.RootGroup != nil {
		result.Findings = append(result.Findings, diag.Warningf(diag.Pos{File: p.Path},
			`the new cases count for points only once a group lists "hardened" among its cases`))
	}

	ok := len(result.Gaps) == 0 || c.flags.Bool("save") && result.OpenGaps() == 0
	replay := hardenReplay(c, options, result)
	err = c.report(json.Harden(result, saved, ok, replay), func() {
		terminal.Harden(c.out, result, saved, c.flags.Bool("verbose"))
		switch {
		case len(saved) > 0 || len(result.Proposals) == 0: // Nothing is left to save.
		case p.Storage.ReadOnly:
			c.out.Suggestion(`to save the cases, harden the problem that "gavel import" makes of this package`)
		default:
			c.out.Suggestion("to save the cases: " + replay + " --save")
		}
	})
	if c.ctx.Err() != nil {
		return exitInterrupted, err
	}
	return exitCodeIf(ok), err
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

// loadProblemToHarden loads the problem and finds its time limit, which does not count toward --duration.
func loadProblemToHarden(c *call) (*problem.Problem, error) {
	p, err := c.loadProblem()
	if err == nil && c.flags.Bool("save") {
		_, err = spec.CaseFolder(p)
	}
	if err != nil {
		return nil, err
	}
	p = p.With(problem.Overrides{MoreGenerators: c.flags.generators()})
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{})
	if err != nil {
		return nil, err
	}
	return prepared.Problem, nil
}

// hardenReplay writes the command that tries the same mutants again. It allows more time, so that a
// slower run still gets through all of them.
func hardenReplay(c *call, options harden.Options, result *harden.Result) string {
	duration := max(4*options.Duration, time.Minute)
	words := []string{
		"gavel", "harden", c.line.arguments[0],
		"--seed", strconv.FormatUint(options.Seed, 10),
		"--mutants", strconv.Itoa(result.Tally.Tried()),
		"--duration", strconv.Itoa(int(duration.Seconds())) + "s",
	}
	words = append(words, c.flags.asTyped("generator")...)
	for _, dir := range c.flags.StringSlice("against") {
		words = append(words, "--against", dir)
	}
	return terminal.CommandLine(words...)
}
