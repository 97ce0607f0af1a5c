package render

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// CountCases counts the cases that have a verdict.
func CountCases(cases []grade.Result, verdict problem.Verdict) int {
	n := 0
	for _, c := range cases {
		if c.Verdict == verdict {
			n++
		}
	}
	return n
}

// FailedCases returns the names of the cases that failed. The result is never nil.
func FailedCases(cases []grade.Result) []string {
	names := []string{}
	for _, c := range cases {
		if c.Verdict.Failed() {
			names = append(names, c.Name)
		}
	}
	return names
}

// SlowestTime writes the time that the slowest case took.
func SlowestTime(cases []grade.Result) string {
	var slowest time.Duration
	for _, c := range cases {
		slowest = max(slowest, c.Time)
	}
	return units.Duration(slowest)
}
