package terminal

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// outputBound says how much of a program's output is shown.
type outputBound struct {
	lines, bytes int
	// remedy tells how to see what is left out. It may be "".
	remedy string
}

// printOutput prints the start of a program's output, and says how much it leaves out. A long line is left to wrap.
func printOutput(p *Printer, output *engine.Output, bound outputBound) {
	if output.Size == 0 {
		p.println(indent + p.bold("output") + p.dim(" (empty)"))
		return
	}
	shown := bound.startOf(output.Start)
	isWhole := units.Size(len(shown)) == output.Size
	visible, endsLine := strings.CutSuffix(text.VisibleLines(string(shown)), "\n")
	if !isWhole && !endsLine {
		visible += text.Ellipsis
	}
	lines := strings.Split(visible, "\n")
	p.println(indent + p.bold("output"))
	for _, line := range lines {
		p.printf("%s%s %s\n", indent, p.dim("│"), line)
	}
	if isWhole {
		return
	}
	leftOut := "the rest of that line"
	if hidden := output.Lines - len(lines); hidden > 0 {
		leftOut = text.Count(hidden, "more line")
	}
	note := text.Ellipsis + " " + leftOut + " not shown, of " + output.Size.String() + " in all"
	p.println(indent + p.warn(strings.TrimSuffix(note+"; "+bound.remedy, "; ")))
}

// startOf returns as much of an output as is within the bound. It does not cut a character in two.
func (b outputBound) startOf(output []byte) []byte {
	if len(output) > b.bytes {
		end := b.bytes
		for end > b.bytes-utf8.UTFMax && !utf8.RuneStart(output[end]) {
			end--
		}
		output = output[:end]
	}
	size, count := 0, 0
	for line := range bytes.Lines(output) {
		if count == b.lines {
			break
		}
		size += len(line)
		count++
	}
	return output[:size]
}
