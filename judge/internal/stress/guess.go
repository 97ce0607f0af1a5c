package stress

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/inference"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Guess says where new inputs come from, for a problem that declares no format.
type Guess struct {
	// Proposal is the format that was inferred. If it is nil, inputs are made by changing the text of the cases.
	Proposal *infer.Proposal
	// Reason is a clause that says why there is no Proposal.
	Reason string
	// Originals are the inputs that are changed to make new ones.
	Originals [][]byte
}

// NewGuess infers a format from a problem's cases and some more. If none fits, or its inputs do not suit the validators,
// the guess is to change those cases. If that cannot be done either, the error is an *infer.NoFormatError.
// It gives up at the deadline, unless that is zero.
func NewGuess(ctx context.Context, prepared *engine.Prepared, deadline time.Time, more ...problem.Case) (*Guess, error) {
	var guess *Guess
	timedOut, err := interrupt.RunUntil(ctx, deadline, func(ctx context.Context) (err error) {
		guess, err = guessFromCases(ctx, prepared, more)
		return err
	})
	if timedOut {
		return nil, NothingTriedError("a format was inferred")
	}
	return guess, err
}

func guessFromCases(ctx context.Context, prepared *engine.Prepared, more []problem.Case) (*Guess, error) {
	cases, err := inference.ReadCases(ctx, prepared)
	if err != nil {
		return nil, err
	}
	originals, err := readOriginals(ctx, slices.Concat(cases, more))
	if err != nil {
		return nil, err
	}
	inferred, err := inference.Propose(ctx, prepared, more...)
	noFormat, fitsNoFormat := errors.AsType[*infer.NoFormatError](err)
	if fitsNoFormat && !noFormat.IsBinary && len(originals) > 0 {
		return &Guess{Reason: noFormat.Reason, Originals: originals}, nil
	}
	if err != nil {
		return nil, err
	}

	agreement := inferred.Agreement
	fault, isFault := errors.AsType[*engine.Fault](agreement.Failure)
	wentOverLimit := isFault && fault.Input != nil
	switch {
	case agreement.Failure != nil && !wentOverLimit:
		return nil, agreement.Failure
	case len(originals) == 0:
		return &Guess{Proposal: inferred.Proposal}, nil
	case wentOverLimit:
		return &Guess{Reason: "on an input of the one that was inferred, " + fault.Message, Originals: originals}, nil
	case agreement.Tried > 0 && agreement.Accepted == 0:
		return &Guess{Reason: "the validator rejects the inputs of the one that was inferred", Originals: originals}, nil
	}
	return &Guess{Proposal: inferred.Proposal, Originals: originals}, nil
}

// Apply returns a copy of a problem that makes its inputs as the guess says.
func (g *Guess) Apply(prepared *engine.Prepared) *engine.Prepared {
	overrides := problem.Overrides{Originals: g.Originals}
	if g.Proposal != nil {
		overrides.InferredFormat = g.Proposal.Format
	}
	return prepared.WithProblem(prepared.Problem.With(overrides))
}

// readOriginals returns the inputs of the cases that are worth changing: the small ones, or else the smallest one.
// It leaves out those that are blank.
func readOriginals(ctx context.Context, cases []problem.Case) ([][]byte, error) {
	const most, longest = 100, 4 << 20
	var originals [][]byte
	for _, c := range shortestFirst(cases) {
		size := c.Input.Size()
		isTooLong := size > longest || len(originals) > 0 && size > longestSmallCase
		if isTooLong || len(originals) == most {
			break
		}
		input, err := c.Input.WithContext(ctx).ReadAll()
		if err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(input)) > 0 {
			originals = append(originals, input)
		}
	}
	return originals, nil
}
