package cli

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func genCommand() command {
	return command{
		name:      "gen",
		summary:   "print a valid random input",
		arguments: "PROBLEM",
		details: `A seed gives the same input on every machine and in every release. A pinned value
is a number, a range such as 1..5, an expression, min or max. The pins shape(NAME)
and order(NAME) take a word, such as star or descending; quote them in a shell.
With no format and no generator, a format is inferred from the cases. Its inputs
change when the cases do, and may change with the release.`,
		examples: []string{
			"gavel gen sum --seed 7",
			"gavel gen sum --set n=max --set a=1..3 > big.in",
			"gavel gen sum --scale 5 --set 'order(a)=descending'",
			"gavel gen sum --pins",
		},
		flags: append(generatingFlags(),
			valueFlag("scale", "keep sizes to about `N`"),
			switchFlag("pins", "list what --set can pin, in place of making an input"),
		),
		run: gen,
	}
}

// generatingFlags are those of the commands that generate inputs.
func generatingFlags() []cli.Flag {
	return []cli.Flag{
		valueFlag("seed", "start from `SEED` (default: a random one)"),
		listFlag("set", "pin a value or a shape, as `NAME=VALUE`"),
		valueFlag("group", "keep to the bounds and shapes of the group `NAME`"),
		valueFlag("generator", "make inputs with this `PROGRAM`, which is given a seed"),
	}
}

// generatingOptions reads the generatingFlags.
func (f flagValues) generatingOptions() (stress.Options, error) {
	options := stress.Options{Seed: randomSeed(), Generators: f.generators()}
	for _, written := range f.StringSlice("set") {
		pin, err := format.ParsePin(written)
		if err != nil {
			return options, flagError("set", err)
		}
		options.Pins = append(options.Pins, pin)
	}
	err := parseFlag(f, "seed", &options.Seed, spec.ParseSeed)
	return options, err
}

// randomSeed returns a seed that is short enough to type again.
func randomSeed() uint64 { return rand.Uint64N(1_000_000) }

// generators lists the program that --generator names, if any.
func (f flagValues) generators() []problem.Helper {
	if !f.IsSet("generator") {
		return nil
	}
	return []problem.Helper{{Source: &program.Source{Path: f.String("generator")}}}
}

// listPins prints the pins of the problem's format.
func listPins(c *call) error {
	p, err := c.loadProblem()
	if err != nil {
		return err
	}
	p, guess, err := guessForPins(c, p)
	if err != nil {
		return err
	}
	if p.Format == nil {
		return diag.Errorf(diag.Pos{File: p.Path}, "the problem has no format, and so no pins").WithHint(`declare one under "input:" in the spec`)
	}
	pins := generate.ListPins(p.Format)
	return c.report(json.WithGuess(json.Pins(pins), guess), func() { terminal.Pins(c.out, pins) })
}

// guessForPins returns a problem with the format that is inferred for it. One that can generate inputs, or has no cases,
// stays as it is.
func guessForPins(c *call, p *problem.Problem) (*problem.Problem, *stress.Guess, error) {
	if p.CanGenerate() || len(p.Cases) == 0 {
		return p, nil, nil
	}
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{TimeLimit: engine.NoTimeLimit})
	if err != nil {
		return nil, nil, err
	}
	prepared, guess, err := c.guessUnlessGenerating(prepared, time.Time{}, c.err)
	if err != nil {
		return nil, nil, err
	}
	return prepared.Problem, guess, nil
}

func gen(c *call) (int, error) {
	if c.flags.Bool("pins") {
		return exitOK, listPins(c)
	}
	options, err := c.flags.generatingOptions()
	if err != nil {
		return 0, err
	}
	prepared, err := c.prepareForInputs()
	if err != nil {
		return 0, err
	}
	c.warnOfFormat(prepared.Problem)
	prepared, guess, err := c.guessUnlessGenerating(prepared, time.Time{}, c.err)
	if err != nil {
		return 0, err
	}
	inputs, err := stress.NewInputs(prepared, options)
	var scale int
	err = errors.Join(err, parseFlag(c.flags, "scale", &scale, wholeNumber(1, math.MaxInt32)))
	if err != nil {
		return 0, err
	}
	input, err := inputs.FromSeed(c.ctx, scale)
	if err != nil {
		return 0, err
	}
	mayBeInvalid := prepared.Problem.MayMakeInvalidInputs()
	if c.asJSON {
		return exitOK, json.Write(os.Stdout, json.WithGuess(json.Generated(input, options.Seed, mayBeInvalid), guess))
	}
	if mayBeInvalid {
		c.err.Suggestion("the input " + problem.InvalidInputDoubt)
	}
	printed := string(input)
	if isTerminal(os.Stdout) {
		printed = text.VisibleLines(printed)
	}
	err = c.printText(printed)
	if !c.flags.IsSet("seed") && isTerminal(os.Stderr) {
		c.err.Suggestion(fmt.Sprintf("seed %d", options.Seed))
	}
	return exitOK, err
}

// warnOfFormat shows the warnings about a problem's format, for the commands that show no others about the problem.
func (c *call) warnOfFormat(p *problem.Problem) {
	if p.Format != nil {
		c.warn(p.Format.Warnings()...)
	}
}
