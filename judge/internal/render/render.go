// Package render holds the wording and the figures that several media share, so
// that a report says the same thing in each of them.
//
// Each medium has a package below this one: terminal, json, html, junit, and
// sheet for the CSV and the feedback files. They turn finished results into
// bytes, and leave verdicts and scores to the packages that made those results.
package render

import "github.com/gavel-judge/gavel/judge/internal/problem"

// Listed is one row of `gavel list`: a problem, or the reason why it could not be loaded.
type Listed struct {
	ID      string
	Problem *problem.Problem
	Err     error
}
