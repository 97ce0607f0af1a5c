package infer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// tryOut returns an error unless a format makes small inputs, and accepts the given ones.
func tryOut(ctx context.Context, f *format.Format, inputs []input) error {
	const seeds, stepsEach = 12, 2_000_000
	for seed := range seeds {
		options := generate.Options{Seed: uint64(seed), Scale: 1 + seed}
		_, err := generate.Input(interrupt.WithStepLimit(ctx, stepsEach), f, options)
		if errors.Is(err, interrupt.ErrTooManySteps) && len(inputs[0].Text) > stepsEach/10 {
			break // Like the cases, even the smallest inputs are large.
		}
		if err != nil {
			return err
		}
	}
	var checks errgroup.Group
	checks.SetLimit(checksAtOnce(inputs))
	rejections := make([]error, len(inputs))
	for i, in := range inputs {
		checks.Go(func() error {
			rejections[i] = check.Bytes(ctx, f, in.Text)
			return nil
		})
	}
	_ = checks.Wait() // The errors are in rejections, so that the first by size is reported.
	return cmp.Or(rejections...)
}

// checksAtOnce is how many of some inputs are checked together. A check may hold a whole list or graph in memory.
func checksAtOnce(inputs []input) int {
	const largeBytes = 8 << 20
	if slices.ContainsFunc(inputs, func(in input) bool { return len(in.Text) > largeBytes }) {
		return 1
	}
	return 2
}

// noteMisfits checks the cases that the format was not learned from, and has the proposal name those that it rejects.
func noteMisfits(ctx context.Context, proposal *Proposal, cases []Case, learnedFrom []input) error {
	if len(cases) == len(learnedFrom) {
		return nil
	}
	for _, c := range cases {
		if slices.ContainsFunc(learnedFrom, func(in input) bool { return in.Name == c.Name }) {
			continue
		}
		err := checkCase(ctx, proposal.Format, c)
		rejection, isRejected := errors.AsType[*diag.Error](err)
		if err != nil && !isRejected {
			return err
		}
		if isRejected {
			proposal.Misfits = append(proposal.Misfits, c.Name)
			sentence := fmt.Sprintf("The case %s does not fit: on line %d, %s.", c.Name, rejection.Pos.Line, rejection.Message)
			proposal.Unexplained = append(proposal.Unexplained, sentence)
		}
	}
	return nil
}

func checkCase(ctx context.Context, f *format.Format, c Case) error {
	r, err := c.Input.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return check.Input(ctx, f, "", r, nil)
}

// firstMessage returns what an error says, without its place.
func firstMessage(err error) string { return diag.Findings(err)[0].Message }
