package harden

import (
	"context"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// SolvedInput is a valid input with the reference's answer. The zero value stands for no input.
type SolvedInput struct{ Input, Answer []byte }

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
	answer, err := stress.Solve(ctx, prepared, input)
	if err != nil {
		return SolvedInput{}, err
	}
	return SolvedInput{Input: input, Answer: append([]byte{}, answer...)}, nil
}

// solveIfValid is solve for an input that fits the format. It returns no input if a validator rejects it.
func solveIfValid(ctx context.Context, prepared *engine.Prepared, input []byte) (SolvedInput, error) {
	rejection, err := prepared.Inputs().RunValidators(ctx, prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil || rejection != nil {
		return SolvedInput{}, err
	}
	return solve(ctx, prepared, input)
}

// stressInput returns the input of one round of a stress search, or no input if that is invalid or large.
// The input is made and solved once, when the first suspect needs it. It is safe for concurrent use.
type stressInput func() (SolvedInput, error)

// stressInputs holds the rounds that every suspect gets, and those that follow in the longer search.
type stressInputs struct{ first, longer []stressInput }

// newStressInputs takes the context of the whole run, because all the suspects share the work of making an input.
func newStressInputs(ctx context.Context, prepared *engine.Prepared, seed uint64) (stressInputs, error) {
	source, err := stress.NewInputs(prepared, stress.Options{Seed: seed})
	if err != nil {
		return stressInputs{}, err
	}
	firstRounds := 120
	if f := prepared.Problem.Format; f != nil && f.MaxTests() >= 20 {
		firstRounds = 40 // Fewer files are enough when each holds many tests.
	}
	const timesAsLong = 5
	rounds := make([]stressInput, timesAsLong*firstRounds)
	for round := range rounds {
		rounds[round] = sync.OnceValues(func() (SolvedInput, error) { return solveRound(ctx, prepared, source, round) })
	}
	return stressInputs{first: rounds[:firstRounds], longer: rounds[firstRounds:]}, nil
}

func solveRound(ctx context.Context, prepared *engine.Prepared, source *stress.Inputs, round int) (SolvedInput, error) {
	if source.MayBeHuge(round) {
		return SolvedInput{}, nil
	}
	input, err := source.At(ctx, round)
	if err != nil {
		return SolvedInput{}, err
	}
	if input == nil || !isSmall(input) {
		return SolvedInput{}, nil
	}
	return solve(ctx, prepared, input)
}
