package terminal

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// maxNameWidth is the most columns that are kept for a name, so that one long name does not push all rows aside.
const maxNameWidth = 40

func padRight(s string, width int) string {
	return s + strings.Repeat(" ", max(width-text.Width(s), 0))
}

// padLeft puts spaces before a text until it is width columns wide.
func padLeft(s string, width int) string {
	return strings.Repeat(" ", max(width-text.Width(s), 0)) + s
}

func trimEnd(line string) string { return strings.TrimRight(line, " ") }

// nameCell makes a name safe to show and pads it to a width. A longer name is left whole.
func nameCell(name string, width int) string { return padRight(text.Visible(name), width) }

// clippedCell makes a name safe to show, and pads or cuts it to a width.
func clippedCell(name string, width int) string {
	return padRight(text.Truncate(text.Visible(name), width), width)
}

// widest returns the number of columns that the longest name takes, once it is safe to show.
func widest(names []string) int {
	return widestOf(names, func(name string) string { return name })
}

// widestOf is widest for the names of some items.
func widestOf[Item any](items []Item, name func(Item) string) int {
	width := 0
	for _, item := range items {
		width = max(width, text.Width(text.Visible(name(item))))
	}
	return width
}

// wrap makes a sentence safe to show, and breaks it into lines of at most width columns. It returns at least one line.
func wrap(sentence string, width int) []string {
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
			lines = append(lines, line)
			line = word
		}
	}
	return append(lines, line)
}

// printTable prints rows in aligned columns under a bold header. A row may be shorter than the header.
func printTable(p *Printer, header []string, rows [][]string) {
	widths := make([]int, len(header))
	for _, row := range append([][]string{header}, rows...) {
		for i, cell := range row {
			widths[i] = max(widths[i], text.Width(text.Visible(cell)))
		}
	}
	align := func(row []string) string {
		line := ""
		for i, cell := range row {
			line += nameCell(cell, widths[i]+2)
		}
		return trimEnd(line)
	}
	p.println(p.bold(align(header)))
	for _, row := range rows {
		p.println(align(row))
	}
}
