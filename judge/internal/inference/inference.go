// Package inference proposes a format for a problem that declares none.
package inference

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Propose returns a format for the cases of a problem, and for some more. If none fits, the error is an
// *infer.NoFormatError.
func Propose(ctx context.Context, prepared *engine.Prepared, more ...problem.Case) (*infer.Proposal, error) {
	cases, err := prepared.Inputs().GenerateCases(ctx, prepared.Problem.Cases)
	if err != nil {
		return nil, err
	}
	examples := append(lists.Map(cases, asExample), lists.Map(more, asExample)...)
	return infer.FromCases(ctx, examples)
}

func asExample(c problem.Case) infer.Case {
	return infer.Case{Name: c.Name, Input: c.Input, Answer: c.Answer}
}
