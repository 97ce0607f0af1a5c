package cli

import (
	"slices"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

func stressCommand() command {
	return command{
		name:      "stress",
		summary:   "search for a failing input, and shrink it",
		arguments: "PROBLEM PROGRAM",
		details: `Inputs come from the problem's format or generators, small ones first, and the
answers from its reference, which may be a brute force. With no format and no
generator, a format is inferred from the cases, or else the cases are changed.`,
		examples: []string{
			"gavel stress . solve.cpp --reference brute.cpp",
			"gavel stress sum solve.cpp",
			"gavel stress sum solve.cpp --duration 2m --save",
			"gavel stress sum solve.cpp --slow",
			"gavel stress ./tests solve.cpp --generator gen.py --reference brute.py",
		},
		flags: slices.Concat([]cli.Flag{
			valueFlag("duration", "search for this `TIME` (default: 10s)"),
			switchFlag("slow", "climb toward the input that takes the program longest"),
		}, exampleFlags(), generatingFlags(), judgingFlags()),
		run: stressProgram,
	}
}

func stressProgram(c *call) (int, error) {
	options, err := c.flags.generatingOptions()
	if err != nil {
		return 0, err
	}
	options.Duration = 10 * time.Second
	find := stress.Search
	replay := []string{"--seed", strconv.FormatUint(options.Seed, 10)}
	if c.flags.Bool("slow") {
		find = stress.SearchSlow
		replay = append(replay, "--slow")
	}
	for _, pin := range options.Pins {
		replay = append(replay, "--set", pin.String())
	}
	replay = append(replay, c.flags.asTyped("duration", "generator", "group")...)
	guessInputs := func(prepared *engine.Prepared, deadline time.Time) (*engine.Prepared, *stress.Guess, error) {
		if err := c.checkInputsCanVary(prepared.Problem); err != nil {
			return nil, nil, err
		}
		if !c.flags.Bool("slow") {
			if err := stress.RequireReference(prepared.Problem); err != nil {
				return nil, nil, err
			}
		}
		return c.guessUnlessGenerating(prepared, deadline, c.out)
	}
	return findExample(c, guessInputs, find, options, c.suggestCommand("stress", replay...))
}
