package json

import "github.com/gavel-judge/gavel/judge/internal/diag"

type errorDocument struct {
	versioned
	Error errorDetails `json:"error"`
}

type errorDetails struct {
	Message  string    `json:"message"`
	Hint     string    `json:"hint,omitempty"`
	Findings []finding `json:"findings"`
}

// Error is the document of any command that failed.
func Error(err error) Document {
	findings := diag.Findings(err)
	return errorDocument{Error: errorDetails{Message: err.Error(), Hint: findings[0].Hint, Findings: newFindings(findings)}}
}
