package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	diffArrow = " <"
)

// pane is one column of a diff: a title over numbered lines.
type pane struct {
	title      string
	window     compare.Window
	tint, mark func(string) string // for lines that differ, and for the first difference
	arrows     bool                // whether lines that differ are pointed at
}

// styled is text that may hold colour codes, with the columns that it takes.
type styled struct {
	text  string
	width int
}

// add appends s in style, which may be nil.
func (c *styled) add(s string, style func(string) string) {
	c.width += text.Width(s)
	if style != nil {
		s = style(s)
	}
	c.text += s
}

func (c *styled) padTo(width int) { c.add(strings.Repeat(" ", max(width-c.width, 0)), nil) }

func (n pane) markedRow() int {
	return slices.IndexFunc(n.window.Lines, func(l compare.Line) bool { return l.Marked })
}

func (n pane) numberWidth() int { return len(strconv.Itoa(n.window.Before + len(n.window.Lines))) }

// margins is the width that is not left for the text of a line.
func (n pane) margins() int {
	if n.arrows {
		return n.numberWidth() + 2 + len(diffArrow)
	}
	return n.numberWidth() + 2
}

func (n pane) naturalWidth() int {
	width := max(text.Width(text.Visible(n.title)), text.Width(render.WindowFooter(n.window)), len("expected"))
	for _, line := range n.window.Lines {
		width = max(width, n.margins()+partsWidth(render.SplitLine(line)))
	}
	return width
}

func (p *Printer) drawPane(n pane, width int) []styled {
	caption := func(s string, style func(string) string) (c styled) {
		c.add(text.Truncate(text.Visible(s), width), style)
		return c
	}
	rows := []styled{caption(n.title, p.bold)}
	for _, line := range n.window.Lines {
		parts := clip(render.SplitLine(line), width-n.margins())
		var tint func(string) string
		if line.Differs && !line.Marked {
			tint = n.tint
		}
		var row, carets styled
		row.add(fmt.Sprintf("%*d", n.numberWidth(), line.Number), p.dim)
		row.add("  ", nil)
		row.add(parts.Before, tint)
		carets.padTo(row.width)
		if line.Start == line.End {
			row.add(parts.Marked, p.dim)
		} else {
			row.add(parts.Marked, n.mark)
		}
		row.add(parts.After, tint)
		if n.arrows && line.Differs {
			row.padTo(width - len(diffArrow))
			row.add(diffArrow, n.tint)
		}
		rows = append(rows, row)
		if line.Marked {
			count := max(text.Width(parts.Marked), 1)
			if line.Start == line.End {
				count = 1
			}
			carets.add(strings.Repeat("^", count), n.tint)
			rows = append(rows, carets)
		}
	}
	if footer := render.WindowFooter(n.window); footer != "" {
		rows = append(rows, caption(footer, p.dim))
	}
	return rows
}

func partsWidth(l render.LineParts) int {
	return text.Width(l.Before) + text.Width(l.Marked) + text.Width(l.After)
}

// clip fits the line in width, keeping the difference in view. How much is
// kept before it depends little on what follows, so both sides scroll alike.
func clip(l render.LineParts, width int) render.LineParts {
	if partsWidth(l) <= width {
		return l
	}
	if text.Width(l.Before) > width/2 {
		l.Before = keepTail(l.Before, width/2)
	}
	width -= text.Width(l.Before)
	if l.After != "" && text.Width(l.Marked) >= width {
		l.Marked, l.After = l.Marked+l.After, ""
	}
	l.Marked = text.Truncate(l.Marked, width)
	l.After = text.Truncate(l.After, width-text.Width(l.Marked))
	return l
}

// keepTail cuts the start off s, leaving an ellipsis and at most width columns.
func keepTail(s string, width int) string {
	if width <= 0 {
		return ""
	}
	for left, state := text.Width(s), -1; left >= width && s != ""; {
		var w int
		_, s, w, state = uniseg.FirstGraphemeClusterInString(s, state)
		left -= w
	}
	return text.Ellipsis + s
}
