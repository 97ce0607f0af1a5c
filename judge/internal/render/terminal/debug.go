package terminal

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// withoutDebugNote follows the message of a result that is from the ordinary build.
const withoutDebugNote = "(judged again without --debug)"

// printDebugLimits says that the limits in the heading are not the problem's.
func printDebugLimits(p *Printer) {
	p.println(p.warn("debug build:") + " " + problem.Relaxation() + ", so the judge's verdict may differ")
}

// CompilerWarnings prints the warnings of a build, if it has any.
func CompilerWarnings(p *Printer, built *program.Program) {
	if built.CompilerWarnings != "" {
		p.Log("compiler warnings", built.CompilerWarnings, compilerLines)
		p.blankLine()
	}
}

// printCrash prints what went wrong, and the lines of the program's own that led to it.
// It does not repeat what the standard error says.
func printCrash(p *Printer, c *engine.Crash, stderr string) {
	if len(c.Stack) == 0 {
		return // The message has the kind, and the standard error has the rest.
	}
	p.println(indent + p.bold(text.Visible(c.String())))
	if c.Error != c.Kind && !strings.Contains(stderr, c.Error) {
		p.paragraph(c.Error)
	}
	lines := c.Stack
	labels := []string{"at"}
	for range c.Stack[1:] {
		labels = append(labels, "called at")
	}
	if c.FreedAt != nil {
		lines = slices.Concat(lines, []program.SourceLine{*c.FreedAt})
		labels = append(labels, "freed at")
	}
	for i, line := range lines {
		labels[i] += " " + text.Visible(line.Place())
	}
	width := widest(labels)
	for i, line := range lines {
		label := padLeft(labels[i], width) + " │ "
		source := text.Visible(strings.ReplaceAll(line.Text, "\t", " "))
		p.println(indent + p.dim(label) + text.Truncate(source, max(p.width-len(indent)-text.Width(label), minWidth)))
	}
}
