package html

import (
	"cmp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// detailHTML is what the template "detail" shows of one failure.
type detailHTML struct {
	Panes         []paneHTML
	More          string
	Dialogue      *dialogueHTML
	LogTitle, Log string
	Hints         []string
}

type paneHTML struct {
	Title, Class, Footer string
	Lines                []lineHTML
}

type lineHTML struct {
	Number                int
	Differs               bool
	Before, Marked, After string
}

type dialogueHTML struct {
	EarlierLines int
	Lines        []utteranceHTML
}

type utteranceHTML struct {
	By            grade.Speaker
	Speaker, Said string
}

func newPaneHTML(title, class string, window compare.Window) paneHTML {
	return paneHTML{title, class, render.WindowFooter(window), render.Each(window.Lines, func(line compare.Line) lineHTML {
		parts := render.SplitLine(line)
		return lineHTML{line.Number, line.Differs || line.Marked, parts.Before, parts.Marked, parts.After}
	})}
}

// newDetailHTML is Printer.Detail for a page. d may be nil.
func newDetailHTML(d *grade.Detail, stderr string) *detailHTML {
	d = cmp.Or(d, &grade.Detail{})
	view := &detailHTML{LogTitle: "standard error", Log: logHTML(stderr), Hints: d.AllHints()}
	if input := render.InputWindow(d); input != nil {
		view.Panes = []paneHTML{newPaneHTML(d.InputTitle, "input", *input)}
	}
	switch author := cmp.Or(d.Author, "output"); {
	case d.Diff != nil:
		view.Panes = append(view.Panes, newPaneHTML("expected", "good", d.Diff.Expected), newPaneHTML(author, "bad", d.Diff.Actual))
		view.More = render.MoreDifferences(d.Diff)
	case d.Rejected:
		view.Panes = append(view.Panes, newPaneHTML("the jury's", "good", d.Answer), newPaneHTML(author, "bad", d.Output))
	}
	if d.Interactive {
		view.Dialogue = &dialogueHTML{d.EarlierLines, render.Each(d.Dialogue, func(u grade.Utterance) utteranceHTML {
			speaker, said := render.DialogueLine(u)
			return utteranceHTML{u.By, speaker, said}
		})}
	}
	return view
}

func buildFailureHTML(failure *program.Failure) *detailHTML {
	return &detailHTML{LogTitle: "compiler", Log: logHTML(failure.Log), Hints: failure.Hints}
}

func logHTML(log string) string {
	if strings.TrimSpace(log) == "" {
		return ""
	}
	return strings.TrimRight(text.VisibleLines(log), "\n")
}
