package stress

import (
	"bytes"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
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

// Overrides returns what makes a problem follow the guess.
func (g *Guess) Overrides() problem.Overrides {
	overrides := problem.Overrides{Originals: g.Originals}
	if g.Proposal != nil {
		overrides.InferredFormat = g.Proposal.Format
	}
	return overrides
}

// ReadOriginals returns the inputs of the cases that are worth changing: the small ones, or else the smallest one.
// It leaves out those that are blank.
func ReadOriginals(ctx context.Context, prepared *engine.Prepared, more ...problem.Case) ([][]byte, error) {
	const most, longest = 100, 4 << 20
	cases, err := prepared.Inputs().GenerateCases(ctx, slices.Concat(prepared.Problem.Cases, more))
	if err != nil {
		return nil, err
	}
	var originals [][]byte
	for _, c := range shortestFirst(cases) {
		size := c.Input.Size()
		if len(originals) == most || size > longest || len(originals) > 0 && size > longestSmallCase {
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
