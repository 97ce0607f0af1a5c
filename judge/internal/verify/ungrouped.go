package verify

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

// ungroupedCases reports the cases that are in no group as errors, since a program could fail them and get all the points.
// In another tool's package they stay warnings, because its own rules say which cases count.
func ungroupedCases(ctx context.Context, prepared *engine.Prepared) ([]diag.Finding, error) {
	findings, err := validate.Ungrouped(ctx, prepared, prepared.Cases)
	if prepared.Problem.Storage.ReadOnly {
		return findings, err
	}
	for i := range findings {
		findings[i].Severity = diag.SeverityError
	}
	return findings, err
}
