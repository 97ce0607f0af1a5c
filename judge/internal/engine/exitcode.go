package engine

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// MissExitCode is the near miss of a program that does all else right, and then exits with another status than 0.
const MissExitCode = "exit_code"

// judgeExitStatus holds a run to the status that is expected of it. It changes no verdict of a crash or a limit.
func (x *Execution) judgeExitStatus(expected problem.ExitCode) {
	status := x.Facts.ExitCode
	exited := x.Verdict == problem.RuntimeError && x.Facts.Signal == 0 && status != 0 && !exitedByCrash(x.Facts)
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

// These match what a runtime prints when it ends a program with the status 1, 2 or 101. They do not match the trace that
// a program prints of an error which it has caught, except one that Python catches outside any function.
var (
	crashWith1 = text.LazyRegexp(`(?m)Traceback \(most recent call last\):\n[ |]+File .*, in (?:<module>|_run_module_as_main)$|` +
		`Exception in thread "main" |^Error: (?:Main method|Could not find or load main class)|^Node\.js v\d|\.[cm]?js:\d+\n.*\n[ \t]*\^+\n`)
	crashWith2   = text.LazyRegexp(`(?m)(?:panic|fatal error): (?s:.*)^goroutine \d+ .*\]:$`)
	crashWith101 = text.LazyRegexp(`thread '.*' .*panicked at `)
	// crashInScript is what a shell prints if its last command cannot start or is killed. It then exits with 126 to 159.
	crashInScript = text.LazyRegexp(`(?m)Segmentation fault|Aborted|Floating point exception|Bus error|Illegal instruction|: (?:command )?not found$`)
)

// exitedByCrash reports whether the exit status is that of a runtime or a sanitizer, and not one that the program chose.
func exitedByCrash(facts sandbox.Facts) bool {
	if facts.Stderr == "" {
		return false
	}
	if report := crash.Find(facts.Stderr); report != nil && report.BySanitizer {
		return true
	}
	switch facts.ExitCode {
	case 1:
		return crashWith1().MatchString(facts.Stderr)
	case 2:
		return crashWith2().MatchString(facts.Stderr)
	case 101:
		return crashWith101().MatchString(facts.Stderr)
	}
	const firstOfShell, lastOfShell = 126, 159
	return facts.ExitCode >= firstOfShell && facts.ExitCode <= lastOfShell && crashInScript().MatchString(facts.Stderr)
}
