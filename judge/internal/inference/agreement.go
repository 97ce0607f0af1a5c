package inference

import (
	"context"
	"errors"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// trialInputs is how many inputs are generated in order to try a format.
const trialInputs = 20

// Agreement says how the validators of a problem judge inputs that were generated from a format.
type Agreement struct {
	// Tried is 0 if the problem has no validators, or if the format gives no input.
	Tried, Accepted int
	// Rejection is why the first rejected input was rejected. It is nil if none was.
	Rejection *diag.Finding
}

// MeasureAgreement generates small inputs from a proposed format, always the same ones, and runs the problem's
// validators on them.
func MeasureAgreement(ctx context.Context, prepared *engine.Prepared, proposal *infer.Proposal) (Agreement, error) {
	if len(prepared.Problem.Validators) == 0 {
		return Agreement{}, nil
	}
	return measure(ctx, prepared.Engine, proposal.Format, func(ctx context.Context, input store.Blob) (*diag.Finding, error) {
		return prepared.Inputs().RunValidators(ctx, prepared.Problem.CaseFor(input))
	})
}

// validateFunc says why an input is invalid, or returns nil.
type validateFunc func(context.Context, store.Blob) (*diag.Finding, error)

// measure generates the trial inputs of a format, and validates them in parallel.
func measure(ctx context.Context, e *engine.Engine, f *format.Format, validate validateFunc) (Agreement, error) {
	type outcome struct {
		generated bool
		rejection *diag.Finding
	}
	outcomes := make([]outcome, trialInputs)
	_, err := e.Each(ctx, len(outcomes), func(ctx context.Context, i int) (bool, error) {
		input, err := generate.Input(ctx, f, trialOptions(i))
		if _, impossible := errors.AsType[*diag.Error](err); impossible {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		rejection, err := validate(ctx, store.Bytes(input))
		outcomes[i] = outcome{generated: true, rejection: rejection}
		return false, err
	})
	if err != nil {
		return Agreement{}, err
	}

	var agreement Agreement
	for _, t := range outcomes {
		if !t.generated {
			continue
		}
		agreement.Tried++
		if t.rejection == nil {
			agreement.Accepted++
		} else if agreement.Rejection == nil {
			agreement.Rejection = t.rejection
		}
	}
	return agreement, nil
}

// trialOptions describes one of the trial inputs. Each holds one test, since one bad test spoils a file of many.
func trialOptions(i int) generate.Options {
	scales := [...]int{3, 5, 10, 20}
	return generate.Options{Seed: uint64(i + 1), Scale: scales[i%len(scales)], Tests: 1}
}
