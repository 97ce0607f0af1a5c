package validate

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Inputs checks the input of each case by itself, in parallel, and reports what it finds at the case's Pos.
// It stops early if one of the problem's own programs fails.
func Inputs(ctx context.Context, prepared *engine.Prepared, cases []problem.Case) (*Report, error) {
	report := &Report{Inputs: len(cases)}
	cases = slices.Clone(cases) // checkInput fills in the generated inputs.
	findings := make([][]diag.Finding, len(cases))
	totalCoverage := newCoverage(prepared.Problem)
	var mu sync.Mutex // guards report and totalCoverage
	stepDone := prepared.Engine.StartStage("validating", len(cases))
	_, err := prepared.Engine.Each(ctx, len(cases), func(ctx context.Context, i int) (stop bool, err error) {
		defer stepDone()
		coverage := newCoverage(prepared.Problem)
		findings[i], err = checkInput(ctx, prepared, &cases[i], coverage)

		mu.Lock()
		defer mu.Unlock()
		if fault, ok := errors.AsType[*engine.Fault](err); ok {
			report.JudgeError = true
			findings[i] = []diag.Finding{FaultFinding(cases[i], fault)}
			return true, nil
		}
		if coverage != nil && !hasError(findings[i]) {
			totalCoverage.Merge(coverage)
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
	if totalCoverage != nil && report.Invalid < report.Inputs {
		report.Unreached = totalCoverage.Missing()
	}
	return report, err
}

// newCoverage returns an empty record of the bounds that inputs reach, or nil if the problem has no format.
func newCoverage(p *problem.Problem) *check.Coverage {
	if p.Format == nil {
		return nil
	}
	return check.NewCoverage(p.Format)
}

// checkInput generates the case's input if need be, and validates it. The coverage may be nil.
func checkInput(ctx context.Context, prepared *engine.Prepared, c *problem.Case, coverage *check.Coverage) ([]diag.Finding, error) {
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
	rejection, err := prepared.Inputs().Validate(ctx, *c, coverage)
	if rejection != nil {
		findings = append(findings, c.Locate(*rejection))
	}
	return findings, err
}
