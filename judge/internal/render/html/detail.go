package html

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

// finding is an item of the template "findings". If Anchor is set, it links to the evidence.
type finding struct {
	diag.Finding
	Anchor string
}

func newFindings(findings []diag.Finding) []finding {
	return lists.Map(findings, func(f diag.Finding) finding { return finding{Finding: f} })
}

// failure is a failed case.
type failure struct {
	engine.Result
	Anchor string
	Alike  int     // how many of the following cases share its cell in a grid
	Shown  *detail // nil if the case gets only one line
}

// detail is the evidence of one failure, as the template "detail" shows it.
type detail struct {
	Panes         []pane
	More          string // how much else differs
	Dialogue      *dialogue
	LogTitle, Log string
	Hints         []string
}

// pane is one column of a diff: a title over numbered lines.
type pane struct {
	Title, Class, Footer string
	Lines                []paneLine
}

type paneLine struct {
	render.LineParts
	Number  int
	Differs bool
}

type dialogue struct {
	EarlierLines int
	Lines        []dialogueLine
}

type dialogueLine struct {
	By            engine.Speaker
	Speaker, Said string
}

// newDetail collects the evidence of a failed case. If the case has no Detail, that is only its standard error.
func newDetail(c engine.Result) *detail {
	d := cmp.Or(c.Detail, &engine.Detail{})
	view := &detail{LogTitle: "standard error", Log: render.LogText(c.Stderr), Hints: render.Hints(d)}
	if len(d.Input.Lines) > 0 {
		view.Panes = append(view.Panes, newPane(d.InputTitle, "input", d.Input))
	}
	author := cmp.Or(d.Author, "output")
	switch {
	case d.Diff != nil:
		view.Panes = append(view.Panes, newPane("expected", "good", d.Diff.Expected), newPane(author, "bad", d.Diff.Actual))
		view.More = render.MoreDifferences(d.Diff)
	case d.Rejected:
		view.Panes = append(view.Panes, newPane("the jury's", "good", d.Answer), newPane(author, "bad", d.Output))
	}
	if d.Interactive {
		view.Dialogue = &dialogue{EarlierLines: d.EarlierLines, Lines: lists.Map(d.Dialogue, newDialogueLine)}
	}
	return view
}

// newBuildDetail returns the compiler's message, or nil if the program was built.
func newBuildDetail(p *program.Program) *detail {
	if p == nil || p.Failure == nil {
		return nil
	}
	return &detail{LogTitle: "compiler", Log: render.LogText(p.Failure.Log), Hints: p.Failure.Hints}
}

func newPane(title, class string, window compare.Window) pane {
	lines := lists.Map(window.Lines, func(l compare.Line) paneLine {
		return paneLine{LineParts: render.SplitLine(l), Number: l.Number, Differs: l.Differs || l.Marked}
	})
	return pane{Title: title, Class: class, Footer: render.WindowFooter(window), Lines: lines}
}

func newDialogueLine(u engine.DialogueLine) dialogueLine {
	speaker, said := render.DialogueLine(u)
	return dialogueLine{By: u.By, Speaker: speaker, Said: said}
}
