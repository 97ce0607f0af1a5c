// Package terminal shows reports to a person, on a terminal or through a pipe.
//
// A Printer writes styled lines that fit a width. Each report is a function that
// takes a Printer and a finished result. The displays that change while work goes
// on are RunView, which prints cases as they are judged, and Status, a temporary
// line whose text comes from a ProgressView.
//
// Names, messages and output come from programs and files that are not trusted,
// so they pass through text.Visible before they are styled.
package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	defaultWidth = 80
	minWidth     = 20
	// indent comes before the lines of a detail, such as a diff, a log or a hint.
	indent = "  "
	// logLines is how many lines of a log are usually shown.
	logLines = 12
	// compilerLines is how many lines of a compiler's log are shown.
	compilerLines = 30
)

// Printer writes styled lines. It ignores write errors, because a closed terminal must not change a verdict.
type Printer struct {
	styles
	w     io.Writer
	width int
	// leastLogLines is how many lines of any log are shown, whatever a report asks for.
	leastLogLines int
}

// NewPrinter returns a Printer for a screen of width columns. A width of 0 means that it is not known.
func NewPrinter(w io.Writer, colored bool, width int) *Printer {
	if width <= 0 {
		width = defaultWidth
	}
	return &Printer{styles: newStyles(colored), w: w, width: max(width, minWidth)}
}

// Plain returns what show prints, without colour or a final newline. It lets a file hold the text that a terminal would show.
func Plain(show func(*Printer)) string {
	const width = 120
	var printed strings.Builder
	show(NewPrinter(&printed, false, width))
	return strings.TrimRight(printed.String(), "\n")
}

// Line prints one line of plain text, which it makes safe to show.
func (p *Printer) Line(line string) { p.println(text.Visible(line)) }

// Suggestion prints a faint line, such as a command to try.
func (p *Printer) Suggestion(line string) { p.println(p.dim(text.Visible(line))) }

// ShowLogLines has the printer show at least so many lines of each log from now on.
func (p *Printer) ShowLogLines(lines int) { p.leastLogLines = lines }

// Log prints what a program wrote, under a title. Of a log with more than about
// maxLines lines it prints the start and the end, and of a blank log nothing.
func (p *Printer) Log(title, log string, maxLines int) {
	log = render.LogText(log)
	if log == "" {
		return
	}
	lines := strings.Split(log, "\n")
	maxLines = max(maxLines, p.leastLogLines)
	if len(lines) > maxLines+1 {
		head, tail := maxLines*2/3, maxLines/3
		hidden := text.Ellipsis + " " + text.Count(len(lines)-head-tail, "more line")
		lines = slices.Replace(lines, head, len(lines)-tail, hidden)
	}
	p.println(indent + p.bold(title))
	for _, line := range lines {
		// Three rows of the screen hold a compiler's message, but not a dump of data.
		line = text.Truncate(strings.ReplaceAll(line, "\t", "    "), 3*p.width)
		p.printf("%s%s %s\n", indent, p.dim("│"), line)
	}
}

// printWrapped prints a sentence in one style, with no indent, on as many lines as it needs.
func (p *Printer) printWrapped(styled style, sentence string) {
	for _, line := range wrap(sentence, p.width) {
		p.println(styled(line))
	}
}

// paragraph prints an indented sentence that wraps at spaces.
func (p *Printer) paragraph(sentence string) { p.labelled("", nil, sentence) }

// hint prints a paragraph of advice.
func (p *Printer) hint(advice string) { p.labelled("hint: ", p.warn, advice) }

// labelled prints a paragraph after a label, whose style may be nil. The later lines start where the label ends.
func (p *Printer) labelled(label string, labelStyle style, sentence string) {
	var lead styledText
	lead.add(indent, nil)
	lead.add(label, labelStyle)
	lines := wrap(sentence, p.width-lead.width)
	p.println(lead.text + strings.Join(lines, "\n"+strings.Repeat(" ", lead.width)))
}

// printf prints text that is already safe to show.
func (p *Printer) printf(format string, args ...any) { fmt.Fprintf(p.w, format, args...) }

// println prints a line that is already safe to show.
func (p *Printer) println(line string) { fmt.Fprintln(p.w, line) }

func (p *Printer) blankLine() { p.println("") }
