package json

import (
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

type vettingDocument struct {
	versioned
	OK          bool       `json:"ok"`
	Valid       bool       `json:"valid"`
	DuplicateOf string     `json:"duplicate_of,omitempty"`
	Findings    []finding  `json:"findings"`
	Solutions   []trial    `json:"solutions"`
	Saved       *savedCase `json:"saved"`
}

type trial struct {
	caseResult
	MustPass bool `json:"must_pass"`
	Skipped  bool `json:"skipped"`
}

// Vetting is the document of `gavel add`.
func Vetting(v *validate.NewCaseReport, saved *spec.Saved) Document {
	return vettingDocument{
		OK:          v.OK(),
		Valid:       v.Valid,
		DuplicateOf: v.DuplicateOf,
		Findings:    newFindings(v.Findings),
		Solutions:   lists.Map(v.Solutions, newTrial),
		Saved:       newSavedCase(saved),
	}
}

func newTrial(t validate.SolutionResult) trial {
	result := newCaseResult(t.Result)
	result.Message += t.Skipped
	return trial{caseResult: result, MustPass: t.MustPass, Skipped: t.Skipped != ""}
}
