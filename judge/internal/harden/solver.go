package harden

import (
	"context"
	"errors"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// SolvedInput is a valid input with the reference's answer. The zero value stands for no input.
type SolvedInput struct {
	Input, Answer []byte
	// time is how long the reference took, if that is known.
	time time.Duration
}

func (s SolvedInput) exists() bool { return s.Input != nil }

func (s SolvedInput) asCase(p *problem.Problem) problem.Case {
	c := p.CaseFor(store.Bytes(s.Input))
	c.Answer = new(store.Bytes(s.Answer))
	return c
}

// maxSmallInput is the length in bytes up to which an input is cheap enough to run every suspect on, and to shrink.
const maxSmallInput = 128 << 10

func isSmall(input []byte) bool { return len(input) <= maxSmallInput }

// solve runs the reference on a valid input. The answer is nil only if the problem needs no answers.
func solve(ctx context.Context, prepared *engine.Prepared, input []byte) (SolvedInput, error) {
	if !prepared.Problem.NeedsAnswers() {
		return SolvedInput{Input: input}, nil
	}
	run, err := prepared.Reference().Solve(ctx, prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil {
		return SolvedInput{}, err
	}
	defer run.Close()
	answer, err := run.Output.WithContext(ctx).ReadAll()
	if err != nil {
		return SolvedInput{}, err
	}
	return SolvedInput{Input: input, Answer: append([]byte{}, answer...), time: run.Facts.CPU}, nil
}

// solveAll is solve for inputs that fit the format of a scope, or are nil. There is no result for one that a validator
// rejects. Nor is there for one on which the reference fails, and the result then keeps the shortest such input.
func (r *run) solveAll(ctx context.Context, s *scope, inputs [][]byte) ([]SolvedInput, error) {
	return r.solveEach(ctx, s, inputs, s.isValid)
}

// solveEach is solveAll with another test of whether an input is worth solving. An input on which the reference fails
// is validated in any case.
func (r *run) solveEach(
	ctx context.Context, s *scope, inputs [][]byte, isWorthSolving func(context.Context, []byte) (bool, error),
) ([]SolvedInput, error) {
	solved := make([]SolvedInput, len(inputs))
	faults := make([]*engine.Fault, len(inputs))
	_, err := r.engine.Each(ctx, len(inputs), func(ctx context.Context, i int) (bool, error) {
		if inputs[i] == nil {
			return false, nil
		}
		isWorthIt, err := isWorthSolving(ctx, inputs[i])
		if err != nil || !isWorthIt {
			return false, err
		}
		solved[i], err = solve(ctx, s.prepared, inputs[i])
		fault, failed := errors.AsType[*engine.Fault](err)
		if !failed {
			return false, err
		}
		isValid, err := s.isValid(ctx, inputs[i])
		if isValid {
			faults[i] = fault
		}
		return false, err
	})
	for _, fault := range faults {
		r.result.noteFault(fault)
	}
	return solved, err
}
