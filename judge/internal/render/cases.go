package render

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// FailedCases returns the names of the cases that failed. The result is never nil.
func FailedCases(cases []engine.Result) []string {
	failed := lists.Filter(cases, func(c engine.Result) bool { return c.Verdict.Failed() })
	return lists.Map(failed, func(c engine.Result) string { return c.Name })
}

// SlowestTime writes the time that the slowest case took.
func SlowestTime(cases []engine.Result) string {
	var slowest time.Duration
	for _, c := range cases {
		slowest = max(slowest, c.Time)
	}
	return units.Duration(slowest)
}
