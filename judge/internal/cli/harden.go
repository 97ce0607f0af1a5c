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
		name: "harden", summary: "find wrong programs that the cases accept, and cases that fail them", arguments: "PROBLEM",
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
	options := harden.Options{Seed: randomSeed(), Duration: time.Minute, Mutants: -1}
	err := errors.Join(
		parseFlag(c, "duration", &options.Duration, units.ParseDuration),
		parseFlag(c, "seed", &options.Seed, spec.ParseSeed),
		parseFlag(c, "mutants", &options.Mutants, wholeNumber(0, math.MaxInt32)))
	again := c.given("generator")
	for _, dir := range c.flags.StringSlice("against") {
		sources, failed := spec.ProgramsIn(dir)
		options.Against, again, err = append(options.Against, sources...), append(again, "--against", dir), errors.Join(err, failed)
	}
	if err != nil {
		return 0, err
	}
	p, err := c.problemToHarden()
	if err != nil {
		return 0, err
	}
	c.heading(p, nil)
	result, err := harden.Run(c.ctx, c.engine, p, options)
	var saved []spec.Saved
	if err == nil && c.flags.Bool("save") {
		saved, err = result.Save(c.ctx, p, "hardened")
	}
	if err != nil {
		return 0, err
	}
	if len(saved) > 0 && p.Scoring != nil {
		result.Findings = append(result.Findings, diag.Warningf(diag.Pos{File: p.Path}, `the new cases count for points only once a group lists "hardened" among its cases`))
	}
	ok := len(result.Gaps) == 0 || c.flags.Bool("save") && result.OpenGaps() == 0
	code := exitCodeIf(ok)
	if c.ctx.Err() != nil {
		code = exitInterrupted
	}
	replay := terminal.CommandLine(append([]string{
		"gavel", "harden", c.line.arguments[0], "--seed", strconv.FormatUint(options.Seed, 10),
		"--mutants", strconv.Itoa(result.Tally.Tried()), "--duration", strconv.Itoa(int(max(options.Duration*4, time.Minute).Seconds())) + "s",
	}, again...)...)
	return code, c.report(func() json.Document { return json.Harden(result, saved, ok, replay) }, func() {
		terminal.Harden(c.out, result, saved, c.flags.Bool("verbose"))
		switch {
		case len(saved) > 0 || len(result.Proposals) == 0:
		case p.Storage.ReadOnly:
			c.out.Suggestion(`to save the cases, harden the problem that "gavel import" makes of this package`)
		default:
			c.out.Suggestion("to save the cases: " + replay + " --save")
		}
	})
}

// problemToHarden loads the problem and finds its time limit, which is not done on the clock of --duration.
func (c *call) problemToHarden() (*problem.Problem, error) {
	p, err := c.problem()
	if err != nil {
		return nil, err
	}
	if c.flags.Bool("save") {
		if _, err := spec.CaseFolder(p); err != nil {
			return nil, err
		}
	}
	prepared, err := c.prepare(c.ctx, p.With(problem.Overrides{MoreGenerators: c.generator()}), engine.PrepareOptions{})
	if err != nil {
		return nil, err
	}
	return prepared.Problem, nil
}
