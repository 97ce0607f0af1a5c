package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

// inputGuesser readies a problem for an exampleFinder, by a deadline unless that is zero. The guess is nil if the problem needed none.
type inputGuesser func(prepared *engine.Prepared, deadline time.Time) (*engine.Prepared, *stress.Guess, error)

// findExample builds the program, calls find on it, and saves and reports the example. The replay
// is a command that finds the same example again.
func findExample(c *call, guessInputs inputGuesser, find exampleFinder, options stress.Options, replay string) (int, error) {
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
	// Builds do not count toward --duration: one that was cut short is not cached, so the command could never succeed.
	_, _ = prepared.Builder.BuildOwn(c.ctx) // The search reports a failure, if it needs that program.
	options.Started = c.durationStart()
	prepared, guess, err := guessInputs(prepared, endOfDuration(options.Started, options.Duration))
	if err != nil {
		return 0, err
	}
	if guess != nil {
		c.out.Line("")
	}
	options.ChecksReference = c.flags.IsSet("reference") || prepared.Problem.GuessesInputs()
	options.TriesCases = guess != nil
	options.KeepsGeneratorInput = c.flags.Bool("save") || c.flags.IsSet("output")
	options.WantsAnswer = c.flags.Bool("save")
	c.hold.begin()
	result, searchErr := find(c.ctx, prepared, built, options)
	if searchErr != nil && (result == nil || result.Example == nil) {
		return 0, searchErr
	}
	stress.DoubtGuess(c.ctx, prepared, result, options)

	saved, saveErr := saveExample(c, prepared, built, result, options)
	if saved != nil {
		replay = c.suggestCommand("run", "--case", saved.Name)
		c.warn(spec.GroupNotes(p, []spec.Saved{*saved})...)
	}
	return c.finish(outcome{
		document: json.WithGuess(json.Stress(result, saved, replay), guess),
		show: func() {
			terminal.Stress(c.out, result, guess, c.inferCommandLine())
			if saved != nil {
				terminal.Saved(c.out, *saved)
			}
			if result.MayBeInvalid && guess == nil {
				c.out.Suggestion("for the generator's own input, which is not shrunk, add --output FILE or --save")
			}
			if result.Found() {
				c.out.Suggestion("replay: " + replay)
				c.suggestDebugReplay(built, result.Example, replay)
			}
		},
		exitCode: exitCodeIf(!result.Found()),
		err:      errors.Join(searchErr, saveErr),
		unsaved:  unsavedExample(c, result, searchErr, saveErr),
	})
}

// exampleWorthSaving returns the example that --output and --save are about, or nil.
func exampleWorthSaving(flags flagValues, result *stress.Result) *stress.Example {
	if !result.Found() && !flags.Bool("slow") {
		return nil
	}
	return result.Example
}

// whyNotACase says why --save must not make a case of a result's example. It is "" if it may.
func whyNotACase(result *stress.Result) string {
	switch {
	case result.Doubt != nil:
		return "the input is probably invalid, since the reference crashes on many like it"
	case result.Example.BeyondReference:
		return "the reference cannot answer this input"
	}
	return ""
}

// unsavedExample returns the example if it would otherwise be lost. That is so if saving it failed, or if the search
// was cut short, no flag saves the example, and it may be too large to show whole.
func unsavedExample(c *call, result *stress.Result, searchErr, saveErr error) []unsavedInput {
	example := exampleWorthSaving(c.flags, result)
	if example == nil {
		return nil
	}
	cutShort := searchErr != nil || c.ctx.Err() != nil
	onlyShown := !c.flags.Bool("save") && c.flags.String("output") == ""
	partlyLost := cutShort && onlyShown && mayBeShownInPart(example.Input)
	cannotBeACase := c.flags.Bool("save") && whyNotACase(result) != "" && c.flags.String("output") == ""
	if saveErr != nil || partlyLost || cannotBeACase {
		return []unsavedInput{{name: problem.StressSet, input: example.Input}}
	}
	return nil
}

