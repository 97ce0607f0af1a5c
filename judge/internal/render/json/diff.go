package json

import (
	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

type comparisonDocument struct {
	versioned
	Verdict problem.Verdict `json:"verdict"`
	Message string          `json:"message"`
	Diff    *compare.Diff   `json:"diff,omitempty"`
}

// Comparison is the document of `gavel diff`. A nil diff means that the files match.
func Comparison(d *compare.Diff) Document {
	if d == nil {
		return comparisonDocument{Verdict: problem.Accepted}
	}
	return comparisonDocument{Verdict: problem.WrongAnswer, Message: d.Mismatch.Message, Diff: d}
}
