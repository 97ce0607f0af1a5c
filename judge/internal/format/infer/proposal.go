package infer

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// Case is an input to learn from.
type Case struct {
	Name  string
	Input store.Blob
	// Answer may be nil. Its number of lines tells whether a file holds several tests.
	Answer *store.Blob
}

// Proposal is a format that nobody has declared.
type Proposal struct {
	// Text is YAML that can go into a spec as it is. It starts with the line "input:".
	Text   string
	Format *format.Format
	// Source completes the phrase "inferred from", as "3 cases" does.
	Source string
	// IsTranslated says that the format follows a validator, and so has the problem's own bounds and rules.
	IsTranslated bool
	// Guesses are sentences about what the format says without proof.
	Guesses []string
	// Unexplained are sentences about what the format leaves out.
	Unexplained []string
	// Misfits name the cases that the format rejects. Unexplained says why.
	Misfits []string
}

// NewProposal parses YAML that starts with the line "input:".
func NewProposal(text, source string) (*Proposal, error) {
	root, err := yamlnode.Parse("the inferred format", []byte(text))
	if err != nil {
		return nil, err
	}
	parsed := syntax.Parse(root.Fields("input")["input"])
	if err := root.Err(); err != nil {
		return nil, err
	}
	return &Proposal{Text: text, Format: parsed, Source: source}, nil
}

// NoFormatError says why no format fits some cases.
type NoFormatError struct {
	// Reason is a clause such as "there are no cases".
	Reason string
	// IsBinary says that a case is not text, so that changing its words would give no other input.
	IsBinary bool
	// IsMendable says that the Reason tells how to mend a case, after which a format may fit.
	IsMendable bool
}

func (e *NoFormatError) Error() string { return "no format could be inferred: " + e.Reason }
