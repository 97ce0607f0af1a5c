package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

func shrinkCommand() command {
	return command{
		name: "shrink", summary: "reduce a failing input to a smallest one", arguments: "PROBLEM PROGRAM [FILE]",
		details: `The input is FILE or, without one, the first case that the program fails. The
result is still valid, and fails with the same verdict.`,
		examples: []string{"gavel shrink sum solve.cpp big.in", "gavel shrink sum solve.cpp --case random/03 --save"},
		flags: slices.Concat([]cli.Flag{
			listFlag("case", "start from the first failing case that matches `GLOB`"),
			valueFlag("duration", "give up after this `TIME` (default: 1m)"),
		}, exampleFlags(), judgingFlags()),
		run: shrink,
	}
}

func shrink(c *call) (int, error) {
	file, globs := c.line.arguments[2:], c.flags.StringSlice("case")
	if len(file) > 0 && len(globs) > 0 {
		return 0, diag.Errorf(diag.Pos{}, "give FILE or --case, not both")
	}
	replay := slices.Clone(file)
	for _, glob := range globs {
		replay = append(replay, "--case", glob)
	}
	return c.hunt(stress.Options{Duration: stress.MinShrinkTime}, c.again("shrink", replay...),
		func(ctx context.Context, prepared *engine.Prepared, built *program.Program, options stress.Options) (*stress.Result, error) {
			if err := errors.Join(validate.Require(prepared.Problem), stress.RequireReference(prepared.Problem)); err != nil {
				return nil, err
			}
			if len(file) == 0 {
				cases, err := prepared.Problem.Matching(globs)
				if err != nil {
					return nil, err
				}
				return stress.Shrink(ctx, prepared, built, cases, options)
			}
			given, err := c.fileCase(prepared.Problem, file[0])
			if err != nil {
				return nil, err
			}
			return stress.Shrink(ctx, prepared, built, []problem.Case{given}, options)
		})
}
