package engine

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// MissExitCode is the near miss of a program that does all else right, and then exits with another status than 0.
const MissExitCode = "exit_code"

// judgeExitStatus holds a run to the status that is expected of it. It changes no verdict of a crash or a limit.
func (x *Execution) judgeExitStatus(expected problem.ExitCode) {
	status := x.Facts.ExitCode
	exited := x.Verdict == problem.RuntimeError && x.Facts.Signal == 0 && status != 0 && !crash.CausedExit(status, x.Facts.Stderr)
	if x.Verdict != problem.Accepted && !exited {
		return
	}
	switch {
	case expected.Rule == problem.AnyExit || status == expected.Status:
		x.Verdict, x.Message = problem.Accepted, ""
	case expected.Status == 0:
		x.WrongExit = true
	default:
		x.WrongExit = true
		x.Verdict, x.Message = problem.WrongAnswer, wrongExitMessage(status, expected.Status)
	}
}

func wrongExitMessage(status, expected int) string {
	return fmt.Sprintf("exit status %d, expected %d", status, expected)
}

// ranToItsEnd reports whether the program ended by its own choice and within its limits, so that its outputs are complete.
func (x *Execution) ranToItsEnd() bool { return x.Verdict == problem.Accepted || x.WrongExit }
