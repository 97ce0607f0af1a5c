package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/inference"
)

type inferDocument struct {
	versioned
	Format      *string    `json:"format"`
	Source      string     `json:"source"`
	Guesses     []string   `json:"guesses"`
	Unexplained []string   `json:"unexplained"`
	Misfits     []string   `json:"misfits"`
	Agreement   *agreement `json:"agreement"`
	Saved       *string    `json:"saved"`
	Warnings    []finding  `json:"warnings"`
}

type agreement struct {
	Tried     int    `json:"tried"`
	Accepted  int    `json:"accepted"`
	Rejection string `json:"rejection,omitempty"`
}

// Infer is the document of `gavel infer`. The proposal is nil if no format fits, and savedPath is "" if it was not saved.
func Infer(proposal *infer.Proposal, measured inference.Agreement, savedPath string, warnings []diag.Finding) Document {
	d := inferDocument{Guesses: []string{}, Unexplained: []string{}, Misfits: []string{}, Warnings: newFindings(warnings)}
	if proposal == nil {
		return d
	}
	d.Format = &proposal.Text
	d.Source = proposal.Source
	d.Guesses = append(d.Guesses, proposal.Guesses...)
	d.Unexplained = append(d.Unexplained, proposal.Unexplained...)
	d.Misfits = append(d.Misfits, proposal.Misfits...)
	if measured.Tried > 0 {
		d.Agreement = &agreement{Tried: measured.Tried, Accepted: measured.Accepted}
		if measured.Rejection != nil {
			d.Agreement.Rejection = measured.Rejection.Message
		}
	}
	if savedPath != "" {
		d.Saved = new(diag.Path(savedPath))
	}
	return d
}
