package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

func stressCommand() command {
	return command{
		name: "stress", summary: "search for a failing input, and shrink it", arguments: "PROBLEM PROGRAM",
		details: `Inputs come from the problem's format or generators, small ones first, and the
answers from its reference.`,
		examples: []string{
			"gavel stress sum solve.cpp",
			"gavel stress sum solve.cpp --duration 2m --save",
			"gavel stress sum solve.cpp --slow",
			"gavel stress ./tests solve.cpp --generator gen.py --reference brute.py",
		},
		flags: slices.Concat([]cli.Flag{
			valueFlag("duration", "search for this `TIME` (default: 10s)"),
			switchFlag("slow", "climb toward the input that takes the program longest"),
		}, exampleFlags(), generatingFlags(), judgingFlags()),
		run: search,
	}
}

func exampleFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("save", "save the input as a case, in the set named stress"),
		valueFlag("output", "write the input to `FILE`, which must be new", "o"),
	}
}

func search(c *call) (int, error) {
	options, err := c.generating()
	if err != nil {
		return 0, err
	}
	options.Duration = 10 * time.Second
	find, replay := stress.Search, []string{"--seed", strconv.FormatUint(options.Seed, 10)}
	if c.flags.Bool("slow") {
		find, replay = stress.SearchSlow, append(replay, "--slow")
	}
	for _, pin := range options.Pins {
		replay = append(replay, "--set", pin.String())
	}
	replay = append(replay, c.given("duration", "generator", "group")...)
	return c.hunt(options, c.again("stress", replay...), find)
}

// hunt builds the program, calls find on it, and reports and saves the example.
func (c *call) hunt(options stress.Options, replay string,
	find func(context.Context, *engine.Prepared, *program.Program, stress.Options) (*stress.Result, error),
) (int, error) {
	p, err := c.problem()
	if err == nil {
		err = errors.Join(parseFlag(c, "duration", &options.Duration, units.ParseDuration), c.checkDestinations(p))
	}
	if err != nil {
		return 0, err
	}
	built, err := c.buildProgram(c.ctx, p)
	if err != nil {
		return 0, err
	}
	if failure := built.Failure; failure != nil {
		c.heading(p, built)
		result := &stress.Result{Seed: options.Seed, Example: &stress.Example{Result: engine.Result{Verdict: problem.CompileError, Message: failure.Reason, Stderr: failure.Log}}}
		return exitFailed, c.report(func() json.Document { return json.Stress(result, nil, "") }, func() { terminal.BuildFailure(c.out, failure) })
	}
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	c.heading(prepared.Problem, built)
	c.showStage("preparing")
	result, err := find(c.ctx, prepared, built, options)
	if err != nil {
		return 0, err
	}
	saved, keepErr := c.keep(prepared, built, result)
	if keepErr != nil && c.line.json {
		return 0, keepErr
	}
	if saved != nil {
		replay = c.again("run", "--case", saved.Name)
	}
	err = c.report(func() json.Document { return json.Stress(result, saved, replay) }, func() {
		if terminal.Stress(c.out, result); saved != nil {
			terminal.Saved(c.out, *saved)
		}
		if result.Found() {
			c.out.Suggestion("replay: " + replay)
		}
	})
	return exitCodeIf(!result.Found()), errors.Join(keepErr, err)
}

// checkDestinations fails before the search, rather than after it.
func (c *call) checkDestinations(p *problem.Problem) error {
	if path := c.flags.String("output"); path != "" {
		if _, err := os.Lstat(path); err == nil {
			return diag.Errorf(diag.Pos{File: path}, "it exists already").WithHint("remove it, or choose another name")
		}
	}
	if !c.flags.Bool("save") {
		return nil
	}
	_, err := spec.CaseFolder(p)
	return errors.Join(err, stress.RequireReference(p))
}

func (c *call) keep(prepared *engine.Prepared, built *program.Program, result *stress.Result) (*spec.Saved, error) {
	example := result.Example
	if !result.Found() && !c.flags.Bool("slow") {
		return nil, nil
	}
	if path := c.flags.String("output"); path != "" {
		if err := store.CreateFile(path, example.Input); err != nil {
			return nil, diag.FileError(path, err)
		}
	}
	if !c.flags.Bool("save") {
		return nil, nil
	}
	input := store.Bytes(example.Input)
	if known, err := validate.FindCase(c.ctx, prepared, input); known != "" || err != nil {
		if err == nil {
			c.warn([]diag.Finding{diag.Warningf(diag.Pos{}, "not saved: the case %s has this input already", known)})
		}
		return nil, err
	}
	why := fmt.Sprintf("%s gets %s here", built.Name, example.Verdict)
	if !result.Found() {
		why = "the slowest input found for " + built.Name
	}
	return saveCase(c.ctx, prepared.Problem, spec.NewCase{Set: "stress", Why: why}, input, store.Bytes(example.Expected))
}
