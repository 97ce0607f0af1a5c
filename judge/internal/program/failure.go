package program

import (
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Failure is why a source did not become a program.
type Failure struct {
	Reason string
	// Log is what the compiler printed. It is not yet safe to show on a terminal.
	Log   string
	Hints []string
}

func (f *Failure) Error() string { return f.Reason }

// IsInSource reports whether the compiler or "forbid" refused the source. Any other failure may be due to the
// state of the host, such as a full disk, and so may not happen again.
func (f *Failure) IsInSource() bool { return f.Reason == notCompiled || f.IsForbiddenUse() }

const (
	notCompiled = "it does not compile"
	noMainClass = "no class has a main method"
)

// MayBeMended reports whether the log speaks of what can change on the host at any time, such as a missing header.
func (f *Failure) MayBeMended() bool {
	return !f.IsForbiddenUse() && (missingFile().MatchString(f.Log) || hostTrouble().MatchString(f.Log))
}

// buildFailure says why a step of a build did not succeed.
func buildFailure(facts sandbox.Facts, limits sandbox.Limits, log string) *Failure {
	reason := notCompiled
	over := facts.Over
	switch {
	case over.CPU:
		reason = "the compiler ran out of time, after " + units.Duration(limits.CPU)
	case over.Wall:
		reason = "the compiler ran out of wall time, after " + units.Duration(limits.Wall)
	case over.Memory:
		reason = "the compiler ran out of memory, at " + limits.Memory.String()
	case over.Output || over.Stderr:
		reason = "the compiler printed too much"
	case over.Disk:
		reason = "the compiler wrote more than " + limits.Disk.String()
	case facts.Signal != 0:
		reason = "the compiler was killed by " + facts.Ending()
	}
	return &Failure{Reason: reason, Log: log}
}
