package terminal

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	diffIndent = "  "
	paneGap    = "   "
	// readablePane is the width below which a pane is stacked rather than clipped.
	readablePane = 36
)

// Diff shows where an output departs from the answer, beside the input if
// there is one. The caller prints the mismatch's message.
func (p *Printer) Diff(d *compare.Diff, input *compare.Window, inputTitle string) {
	p.diffOf("yours", d, input, inputTitle)
}

func (p *Printer) diffOf(author string, d *compare.Diff, input *compare.Window, inputTitle string) {
	expected := pane{title: "expected", window: d.Expected, tint: p.good, mark: p.goodMark}
	actual := pane{title: author, window: d.Actual, tint: p.bad, mark: p.badMark, arrows: true}
	panes := []pane{expected, actual}
	if input != nil {
		panes = []pane{{title: inputTitle, window: *input}, expected, actual}
	}
	p.layOut(panes)
	if more := render.MoreDifferences(d); more != "" {
		p.printWrapped("", more)
	}
	for _, miss := range d.NearMisses {
		p.printWrapped("hint: ", miss.Message)
	}
}

// layOut prints panes side by side if they fit, and else the first above the rest.
func (p *Printer) layOut(panes []pane) {
	for len(panes) > 0 {
		row := panes
		widths, fit := p.shareWidth(row)
		if !fit {
			row = panes[:1]
			widths, _ = p.shareWidth(row)
		}
		p.printPanes(row, widths)
		if panes = panes[len(row):]; len(panes) > 0 {
			p.printf("\n")
		}
	}
}

// Excerpt shows numbered lines of a text under a title.
func (p *Printer) Excerpt(title string, lines compare.Window) {
	panes := []pane{{title: title, window: lines}}
	widths, _ := p.shareWidth(panes)
	p.printPanes(panes, widths)
}

// shareWidth gives narrow panes all that they need and splits the rest evenly.
// It reports whether every pane is then readable.
func (p *Printer) shareWidth(panes []pane) (widths []int, fit bool) {
	wanted := make([]int, len(panes))
	for i, pane := range panes {
		wanted[i] = pane.naturalWidth()
	}
	widths = make([]int, len(panes))
	left := p.width - len(diffIndent) - len(paneGap)*(len(panes)-1)
	for left > 0 && !slices.Equal(widths, wanted) {
		for i := range widths {
			if left > 0 && widths[i] < wanted[i] {
				widths[i]++
				left--
			}
		}
	}
	for i := range widths {
		if widths[i] < min(wanted[i], readablePane) {
			return widths, false
		}
	}
	return widths, true
}

// printPanes prints panes side by side, with their marked lines level.
func (p *Printer) printPanes(panes []pane, widths []int) {
	level := -1
	for _, pane := range panes {
		level = max(level, pane.markedRow())
	}
	columns, height := make([][]styled, len(panes)), 0
	for i, pane := range panes {
		columns[i] = p.drawPane(pane, widths[i])
		if row := pane.markedRow(); row >= 0 {
			columns[i] = slices.Insert(columns[i], 1, make([]styled, level-row)...)
		}
		height = max(height, len(columns[i]))
	}
	for row := range height {
		line := diffIndent
		for i, column := range columns {
			var cell styled
			if row < len(column) {
				cell = column[row]
			}
			cell.padTo(widths[i])
			line += cell.text + paneGap
		}
		p.printf("%s\n", strings.TrimRight(line, " "))
	}
}

// printWrapped prints a sentence broken at spaces, hanging under its label.
func (p *Printer) printWrapped(label, sentence string) {
	lead := p.warn(label)
	for _, line := range wrapped(sentence, p.width-len(diffIndent)-len(label)) {
		p.printf("%s%s%s\n", diffIndent, lead, line)
		lead = strings.Repeat(" ", len(label))
	}
}

// wrapped makes a sentence safe, and breaks it into one line or more of at most width columns.
func wrapped(sentence string, width int) []string {
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text.Visible(sentence)) {
		word = text.Truncate(word, width)
		switch {
		case line == "":
			line = word
		case text.Width(line+" "+word) <= width:
			line += " " + word
		default:
			lines, line = append(lines, line), word
		}
	}
	return append(lines, line)
}