// reportBuildFailure reports a program that does not compile. In JSON, that is an example without an input.
func reportBuildFailure(c *call, failure *program.Failure, seed uint64) error {
	compileError := engine.Result{Verdict: problem.CompileError, Message: failure.Reason, Stderr: failure.Log}
	result := &stress.Result{Seed: seed, Example: &stress.Example{Result: compileError}}
	return c.report(json.Stress(result, nil, ""), func() { terminal.BuildFailure(c.out, failure) })
}

// checkExampleCanBeSaved has the command fail before the search, rather than after it.
func checkExampleCanBeSaved(flags flagValues, p *problem.Problem) error {
	err := checkNewFile(flags.String("output"))
	if !flags.Bool("save") {
		return err
	}
	return errors.Join(err, spec.CheckCanSave(p, problem.StressSet), stress.RequireReference(p))
}

// checkNewFile finds out whether a file can be created. An empty path means that none is wanted.
func checkNewFile(path string) error {
	if path == "" {
		return nil
	}
	store.ClearStaging(filepath.Dir(path))
	_, err := os.Lstat(path)
	if err == nil {
		return diag.Errorf(diag.Pos{File: path}, "it exists already").WithHint("remove it, or choose another name")
	}
	return store.CheckFileWritable(path)
}

// saveExample does what --output and --save ask for, each even if the other fails. It returns the new case, if it saved one.
func saveExample(
	c *call, prepared *engine.Prepared, built *program.Program, result *stress.Result, options stress.Options,
) (*spec.Saved, error) {
	example := exampleWorthSaving(c.flags, result)
	if example == nil {
		return nil, nil
	}
	var outputErr error
	if path := c.flags.String("output"); path != "" {
		outputErr = store.WriteAll(store.Write{Path: path, Data: example.Input})
	}
	if !c.flags.Bool("save") {
		return nil, outputErr
	}
	if reason := whyNotACase(result); reason != "" {
		c.warn(diag.Warningf(diag.Pos{}, "not saved as a case: %s", reason))
		return nil, outputErr
	}
	why := fmt.Sprintf("%s gets %s here", built.Name, example.Verdict)
	if !result.Found() {
		why = "the slowest input found for " + built.Name
	}
	if result.MayBeInvalid {
		why += "; the input " + problem.InvalidInputDoubt
	}
	candidate := prepared.Problem.CaseFor(store.Bytes(example.Input))
	if result.Settings != nil {
		candidate.Settings = result.Settings.ForAnotherInput()
	}
	if example.Settings != nil {
		candidate.Settings = *example.Settings
	}
	var err error
	candidate.Answer, err = answerToSave(c.flags, example)
	if err != nil {
		return nil, errors.Join(outputErr, err)
	}
	saved, err := saveExampleAsCase(c, prepared, candidate, why, options)
	return saved, errors.Join(outputErr, err)
}

// saveExampleAsCase saves an example, unless a case has its input. Generated cases are compared only if the
// duration leaves the time to make them.
func saveExampleAsCase(
	c *call, prepared *engine.Prepared, candidate problem.Case, why string, options stress.Options,
) (*spec.Saved, error) {
	generating, cancel := options.WithRemainingTime(c.ctx)
	defer cancel()
	existing, err := validate.FindCase(generating, prepared, candidate)
	if err != nil {
		return nil, err
	}
	if existing == "" {
		saved, err := saveCase(c.ctx, prepared, spec.NewCase{Set: problem.StressSet, Why: why}, candidate)
		if err != nil || !saved.Existed {
			return saved, err
		}
		existing = saved.Name
	}
	c.warn(diag.Warningf(diag.Pos{}, "not saved: the case %s has this input already", existing))
	return nil, nil
}

// answerToSave returns the example's answer, or nil if the search stopped before there was one. A case without an
// answer gets it from the problem's reference later. That does not work with --reference, which holds only for this command.
func answerToSave(flags flagValues, example *stress.Example) (*store.Blob, error) {
	if !example.Unanswered {
		return new(store.Bytes(example.Expected)), nil
	}
	if flags.IsSet("reference") {
		return nil, diag.Errorf(diag.Pos{}, "not saved: the search stopped before the reference had answered this input")
	}
	return nil, nil
}
