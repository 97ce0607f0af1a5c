package render

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// CountCases counts the cases that have a verdict.
func CountCases(cases []engine.Result, verdict problem.Verdict) int {
	n := 0
	for _, c := range cases {
		if c.Verdict == verdict {
			n++
		}
	}
	return n
}

// FailedCases returns the names of the cases that failed. The result is never nil.
func FailedCases(cases []engine.Result) []string {
	names := []string{}
	for _, c := range cases {
		if c.Verdict.Failed() {
			names = append(names, c.Name)
		}
	}
	return names
}

// SlowestTime writes the time that the slowest case took.
func SlowestTime(cases []engine.Result) string {
	var slowest time.Duration
	for _, c := range cases {
		slowest = max(slowest, c.Time)
	}
	return units.Duration(slowest)
}
