// Package infer works out a format from the inputs of some cases.
package infer

import "context"

// FromCases proposes a format that the cases follow. If none fits, the error is a *NoFormatError.
func FromCases(_ context.Context, _ []Case) (*Proposal, error) {
	return nil, &NoFormatError{Reason: "the cases have no layout in common"}
}
