package json

import "github.com/gavel-judge/gavel/judge/internal/validate"

type validationDocument struct {
	versioned
	Valid    bool      `json:"valid"`
	Inputs   int       `json:"inputs"`
	Findings []finding `json:"findings"`
}

// Validation is the document of `gavel validate`.
func Validation(r *validate.Report) Document {
	return validationDocument{Valid: r.Valid(), Inputs: r.Inputs, Findings: newFindings(r.Findings)}
}
