package engine

import (
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// verdictOfRun gives the verdict that a run earns whatever it printed, or AC if that is left to
// the checker. The limits come before the way in which the program ended, since going over one
// is a common reason to be killed or to crash.
func verdictOfRun(facts sandbox.Facts, limits sandbox.Limits, exhaustedHeap bool) (problem.Verdict, string) {
	over := facts.Over
	switch {
	case facts.CPU > limits.CPU:
		return problem.TimeLimit, "over the time limit of " + units.Duration(limits.CPU)
	case over.Memory || exhaustedHeap:
		return problem.MemoryLimit, overMemory(limits.Memory)
	case over.Output:
		return problem.OutputLimit, "over the output limit of " + limits.Output.String()
	case over.Stderr:
		return problem.OutputLimit, "standard error was flooded"
	case over.Disk:
		return problem.OutputLimit, "wrote more than " + limits.Disk.String() + " to files"
	case over.Wall && wasIdle(facts.CPU, facts.Wall):
		return problem.TimeLimit, fmt.Sprintf("over the wall-clock limit of %s: asleep or waiting", units.Duration(limits.Wall))
	case over.Wall:
		return problem.TimeLimit, fmt.Sprintf("over the wall-clock limit of %s: waiting, or the host is too busy", units.Duration(limits.Wall))
	case facts.Signal != 0:
		return problem.RuntimeError, "killed by " + facts.Ending()
	case facts.ExitCode != 0:
		return problem.RuntimeError, facts.Ending()
	}
	return problem.Accepted, ""
}

func overMemory(limit units.Size) string { return "over the memory limit of " + limit.String() }

// blameFullHeap changes WA to MLE if the program ran out of heap. If only one thread dies
// of that, the program still exits with status 0, but its output is incomplete.
func (a *Attempt) blameFullHeap() {
	if a.Verdict != problem.WrongAnswer || !a.call.program.ExhaustedHeap(a.Facts.Stderr) {
		return
	}
	a.Verdict, a.Message = problem.MemoryLimit, overMemory(a.call.limits.Memory)
	a.Mismatch = nil
	a.Rejected = false
	a.WrongFiles = nil
	a.WrongExit = false
}

// wasIdle reports whether a run used so little CPU time that other work cannot be what held it up.
func wasIdle(cpu, wall time.Duration) bool {
	const idleShare = 0.02
	return cpu.Seconds() < idleShare*wall.Seconds()
}

// interactorDecides reports whether the interactor's reply gives an interactive run its verdict.
// As in problemtools and DOMjudge, a rejection that came first wins, then the program's own
// failure, and then the reply.
func interactorDecides(programVerdict problem.Verdict, r reply, interactorEndedFirst bool) bool {
	return programVerdict == problem.Accepted || interactorEndedFirst && !r.accepted
}
