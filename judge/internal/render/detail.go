package render

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Hints returns all the advice on a failure: the near misses of its diff, and then its other hints.
func Hints(d *engine.Detail) []string {
	var hints []string
	if d.Diff != nil {
		for _, miss := range d.Diff.NearMisses {
			hints = append(hints, miss.Message)
		}
	}
	for _, file := range d.WrongFiles {
		if file.Diff == nil {
			continue
		}
		for _, miss := range file.Diff.NearMisses {
			hints = append(hints, file.Name+": "+miss.Message)
		}
	}
	return append(hints, d.Hints...)
}

// MoreGivenFiles says how many of a case's files a detail leaves out. It is empty if it leaves out none.
func MoreGivenFiles(d *engine.Detail) string {
	if d.MoreGivenFiles == 0 {
		return ""
	}
	return "the case has " + text.Count(d.MoreGivenFiles, "more file")
}

// MoreWrongFiles is MoreGivenFiles for the output files that were not accepted.
func MoreWrongFiles(d *engine.Detail) string {
	if d.MoreWrongFiles == 0 {
		return ""
	}
	return "and " + text.Count(d.MoreWrongFiles, "more wrong file")
}

// MoreDifferences says how much else differs after the first difference. It is empty if nothing does.
func MoreDifferences(d *compare.Diff) string {
	n, noun := d.MoreLines, "more line"
	if n == 0 {
		n, noun = d.MoreTokens, "more token"
	}
	if n == 0 {
		return ""
	}
	sentence := text.Count(n, noun) + " differ"
	if n == 1 {
		sentence += "s"
	}
	if d.AtLeast {
		return "at least " + sentence
	}
	return sentence
}

// WindowFooter counts the lines that are hidden below a window. Those above it
// are counted only if the window is empty, because line numbers show them otherwise.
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

// LineParts is a line of a diff, split around its first difference and safe to
// show. A line that has no marked difference is all in After.
type LineParts struct{ Before, Marked, After string }

// SplitLine splits a line around its first difference. It shows trailing spaces
// as dots, and names the end of a line or of the output that came too soon.
func SplitLine(line compare.Line) LineParts {
	if !line.Marked {
		return LineParts{After: dotTrailingSpaces(text.Visible(line.Text))}
	}
	end := min(max(line.End, 0), len(line.Text))
	start := min(max(line.Start, 0), end)
	parts := LineParts{
		Before: text.Visible(line.Text[:start]),
		Marked: text.Visible(line.Text[start:end]),
		After:  dotTrailingSpaces(text.Visible(line.Text[end:])),
	}
	onlySpacesFollow := end == len(line.Text) && strings.Trim(parts.Marked, " ") == ""
	if onlySpacesFollow || line.EOF {
		parts.Before = dotTrailingSpaces(parts.Before)
	}
	switch {
	case parts.Marked != "":
		parts.Marked = dotTrailingSpaces(parts.Marked)
	case line.EOF:
		parts.Marked = "(end of output)"
		parts.After = ""
	case parts.After == "":
		parts.Marked = "(end of line)"
	}
	return parts
}

func dotTrailingSpaces(s string) string {
	body := strings.TrimRight(s, " ")
	return body + strings.Repeat("·", len(s)-len(body))
}

// DialogueLine returns a label for who spoke, and what they said in a form that is safe to show.
func DialogueLine(u engine.DialogueLine) (speaker, said string) {
	said = text.Visible(u.Text)
	if u.Unfinished {
		said += "   (no newline)"
	}
	switch u.By {
	case engine.ByProgram:
		return "program →", said
	case engine.ByInteractor:
		return "judge   ←", said
	default:
		return "── next pass ──", ""
	}
}

// LogText makes what a program printed safe to show. It is empty if the program printed only white space.
func LogText(log string) string {
	if strings.TrimSpace(log) == "" {
		return ""
	}
	return strings.TrimRight(text.VisibleLines(log), "\n")
}
