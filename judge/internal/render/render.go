// Package render holds the wording and the figures that several media share.
package render

import "github.com/gavel-judge/gavel/judge/internal/problem"

// Each converts a list, and gives [] rather than null for an empty one.
func Each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// Listed is a problem of a workspace, or why it could not be loaded.
type Listed struct {
	ID      string
	Problem *problem.Problem
	Err     error
}
