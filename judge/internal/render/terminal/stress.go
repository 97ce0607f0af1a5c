package terminal

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// StressProgress is the status line of a search.
func StressProgress(p stress.Progress) string {
	line := text.Count(p.Tests, "test") + " tried"
	if p.Size > 0 {
		return "shrinking: down to " + units.Size(p.Size).String()
	} else if p.Slowest > 0 {
		return line + ", slowest " + units.Duration(p.Slowest)
	}
	return line
}

// Stress prints the outcome of a search or of shrinking.
func Stress(p *Printer, r *stress.Result) {
	dot := p.dim(" · ")
	tried := fmt.Sprintf("%s in %s", text.Count(r.Tests, "test"), units.Duration(r.Elapsed))
	e := r.Example
	switch {
	case e == nil:
		p.printf("%s%s%s%sseed %d\n", p.bold(p.good("no failure found")), dot, tried, dot, r.Seed)
		return
	case !r.Found() && r.Files == 0:
		p.printf("%s%sthe program does not fail, so there is nothing to shrink\n", p.bold(p.good(string(e.Verdict))), dot)
		return
	}
	p.Input(e.Input)
	if e.Detail != nil {
		detail := *e.Detail
		if detail.Test == 0 {
			detail.Input.Lines = nil // it is all above
		}
		Detail(p, &detail, e.Stderr)
		if detail.Diff != nil || detail.Rejected || detail.Interactive || len(detail.Hints) > 0 || strings.TrimSpace(e.Stderr) != "" {
			p.printf("\n")
		}
	}
	outcome := text.Visible(e.Message)
	if !r.Found() {
		outcome = "the slowest input found takes " + units.Duration(e.Time)
	}
	p.printf("%s%s%s\n", p.bold(p.tint(e.Verdict)(string(e.Verdict))), dot, outcome)
	var story []string
	if r.Files > 0 {
		story = append(story, "found after "+tried)
	}
	if r.OriginalSize > len(e.Input) {
		story = append(story, fmt.Sprintf("shrunk from %s to %s in %s", units.Size(r.OriginalSize), units.Size(len(e.Input)), units.Duration(r.ShrinkTime)))
	} else if r.OriginalSize > 0 && r.Unshrunk == "" {
		story = append(story, "no smaller input fails")
	}
	if len(story) > 0 {
		p.printf("%s\n", p.dim(strings.Join(story, ", ")))
	}
	if r.Unshrunk != "" {
		p.printf("%s %s\n", p.warn("it may not be minimal:"), r.Unshrunk)
	}
}

// Input prints an input from the first column, so that it can be pasted.
func (p *Printer) Input(input []byte) {
	const mostLines, mostBytes = 60, 4096
	lines := bytes.Count(input, []byte("\n"))
	p.printf("%s\n", p.dim(fmt.Sprintf("── input: %s ──", text.Count(lines, "line"))))
	if lines <= mostLines && len(input) <= mostBytes {
		p.printf("%s\n%s\n\n", strings.TrimSuffix(text.VisibleLines(string(input)), "\n"), p.dim("──"))
		return
	}
	for i, line := range bytes.SplitN(input, []byte("\n"), logLines+1) {
		if i < logLines && len(line) > 0 {
			p.printf("%s\n", text.Truncate(text.Visible(string(line[:min(len(line), 4*p.width)])), p.width))
		}
	}
	p.printf("%s\n\n", p.dim(fmt.Sprintf("── only the start of %s; --output FILE writes all of it ──", units.Size(len(input)))))
}

// Suggestion prints a command to try.
func (p *Printer) Suggestion(line string) { p.printf("%s\n", p.dim(text.Visible(line))) }
