package stress

import (
	"context"
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// This file lets a search shrink the input of a generator, when no format and no validator say what is valid.

// inferredAnswerer returns an Answerer for the problem with a format that was inferred from its cases, the failing input
// and some more inputs of the generators. It returns nil if no such format fits the failing input, or on any error,
// because the failure must be reported all the same.
func (s *failureSearch) inferredAnswerer(ctx context.Context, deadline time.Time) *Answerer {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	cases, err := s.generatedCases(ctx)
	if err != nil {
		return nil
	}
	guess, err := NewGuess(ctx, s.prepared, time.Time{}, cases...)
	if err != nil || guess.Proposal == nil {
		return nil
	}
	fits, err := fitsFormat(ctx, guess.Proposal.Format, s.failing.Input)
	if err != nil || !fits {
		return nil
	}
	return s.answerer.continuedOn(guess.Apply(s.prepared))
}

// generatedCases returns the failing input and those of the first rounds, as cases. They show which rules the generators keep.
func (s *failureSearch) generatedCases(ctx context.Context) ([]problem.Case, error) {
	const rounds = 24
	cases := make([]problem.Case, rounds)
	_, err := s.prepared.Engine.Each(ctx, rounds, func(ctx context.Context, round int) (bool, error) {
		input, err := s.inputs.At(ctx, round)
		cases[round] = problem.Case{Name: fmt.Sprintf("round %d", round), Input: store.Bytes(input)}
		return false, err
	})
	failing := problem.Case{Name: "the failing input", Input: store.Bytes(s.failing.Input)}
	if !s.failing.Unanswered {
		failing.Answer = new(store.Bytes(s.failing.Expected))
	}
	return append(cases, failing), err
}
