package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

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

// This file has what stress and shrink share. Each looks for an example, which is an input that the
// program fails or is slow on, and then shows it and saves it.

// exampleFlags say where an example is saved.
func exampleFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("save", "save the input as a case, in the set named stress"),
		valueFlag("output", "write the input to `FILE`, which must be new", "o"),
	}
}

// exampleFinder is one of the searches of package stress.
type exampleFinder func(context.Context, *engine.Prepared, *program.Program, stress.Options) (*stress.Result, error)

// findExample builds the program, calls find on it, and saves and reports the example. The replay
// is a command that finds the same example again.
func findExample(c *call, find exampleFinder, options stress.Options, replay string) (int, error) {
	p, err := c.loadProblem()
	if err != nil {
		return 0, err
	}
	err = errors.Join(
		parseFlag(c.flags, "duration", &options.Duration, units.ParseDuration),
		checkExampleCanBeSaved(c.flags, p))
	if err != nil {
		return 0, err
	}
	built, err := c.buildProgram(c.ctx, p)
	if err != nil {
		return 0, err
	}
	if built.Failure != nil {
		c.printHeading(p, built)
		return exitFailed, reportBuildFailure(c, built.Failure, options.Seed)
	}
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	c.printHeading(prepared.Problem, built)
	c.showStage("preparing")
	result, err := find(c.ctx, prepared, built, options)
	if err != nil {
		return 0, err
	}

	// If the example cannot be saved, a person is still shown it. JSON has room for the error alone.
	saved, saveErr := saveExample(c, prepared, built, result)
	if saveErr != nil && c.asJSON {
		return 0, saveErr
	}
	if saved != nil {
		replay = c.suggestCommand("run", "--case", saved.Name)
	}
	err = c.report(json.Stress(result, saved, replay), func() {
		terminal.Stress(c.out, result)
		if saved != nil {
			terminal.Saved(c.out, *saved)
		}
		if result.Found() {
			c.out.Suggestion("replay: " + replay)
		}
	})
	return exitCodeIf(!result.Found()), errors.Join(saveErr, err)
}

// reportBuildFailure reports a program that does not compile. In JSON, that is an example without an input.
func reportBuildFailure(c *call, failure *program.Failure, seed uint64) error {
	compileError := engine.Result{Verdict: problem.CompileError, Message: failure.Reason, Stderr: failure.Log}
	result := &stress.Result{Seed: seed, Example: &stress.Example{Result: compileError}}
	return c.report(json.Stress(result, nil, ""), func() { terminal.BuildFailure(c.out, failure) })
}

// checkExampleCanBeSaved has the command fail before the search, rather than after it.
func checkExampleCanBeSaved(flags flagValues, p *problem.Problem) error {
	path := flags.String("output")
	_, err := os.Lstat(path)
	if err == nil {
		return diag.Errorf(diag.Pos{File: path}, "it exists already").WithHint("remove it, or choose another name")
	}
	if !flags.Bool("save") {
		return nil
	}
	_, err = spec.CaseFolder(p)
	return errors.Join(err, stress.RequireReference(p))
}

// saveExample does what --output and --save ask for. It returns the new case, if it saved one.
func saveExample(c *call, prepared *engine.Prepared, built *program.Program, result *stress.Result) (*spec.Saved, error) {
	if !result.Found() && !c.flags.Bool("slow") {
		return nil, nil
	}
	example := result.Example
	path := c.flags.String("output")
	if path != "" {
		err := store.CreateFile(path, example.Input)
		if err != nil {
			return nil, diag.FileError(path, err)
		}
	}
	if !c.flags.Bool("save") {
		return nil, nil
	}

	input := store.Bytes(example.Input)
	existing, err := validate.FindCase(c.ctx, prepared, input)
	if err != nil {
		return nil, err
	}
	if existing != "" {
		c.warn(diag.Warningf(diag.Pos{}, "not saved: the case %s has this input already", existing))
		return nil, nil
	}
	why := fmt.Sprintf("%s gets %s here", built.Name, example.Verdict)
	if !result.Found() {
		why = "the slowest input found for " + built.Name
	}
	return saveCase(c.ctx, prepared.Problem, spec.NewCase{Set: "stress", Why: why}, input, store.Bytes(example.Expected))
}
