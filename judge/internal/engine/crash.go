package engine

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Crash says how a submission crashed, and where in its own source. Its texts are not yet safe to show.
type Crash struct {
	// Kind is a few words, such as "heap-buffer-overflow", and Error is a line that says more.
	Kind, Error string
	// Stack has the innermost few lines of the program's own that were running, each once. It may be empty.
	Stack []program.SourceLine
	// FreedAt is the line that had freed the memory, in a use after free.
	FreedAt *program.SourceLine
	// Dump is the start of the runtime's own report, if that was taken out of the standard error.
	Dump string
}

// String gives the kind and the place, as in "division by zero at sol.cpp:12".
func (c *Crash) String() string {
	if len(c.Stack) == 0 {
		return c.Kind
	}
	return c.Kind + " at " + c.place()
}

// place is that of the innermost line of the submission itself, or else of a file that the problem includes.
func (c *Crash) place() string {
	i := slices.IndexFunc(c.Stack, func(line program.SourceLine) bool { return line.Submitted })
	return c.Stack[max(i, 0)].Place()
}

// newCrash finds the lines of a report in a program's source.
func newCrash(built *program.Program, report *crash.Report) *Crash {
	c := &Crash{Kind: report.Kind, Error: report.Error, Stack: ownLines(built, report.Frames)}
	if freed := ownLines(built, report.FreedAt); len(freed) > 0 {
		c.FreedAt = &freed[0]
	}
	return c
}

// nameCrash puts the kind and the line of a submission's crash into its message, if the runtime has told them.
func (a *Attempt) nameCrash() {
	if a.Submission == nil || a.Verdict != problem.RuntimeError {
		return
	}
	report := crash.Find(a.Facts.Stderr)
	if report == nil {
		return
	}
	built := a.Submission.Program
	a.Crash = newCrash(built, report)
	if report.BySanitizer {
		a.Message = a.Crash.String()
	} else {
		a.Message += ": " + a.Crash.String()
	}
	// Without a line of the program's own, the dump is all that there is to go by.
	if built.Debug != nil && len(a.Crash.Stack) > 0 {
		const longestDump = 4096
		start := len(a.Facts.Stderr) - report.DumpLength
		dump := a.Facts.Stderr[start:]
		a.Crash.Dump = strings.ToValidUTF8(dump[:min(len(dump), longestDump)], "")
		a.Facts.Stderr = a.Facts.Stderr[:start]
	}
}

// ownLines returns the first few different frames that are in a program's own files.
func ownLines(built *program.Program, frames []crash.Frame) []program.SourceLine {
	const mostLines = 4
	var lines []program.SourceLine
	for _, frame := range lists.Unique(frames) {
		line, isOwn := built.SourceLine(frame.File, frame.Line)
		if isOwn && len(lines) < mostLines && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
