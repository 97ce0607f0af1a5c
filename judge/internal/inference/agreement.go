package inference

import (
	"context"
	"errors"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

const (
	// probeInputs is how many small inputs are generated in order to try a format on the validators.
	probeInputs = 20
	// probeTimeLimit is the time that a validator gets for one of them. Some never end on an input that is invalid.
	probeTimeLimit = 2 * time.Second
)

// Agreement says how the validators of a problem judge inputs that were generated from a format.
type Agreement struct {
	// Tried is 0 if the problem has no validators, or if the format gives no input.
	Tried, Accepted int
	// Rejection is why the first rejected input was rejected. It is nil if none was.
	Rejection *diag.Finding
	// Failure is set if a validator could not run, or went over a limit. Tried is then 0.
	Failure error
}

// tryOnValidators runs all of a problem's validators on the probe inputs of a proposal. Its only error is that of ctx.
func tryOnValidators(ctx context.Context, prepared *engine.Prepared, proposal *infer.Proposal) (Result, error) {
	if len(prepared.Problem.Validators) == 0 {
		return Result{Proposal: proposal}, nil
	}
	limited := new(*prepared.Problem)
	limited.HelperLimits.Time = probeTimeLimit
	inputs := prepared.WithProblem(limited).Inputs()
	agreement, err := measure(ctx, prepared.Engine, proposal.Format, func(ctx context.Context, input store.Blob) (*diag.Finding, error) {
		return inputs.RunValidators(ctx, limited.CaseFor(input))
	})
	agreement.Failure = err
	return Result{Proposal: proposal, Agreement: agreement}, ctx.Err()
}

// validateFunc says why an input is invalid, or returns nil.
type validateFunc func(context.Context, store.Blob) (*diag.Finding, error)

// measure generates the probe inputs of a format, and validates them in parallel.
func measure(ctx context.Context, e *engine.Engine, f *format.Format, validate validateFunc) (Agreement, error) {
	type outcome struct {
		generated bool
		rejection *diag.Finding
	}
	outcomes := make([]outcome, probeInputs)
	_, err := e.Each(ctx, len(outcomes), func(ctx context.Context, i int) (bool, error) {
		input, err := generate.Input(ctx, f, probeOptions(i))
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
	for _, one := range outcomes {
		if !one.generated {
			continue
		}
		agreement.Tried++
		if one.rejection == nil {
			agreement.Accepted++
		} else if agreement.Rejection == nil {
			agreement.Rejection = one.rejection
		}
	}
	return agreement, nil
}

// probeOptions describes one of the probe inputs. Each holds one test, since one bad test spoils a file of many.
func probeOptions(i int) generate.Options {
	scales := [...]int{3, 5, 10, 20}
	return generate.Options{Seed: uint64(i + 1), Scale: scales[i%len(scales)], Tests: 1}
}
