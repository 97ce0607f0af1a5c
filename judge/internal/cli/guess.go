package cli

import (
	"bytes"
	"errors"
	"slices"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/inference"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// This file gives stress, shrink, harden and gen a way to make inputs for a problem that declares none.

// guessUnlessGenerating makes and follows a guess for a problem that has no format and no generator. Any other problem
// stays as it is, and the guess is nil.
func (c *call) guessUnlessGenerating(prepared *engine.Prepared, to *terminal.Printer) (*engine.Prepared, *stress.Guess, error) {
	if prepared.Problem.CanGenerate() || c.flags.IsSet("generator") {
		return prepared, nil, nil
	}
	guess, err := c.makeGuess(prepared)
	if err != nil {
		return nil, nil, err
	}
	return c.followGuess(prepared, guess, to)
}

// followGuess says on a printer what was guessed, and returns the problem that makes its inputs so.
func (c *call) followGuess(prepared *engine.Prepared, guess *stress.Guess, to *terminal.Printer) (*engine.Prepared, *stress.Guess, error) {
	terminal.Guess(to, guess, terminal.CommandLine("gavel", "infer", c.line.arguments[0]))
	// The time limit is known already, if the command needs one.
	prepared, err := c.prepare(c.ctx, prepared.Problem.With(guess.Overrides()), engine.PrepareOptions{TimeLimit: engine.NoTimeLimit})
	return prepared, guess, err
}

// makeGuess infers a format from a problem's cases and some more. If none fits, or the validators reject its inputs, the
// guess is to change those cases. If that cannot be done either, the error is a *diag.Error.
func (c *call) makeGuess(prepared *engine.Prepared, more ...problem.Case) (*stress.Guess, error) {
	ctx := c.ctx
	c.showStage("inferring a format")
	originals, err := stress.ReadOriginals(ctx, prepared, more...)
	if err != nil {
		return nil, err
	}
	proposal, err := inference.Propose(ctx, prepared, more...)
	noFormat, fitsNoFormat := errors.AsType[*infer.NoFormatError](err)
	switch {
	case fitsNoFormat && (noFormat.IsBinary || len(originals) == 0):
		return nil, noInputs(prepared.Problem, noFormat)
	case fitsNoFormat:
		return &stress.Guess{Reason: noFormat.Reason, Originals: originals}, nil
	case err != nil:
		return nil, err
	}
	agreement, err := inference.MeasureAgreement(ctx, prepared, proposal)
	if agreement.Tried > 0 && agreement.Accepted == 0 && len(originals) > 0 {
		return &stress.Guess{Reason: "the validator rejects the inputs of the one that was inferred", Originals: originals}, err
	}
	return &stress.Guess{Proposal: proposal, Originals: originals}, err
}

func noInputs(p *problem.Problem, noFormat *infer.NoFormatError) error {
	hint := `add cases, such as 1.in and 1.out, or declare the format under "input:" in the spec, or name a program with --generator`
	if noFormat.IsBinary || p.Storage.ReadOnly {
		hint = "add --generator PROGRAM, which is given a seed and prints an input"
	}
	return diag.Errorf(diag.Pos{File: p.Path}, "the problem has no format, and none can be inferred: %s", noFormat.Reason).WithHint(hint)
}

// mayGuessInputs reports whether makeGuess is likely to work. It is quick, since it looks only at the start of one case.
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
	return p.CanAnswer() && (p.CanValidate() || mayGuessInputs(p.Cases))
}

// canHarden reports whether "gavel harden" is likely to work on a problem.
func canHarden(p *problem.Problem) bool {
	return p.CanAnswer() && (p.CanGenerate() || mayGuessInputs(p.Cases))
}
