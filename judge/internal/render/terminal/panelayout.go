package terminal

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

const (
	paneGap = "   "
	// minClippedPane is the narrowest that a pane is clipped to. With less room, panes are stacked.
	minClippedPane = 36
)

// printPanes prints panes side by side if they fit. Otherwise it prints the first above the rest, and tries those again.
func printPanes(p *Printer, panes []pane) {
	for len(panes) > 0 {
		row := panes
		widths, fit := shareWidth(row, p.width)
		if !fit {
			row = panes[:1]
			widths, _ = shareWidth(row, p.width)
		}
		printSideBySide(p, row, widths)
		panes = panes[len(row):]
		if len(panes) > 0 {
			p.blankLine()
		}
	}
}

// shareWidth gives narrow panes all the width that they need, and splits the rest
// evenly among the others. It reports whether every pane is then wide enough to read.
func shareWidth(panes []pane, screenWidth int) (widths []int, fit bool) {
	wanted := lists.Map(panes, pane.naturalWidth)
	widths = make([]int, len(panes))
	spare := screenWidth - len(indent) - len(paneGap)*(len(panes)-1)
	for spare > 0 && !slices.Equal(widths, wanted) {
		for i := range widths {
			if spare > 0 && widths[i] < wanted[i] {
				widths[i]++
				spare--
			}
		}
	}
	for i := range widths {
		if widths[i] < min(wanted[i], minClippedPane) {
			return widths, false
		}
	}
	return widths, true
}

// printSideBySide prints panes in one row. It moves their lines down so that the marked lines are level.
func printSideBySide(p *Printer, panes []pane, widths []int) {
	lowestMarked := slices.Max(lists.Map(panes, pane.markedRow))
	columns := make([][]styledText, len(panes))
	height := 0
	for i, pane := range panes {
		columns[i] = pane.draw(p.styles, widths[i])
		if marked := pane.markedRow(); marked >= 0 {
			padding := make([]styledText, lowestMarked-marked)
			columns[i] = slices.Insert(columns[i], 1, padding...) // The title stays at the top.
		}
		height = max(height, len(columns[i]))
	}
	for row := range height {
		line := indent
		for i, column := range columns {
			var cell styledText
			if row < len(column) {
				cell = column[row]
			}
			cell.padTo(widths[i])
			line += cell.text + paneGap
		}
		p.println(trimEnd(line))
	}
}
