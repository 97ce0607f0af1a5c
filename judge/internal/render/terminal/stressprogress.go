package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// StressProgress returns the status line for a search for a failing input, or for the shrinking of one.
func StressProgress(p stress.Progress) string {
	if p.Size > 0 {
		return "shrinking: down to " + units.Size(p.Size).String()
	}
	line := text.Count(p.Tests, "test") + " tried"
	if p.Slowest > 0 {
		line += ", slowest " + units.Duration(p.Slowest)
	}
	return line
}
