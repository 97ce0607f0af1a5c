package harden

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// SolvedInput is a valid input with the reference's answer. The zero value stands for no input.
type SolvedInput struct {
	Input, Answer []byte
	// files is the content of the output files, one after another.
	files []byte
	// time is how long the reference took, if that is known.
	time time.Duration
}

func (s SolvedInput) exists() bool { return s.Input != nil }

// result is all that the reference has printed and written, from which the kind of the answer is told.
func (s SolvedInput) result() []byte {
	return slices.Concat(s.Answer, s.files)
}

func (s SolvedInput) asCase(p *problem.Problem) problem.Case {
	c := p.CaseFor(store.Bytes(s.Input))
	c.Answer = new(store.Bytes(s.Answer))
	return c
}

// maxSmallInput is the length in bytes up to which an input is cheap enough to run every suspect on, and to shrink.
const maxSmallInput = 128 << 10

func isSmall(input []byte) bool { return len(input) <= maxSmallInput }

// solve asks the reference about a valid input. There is no result if it gives no answer. The crash is nil unless that is why.
func (s *scope) solve(ctx context.Context, input []byte) (solved SolvedInput, crash *engine.Fault, err error) {
	reply, err := s.answerer.Ask(ctx, input)
	switch {
	case err != nil:
		return SolvedInput{}, nil, err
	case reply.Crashed():
		return SolvedInput{}, reply.Failure, nil
	case reply.Answer == nil:
		return SolvedInput{}, nil, nil
	case !s.prepared.Problem.NeedsAnswers():
		return SolvedInput{Input: input}, nil, nil
	}
	solved = SolvedInput{Input: input, Answer: reply.Answer, time: reply.Time}
	if reply.Settings != nil {
		for _, file := range reply.Settings.OutputFiles {
			content, _ := file.Answer.ReadAll() // A reply holds its files in memory.
			solved.files = slices.Concat(solved.files, []byte("\n"), content)
		}
	}
	return solved, nil, nil
}

// solveAll is solve for inputs that fit the format of a scope, or are nil. There is no result for one that a validator
// rejects. Nor is there for one that the reference cannot answer. The result keeps the shortest on which it crashes.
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
		var fault *engine.Fault
		solved[i], fault, err = s.solve(ctx, inputs[i])
		if helperFault, ok := errors.AsType[*engine.Fault](err); ok {
			fault = helperFault
		} else if err != nil {
			return false, err
		}
		if fault == nil || r.excusesCrashes() {
			return false, nil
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
