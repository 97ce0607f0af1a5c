package program

import (
	"slices"
	"strings"
	"syscall"

	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

var (
	// hostTrouble matches what a tool says when the host refuses it disk, memory or processes.
	hostTrouble = text.LazyRegexp(`(?i)no space left on device|disk quota exceeded|input/output error|too many open files in system|` +
		`cannot allocate memory|insufficient memory for the Java Runtime|killed signal terminated program|` +
		`resource temporarily unavailable|unable to create (new )?native thread|` +
		`bus error`) // A linker that maps its output into memory ends so on a full disk.
	// blamesCode matches an error at a place that #line has renamed, and a symbol that the program lacks.
	blamesCode = text.LazyRegexp(`:\d+:\d+: error: |undefined (?:reference|symbol)`)
	// missingFile matches what a tool says of a header, a library or a program that is not installed.
	missingFile = text.LazyRegexp(`(?i)no such file|(?:file|command|:) not found|can't find crate`)
)

// hostCause says how the host made a step of a build fail, or is "" if the source may be to blame.
// A source can make the compiler print anything, so a log that blames one of its lines shows nothing.
func (b *Bundle) hostCause(facts sandbox.Facts, log string) string {
	const cannotExecute, notFound = 126, 127 // the exit statuses of a shell and of the dynamic loader
	blamesSource := b.isBlamedIn(log) || blamesCode().MatchString(log)
	switch {
	case blamesSource || facts.Over.Any() || b.runsOwnCommands():
		return ""
	case facts.Signal == syscall.SIGKILL:
		return "the host killed the compiler, perhaps for lack of memory"
	case facts.ExitCode == cannotExecute || facts.ExitCode == notFound:
		return "the compiler cannot start"
	case hostTrouble().MatchString(log):
		return "the host failed the compiler"
	}
	return ""
}

// lineAfterName matches the ways in which compilers write a line's number after a file's name.
var lineAfterName = text.LazyRegexp(`^(?:: ?|: line |", line )\d`)

// isBlamedIn reports whether a compiler's log names a line in one of the files.
func (b *Bundle) isBlamedIn(log string) bool {
	return slices.ContainsFunc(b.Files, func(f File) bool {
		afterEachMention := strings.Split(log, f.Name)[1:]
		return slices.ContainsFunc(afterEachMention, lineAfterName().MatchString)
	})
}

// runsOwnCommands reports whether the bundle is built by its own scripts or Makefile, which can print and end as they like.
func (b *Bundle) runsOwnCommands() bool { return b.Language.ID == Scripts || b.Rules.Make != nil }
