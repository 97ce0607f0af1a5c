package cli

import (
	"bytes"
	"errors"
	"slices"
	"time"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// This file gives stress, shrink, harden and gen a way to make inputs for a problem that declares none.

// guessUnlessGenerating makes and applies a guess for a problem that has no format and no generator. Any other problem
// stays as it is, and the guess is nil. The deadline may be zero.
func (c *call) guessUnlessGenerating(
	prepared *engine.Prepared, deadline time.Time, to *terminal.Printer,
) (*engine.Prepared, *stress.Guess, error) {
	if prepared.Problem.CanGenerate() || c.flags.IsSet("generator") {
		return prepared, nil, nil
	}
	c.showStage(stageInferring)
	guess, err := stress.NewGuess(c.ctx, prepared, deadline)
	if noFormat, ok := errors.AsType[*infer.NoFormatError](err); ok {
		return nil, nil, noInputsError(prepared.Problem, noFormat)
	}
	if err != nil {
		return nil, nil, err
	}
	return c.applyGuess(prepared, guess, to), guess, nil
}

const stageInferring = "inferring a format"

// applyGuess says on a printer what was guessed, and returns the problem that makes its inputs so.
func (c *call) applyGuess(prepared *engine.Prepared, guess *stress.Guess, to *terminal.Printer) *engine.Prepared {
	terminal.Guess(to, guess, c.inferCommandLine())
	return guess.Apply(prepared)
}

// inferCommandLine writes the command that shows the inferred format.
func (c *call) inferCommandLine() string {
	return terminal.CommandLine("gavel", "infer", c.line.arguments[0])
}

// endOfDuration returns when a duration ends. It returns the zero time if its start is that, as without --duration.
func endOfDuration(started time.Time, duration time.Duration) time.Time {
	if started.IsZero() {
		return started
	}
	return started.Add(duration)
}

// noInputsError is the error for a problem whose inputs can neither be generated nor guessed.
func noInputsError(p *problem.Problem, noFormat *infer.NoFormatError) error {
	hint := `add cases, such as 1.in and 1.out, or declare the format under "input:" in the spec, or name a program with --generator`
	if noFormat.IsBinary || p.Storage.ReadOnly {
		hint = "add --generator PROGRAM, which is given a seed and prints an input"
	}
	return cannotInferError(p, noFormat).WithHint(hint)
}

// cannotInferError says why a problem gets no format. The caller adds the hint that suits its command.
func cannotInferError(p *problem.Problem, noFormat *infer.NoFormatError) *diag.Error {
	return diag.Errorf(diag.Pos{File: p.Path}, "the problem has no format, and none can be inferred: %s", noFormat.Reason)
}

// mayGuessInputs reports whether stress.NewGuess is likely to work. It is quick, since it looks only at the start of one case.
func mayGuessInputs(cases []problem.Case) bool {
	const enough = 4096
	if len(cases) == 0 {
		return false
	}
	start, err := cases[0].Input.Head(enough)
	isControl := func(char byte) bool { return char < ' ' && !unicode.IsSpace(rune(char)) }
	return err == nil && len(bytes.TrimSpace(start)) > 0 && !slices.ContainsFunc(start, isControl)
}

// canShrink reports whether "gavel shrink" is likely to work on the cases of a problem.
func canShrink(p *problem.Problem) bool {
	return p.CanAnswer() && !p.LacksInteractor() && (p.CanValidate() || mayGuessInputs(p.Cases))
}

// canHarden reports whether "gavel harden" is likely to work on a problem.
func canHarden(p *problem.Problem) bool {
	return p.CanAnswer() && (p.CanGenerate() || mayGuessInputs(p.Cases))
}
