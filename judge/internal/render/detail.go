package render

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func MoreDifferences(d *compare.Diff) string {
	n, noun := d.MoreLines, "more line"
	if n == 0 {
		n, noun = d.MoreTokens, "more token"
	}
	verb := " differ"
	switch n {
	case 0:
		return ""
	case 1:
		verb = " differs"
	}
	if d.AtLeast {
		return "at least " + text.Count(n, noun) + verb
	}
	return text.Count(n, noun) + verb
}

// footer counts the hidden lines. Line numbers tell those before the window.
func WindowFooter(w compare.Window) string {
	switch {
	case w.After > 0:
		return text.Ellipsis + " " + text.Count(w.After, "more line")
	case len(w.Lines) > 0:
		return ""
	case w.Before > 0:
		return "(" + text.Count(w.Before, "line") + ")"
	}
	return "(empty)"
}

// LineParts is a line split around its first difference. A line without one
// is all in after.
type LineParts struct{ Before, Marked, After string }

// SplitLine shows trailing and marked spaces as dots, and names an end that
// came too soon. It trusts no Line to be escaped already.
func SplitLine(line compare.Line) LineParts {
	if !line.Marked {
		return LineParts{After: dotTrailing(text.Visible(line.Text))}
	}
	end := min(max(line.End, 0), len(line.Text))
	start := min(max(line.Start, 0), end)
	l := LineParts{text.Visible(line.Text[:start]), text.Visible(line.Text[start:end]), dotTrailing(text.Visible(line.Text[end:]))}
	if end == len(line.Text) && strings.Trim(l.Marked, " ") == "" || line.EOF {
		l.Before = dotTrailing(l.Before)
	}
	switch {
	case l.Marked != "":
		l.Marked = dotTrailing(l.Marked)
	case line.EOF:
		l.Marked, l.After = "(end of output)", ""
	case l.After == "":
		l.Marked = "(end of line)"
	}
	return l
}

func dotTrailing(s string) string {
	body := strings.TrimRight(s, " ")
	return body + strings.Repeat("·", len(s)-len(body))
}

// DialogueLine is an utterance with who said it, safe on a terminal.
func DialogueLine(u grade.Utterance) (speaker, said string) {
	if said = text.Visible(u.Text); u.Unfinished {
		said += "   (no newline)"
	}
	switch u.By {
	case grade.ByProgram:
		return "program →", said
	case grade.ByInteractor:
		return "judge   ←", said
	default:
		return "── next pass ──", ""
	}
}

func InputWindow(d *grade.Detail) *compare.Window {
	if len(d.Input.Lines) == 0 {
		return nil
	}
	return &d.Input
}
