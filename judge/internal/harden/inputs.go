package harden

import (
	"context"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// solvedInput is a valid input with the reference's answer. The zero value stands for no input.
type solvedInput struct{ input, answer []byte }

func (s solvedInput) exists() bool { return s.input != nil }

func (s solvedInput) asCase(p *problem.Problem) problem.Case {
	c := p.CaseFor(store.Bytes(s.input))
	c.Answer = new(store.Bytes(s.answer))
	return c
}

// maxSmallInput is the length in bytes up to which an input is cheap enough to run every suspect on, and to shrink.
const maxSmallInput = 128 << 10

func isSmall(input []byte) bool { return len(input) <= maxSmallInput }

// solve runs the reference on a valid input. The answer is nil only if the problem needs no answers.
func solve(ctx context.Context, prepared *engine.Prepared, input []byte) (solvedInput, error) {
	if !prepared.Problem.NeedsAnswers() {
		return solvedInput{input: input}, nil
	}
	run, err := prepared.Reference().Solve(ctx, prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil {
		return solvedInput{}, err
	}
	defer run.Close()
	answer, err := run.Output.ReadAll()
	if err != nil {
		return solvedInput{}, err
	}
	return solvedInput{input: input, answer: append([]byte{}, answer...)}, nil
}

// solveIfValid is solve for an input that fits the format. It returns no input if a validator rejects it.
func solveIfValid(ctx context.Context, prepared *engine.Prepared, input []byte) (solvedInput, error) {
	rejection, err := prepared.Inputs().RunValidators(ctx, prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil || rejection != nil {
		return solvedInput{}, err
	}
	return solve(ctx, prepared, input)
}

// stressInputs holds the small inputs of a stress search. Each is made and solved once, when the first suspect
// needs it. It is safe for concurrent use.
type stressInputs struct {
	prepared *engine.Prepared
	source   *stress.Inputs
	// firstRounds is how many rounds every suspect gets, before the longer search.
	firstRounds int

	mu      sync.Mutex
	byRound map[int]func() (solvedInput, error)
}

func newStressInputs(prepared *engine.Prepared, seed uint64) (*stressInputs, error) {
	source, err := stress.NewInputs(prepared, stress.Options{Seed: seed})
	if err != nil {
		return nil, err
	}
	firstRounds := 120
	if f := prepared.Problem.Format; f != nil && f.MaxTests() >= 20 {
		firstRounds = 40 // Fewer files are enough when each holds many tests.
	}
	byRound := map[int]func() (solvedInput, error){}
	return &stressInputs{prepared: prepared, source: source, firstRounds: firstRounds, byRound: byRound}, nil
}

// at returns the input of a round, or no input if that is invalid or large. All callers share the result of the
// first, so they must pass the same ctx.
func (s *stressInputs) at(ctx context.Context, round int) (solvedInput, error) {
	s.mu.Lock()
	get, ok := s.byRound[round]
	if !ok {
		get = sync.OnceValues(func() (solvedInput, error) { return s.solveRound(ctx, round) })
		s.byRound[round] = get
	}
	s.mu.Unlock()
	return get()
}

func (s *stressInputs) solveRound(ctx context.Context, round int) (solvedInput, error) {
	if s.source.MayBeHuge(round) {
		return solvedInput{}, nil
	}
	input, err := s.source.At(ctx, round)
	if err != nil {
		return solvedInput{}, err
	}
	if input == nil || !isSmall(input) {
		return solvedInput{}, nil
	}
	return solve(ctx, s.prepared, input)
}
