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

// arrow points at a line that differs, for a reader who has no colour.
const arrow = " <"

// pane is one column of a diff: a title over numbered lines.
type pane struct {
	title     string
	window    compare.Window
	differing style // for the lines that differ
	highlight style // for the first difference
	arrows    bool  // whether the lines that differ end in an arrow
}

// markedRow is the index of the line that holds the first difference, or -1.
func (n pane) markedRow() int {
	return slices.IndexFunc(n.window.Lines, func(l compare.Line) bool { return l.Marked })
}

func (n pane) numberWidth() int { return len(strconv.Itoa(n.window.Before + len(n.window.Lines))) }

// margins is the width that the line numbers and the arrows take.
func (n pane) margins() int {
	if n.arrows {
		return n.numberWidth() + 2 + len(arrow)
	}
	return n.numberWidth() + 2
}

// naturalWidth is the width at which nothing in the pane is clipped.
func (n pane) naturalWidth() int {
	width := widest([]string{n.title, render.WindowFooter(n.window), "expected"})
	for _, line := range n.window.Lines {
		width = max(width, n.margins()+lineWidth(render.SplitLine(line)))
	}
	return width
}

// draw returns the rows of the pane, clipped to a width.
func (n pane) draw(s styles, width int) []styledText {
	caption := func(words string, captionStyle style) styledText {
		var row styledText
		row.add(text.Truncate(text.Visible(words), width), captionStyle)
		return row
	}
	rows := []styledText{caption(n.title, s.bold)}
	for _, line := range n.window.Lines {
		rows = append(rows, n.drawLine(s, line, width)...)
	}
	if footer := render.WindowFooter(n.window); footer != "" {
		rows = append(rows, caption(footer, s.dim))
	}
	return rows
}

// drawLine returns the row of a line. If the line holds the first difference, a row of carets follows.
func (n pane) drawLine(s styles, line compare.Line, width int) []styledText {
	parts := clipLine(render.SplitLine(line), width-n.margins())
	var lineStyle style
	if line.Differs && !line.Marked {
		lineStyle = n.differing
	}
	markedStyle := n.highlight
	caretCount := max(text.Width(parts.Marked), 1)
	if line.Start == line.End {
		// Something is missing here, so the marked part is a note such as "(end of line)".
		markedStyle = s.dim
		caretCount = 1
	}

	var row styledText
	row.add(fmt.Sprintf("%*d", n.numberWidth(), line.Number), s.dim)
	row.add("  ", nil)
	row.add(parts.Before, lineStyle)
	markedColumn := row.width
	row.add(parts.Marked, markedStyle)
	row.add(parts.After, lineStyle)
	if n.arrows && line.Differs {
		row.padTo(width - len(arrow))
		row.add(arrow, n.differing)
	}
	if !line.Marked {
		return []styledText{row}
	}

	var carets styledText
	carets.padTo(markedColumn)
	carets.add(strings.Repeat("^", caretCount), n.differing)
	return []styledText{row, carets}
}

func lineWidth(l render.LineParts) int {
	return text.Width(l.Before) + text.Width(l.Marked) + text.Width(l.After)
}

// clipLine fits a line in a width and keeps its difference in view. It keeps at
// most half of the width before the difference, whatever follows, so that both
// sides of a diff start at the same place in the line.
func clipLine(l render.LineParts, width int) render.LineParts {
	if lineWidth(l) <= width {
		return l
	}
	if text.Width(l.Before) > width/2 {
		l.Before = keepTail(l.Before, width/2)
	}
	width -= text.Width(l.Before)
	if l.After != "" && text.Width(l.Marked) >= width {
		// The marked part fills the line, so it must carry the ellipsis.
		l.Marked += l.After
		l.After = ""
	}
	l.Marked = text.Truncate(l.Marked, width)
	l.After = text.Truncate(l.After, width-text.Width(l.Marked))
	return l
}

// keepTail replaces the start of s with an ellipsis, so that it takes at most width columns.
func keepTail(s string, width int) string {
	if width <= 0 {
		return ""
	}
	remaining := text.Width(s)
	state := -1
	for remaining >= width && s != "" {
		var dropped int
		_, s, dropped, state = uniseg.FirstGraphemeClusterInString(s, state)
		remaining -= dropped
	}
	return text.Ellipsis + s
}

// styledText is text that may hold escape codes, with the number of columns that it takes on the screen.
type styledText struct {
	text  string
	width int
}

// add appends s in a style, which may be nil.
func (t *styledText) add(s string, textStyle style) {
	t.width += text.Width(s)
	if textStyle != nil {
		s = textStyle(s)
	}
	t.text += s
}

func (t *styledText) padTo(width int) { t.add(strings.Repeat(" ", max(width-t.width, 0)), nil) }
