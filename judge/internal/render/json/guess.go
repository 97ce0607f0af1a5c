package json

import "github.com/gavel-judge/gavel/judge/internal/stress"

// inferred says where new inputs came from, for a problem that declares no format.
type inferred struct {
	// Inputs is "format" or "changed_cases".
	Inputs string `json:"inputs"`
	Format string `json:"format,omitempty"`
	Source string `json:"source,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// WithGuess adds the field "inferred" to a document, unless the guess is nil.
func WithGuess(document Document, guess *stress.Guess) Document {
	if guess == nil {
		return document
	}
	field := inferred{Inputs: "changed_cases", Reason: guess.Reason}
	if guess.Proposal != nil {
		field = inferred{Inputs: "format", Format: guess.Proposal.Text, Source: guess.Proposal.Source}
	}
	return Merged(document, struct {
		versioned
		Inferred inferred `json:"inferred"`
	}{Inferred: field})
}
