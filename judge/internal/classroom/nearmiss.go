package classroom

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// NearMiss is a mistake in the form of the output, and the score that the program would get without it.
type NearMiss struct {
	Description string // It says nothing of any case's data, so students may see it.
	Score       float64
}

func (n NearMiss) String() string { return fmt.Sprintf("%s: %v", n.Description, n.Score) }

// findNearMiss scores a report again with its near misses accepted. It returns nil unless the score rises.
func findNearMiss(ctx context.Context, prepared *engine.Prepared, r *engine.Report) (*NearMiss, error) {
	results, summary := acceptNearMisses(r.Cases)
	if summary == "" {
		return nil, nil
	}
	forgiven, err := prepared.Score(ctx, results)
	if _, graderFailed := errors.AsType[*engine.Fault](err); graderFailed {
		return nil, nil // The real results could be graded, so the student keeps that mark.
	}
	if err != nil {
		return nil, err
	}
	if forgiven.Score <= r.Score {
		return nil, nil
	}
	return &NearMiss{Description: summary, Score: forgiven.Score}, nil
}

// acceptNearMisses returns a copy of the results in which each wrong answer that is wrong only
// in form is accepted. It also describes those mistakes, with an empty string if there are none.
func acceptNearMisses(results []engine.Result) (accepted []engine.Result, summary string) {
	descriptions := map[string]string{
		compare.MissCase:      "only letter case differs",
		compare.MissSpacing:   "only spacing differs",
		compare.MissNotation:  "only the notation of numbers differs",
		compare.MissTolerance: "numbers are only a little off",
		compare.MissPrompt:    "only prompts are in the way",
		compare.MissDebug:     "only debug lines are in the way",
	}
	accepted = slices.Clone(results)
	for i, result := range results {
		description := descriptions[result.NearMiss]
		if description == "" || result.Verdict != problem.WrongAnswer {
			continue
		}
		accepted[i].Verdict = problem.Accepted
		if summary != "" && summary != description {
			description = "only the form of the output is wrong"
		}
		summary = description
	}
	return accepted, summary
}
