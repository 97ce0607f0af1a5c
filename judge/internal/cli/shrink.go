package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

func shrinkCommand() command {
	return command{
		name:      "shrink",
		summary:   "reduce a failing input to a smallest one",
		arguments: "PROBLEM PROGRAM [FILE]",
		details: `The input is FILE or, without one, the first case that the program fails. The
result is still valid, and fails with the same verdict. If the problem declares
no format, one is inferred from the cases and FILE.`,
		examples: []string{"gavel shrink sum solve.cpp big.in", "gavel shrink sum solve.cpp --case random/03 --save"},
		flags: slices.Concat([]cli.Flag{
			listFlag("case", "start from the first failing case that matches `GLOB`"),
			valueFlag("group", "keep to the bounds and shapes of the group `NAME`"),
			valueFlag("duration", "give up after this `TIME` (default: 1m)"),
		}, exampleFlags(), judgingFlags()),
		run: shrink,
	}
}

func shrink(c *call) (int, error) {
	files := c.line.arguments[2:]
	globs := c.flags.StringSlice("case")
	if len(files) > 0 && len(globs) > 0 {
		return 0, diag.Errorf(diag.Pos{}, "give FILE or --case, not both")
	}
	replay := slices.Clone(files)
	for _, glob := range globs {
		replay = append(replay, "--case", glob)
	}
	replay = append(replay, c.flags.asTyped("group")...)
	var cases []problem.Case
	guessInputs := func(prepared *engine.Prepared, deadline time.Time) (_ *engine.Prepared, _ *stress.Guess, err error) {
		cases, err = casesToShrink(c.ctx, prepared.Problem, files, globs)
		if err != nil {
			return nil, nil, err
		}
		if !someHaveInput(cases) {
			return nil, nil, diag.Errorf(cases[0].Pos, "the case has only arguments and files, and gavel shrinks only standard input")
		}
		return guessForShrinking(c, prepared, deadline, cases[:len(files)])
	}
	find := func(ctx context.Context, prepared *engine.Prepared, built *program.Program, options stress.Options) (*stress.Result, error) {
		return stress.Shrink(ctx, prepared, built, cases, options)
	}
	return findExample(c, guessInputs, find, stress.Options{Duration: stress.MinShrinkTime}, c.suggestCommand("shrink", replay...))
}

// guessForShrinking infers a format if the problem declares none. Where none fits, a validator is the better guide.
func guessForShrinking(
	c *call, prepared *engine.Prepared, deadline time.Time, files []problem.Case,
) (*engine.Prepared, *stress.Guess, error) {
	p := prepared.Problem
	if p.Format != nil {
		return prepared, nil, nil
	}
	if p.CanValidate() && !deadline.IsZero() {
		deadline = time.Now().Add(time.Until(deadline) / 2) // This leaves time to shrink with the validator alone.
	}
	c.showStage(stageInferring)
	guess, err := stress.NewGuess(c.ctx, prepared, deadline, files...)
	noFormat, cannotGuess := errors.AsType[*infer.NoFormatError](err)
	switch {
	case p.CanValidate() && (cannotGuess || errors.Is(err, stress.ErrNothingTried)):
		return prepared, nil, nil
	case cannotGuess:
		return nil, nil, cannotInferError(p, noFormat).WithHint(`name a "validator:" in the spec, to tell which smaller inputs are valid`)
	case err != nil:
		return nil, nil, err
	case guess.Proposal == nil && p.CanValidate():
		return prepared, nil, nil
	}
	return c.applyGuess(prepared, guess, c.out), guess, nil
}

// casesToShrink returns the FILE argument as a case, or else the cases that match the globs.
func casesToShrink(ctx context.Context, p *problem.Problem, files, globs []string) ([]problem.Case, error) {
	err := stress.RequireReference(p)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return p.Matching(globs)
	}
	given, err := readCaseArgument(ctx, p, files[0])
	return []problem.Case{given}, err
}
