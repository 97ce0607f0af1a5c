package program

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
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

// IsInSource reports whether the compiler refused the source. Any other failure may be due to the
// state of the host, such as a full disk, and so may not happen again.
func (f *Failure) IsInSource() bool { return f.Reason == notCompiled }

const notCompiled = "it does not compile"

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
	case strings.Contains(strings.ToLower(log), "no space left on device"):
		reason = "the compiler ran out of disk space"
	}
	return &Failure{Reason: reason, Log: log}
}

// failureHints names the likely causes of a failed build that the compiler cannot: sources that were left
// out, and characters that were pasted from a page or a document into a line that the compiler complains of.
func failureHints(b *Bundle, log string) []string {
	var hints []string
	for _, pasted := range []struct{ characters, hint string }{
		{"“”‘’", "has curly quotes, as web pages and word processors write them; retype them as \" or '"},
		{"\u00a0\u200b", "has an invisible no-break or zero-width space, as web pages use them; retype the spaces"},
		{"−–—", "has a typographic dash; retype it as -"},
	} {
		for _, file := range lists.Filter(b.Files, b.IsSource) {
			line := blamedLine(file.Data, pasted.characters, log)
			if line > 0 {
				hints = append(hints, fmt.Sprintf("%s:%d %s", file.Name, line, pasted.hint))
				break
			}
		}
	}
	if len(b.leftOut) > 0 {
		hints = append(hints, "left out as no part of the program: "+strings.Join(fileNames(b.leftOut), ", "))
	}
	return hints
}

// blamedLine is the number of the first line that has one of the characters and that the log names, or 0.
func blamedLine(source []byte, characters, log string) int {
	number := 0
	for line := range bytes.Lines(source) {
		number++
		if !bytes.ContainsAny(line, characters) {
			continue
		}
		for _, form := range []string{":%d:", ":%d\n", "line %d\n", "line %d:", "line %d,"} {
			if strings.Contains(log, fmt.Sprintf(form, number)) {
				return number
			}
		}
	}
	return 0
}
