package validate

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Inputs checks the input of each case by itself, in parallel, and reports what it finds at the case's Pos.
// It stops early if one of the problem's own programs fails.
func Inputs(ctx context.Context, prepared *engine.Prepared, cases []problem.Case) (*Report, error) {
	report := &Report{Inputs: len(cases), reached: engine.Coverages{}}
	cases = slices.Clone(cases) // checkInput fills in the generated inputs.
	findings := make([][]diag.Finding, len(cases))
	var mu sync.Mutex // guards report
	stepDone := prepared.Engine.StartStage("validating", len(cases))
	_, err := prepared.Engine.Each(ctx, len(cases), func(ctx context.Context, i int) (stop bool, err error) {
		defer stepDone()
		coverages := newCoverages(prepared.Problem, cases[i])
		findings[i], err = checkInput(ctx, prepared, &cases[i], coverages)

		mu.Lock()
		defer mu.Unlock()
		if fault, ok := errors.AsType[*engine.Fault](err); ok {
			report.JudgeError = true
			findings[i] = []diag.Finding{FaultFinding(cases[i], fault)}
			return true, nil
		}
		if !hasError(findings[i]) {
			mergeCoverages(report.reached, coverages)
		}
		return false, err
	})
	for i, c := range cases {
		report.add(findings[i]...)
		if hasError(findings[i]) {
			report.Invalid++
		} else if !report.JudgeError {
			report.Cases = append(report.Cases, c)
		}
	}
	return report, err
}

// checkInput generates the case's input if need be, and validates it. The coverages may be nil.
func checkInput(ctx context.Context, prepared *engine.Prepared, c *problem.Case, coverages engine.Coverages) ([]diag.Finding, error) {
	generated, err := prepared.Inputs().GenerateCase(ctx, *c)
	if err != nil {
		return nil, err
	}
	*c = generated
	head, err := c.Input.Raw().Head(64 << 10)
	if err != nil {
		return nil, err
	}
	var findings []diag.Finding
	if !prepared.Problem.Raw {
		findings = encodingWarnings(head, c.Pos)
	}
	rejection, err := prepared.Inputs().ValidateCovering(ctx, *c, coverages)
	if rejection != nil {
		findings = append(findings, c.Locate(*rejection))
	}
	return findings, err
}
