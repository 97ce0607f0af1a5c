package html

import (
	"cmp"
	"slices"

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
	Arguments string
	// Rows are the given files, the input with the output, and then each output file.
	Rows          []paneRow
	Dialogue      *dialogue
	LogTitle, Log string
	Hints         []string
}

// paneRow is panes side by side. Its Title and its Note, which says what else differs or is left out, may be empty.
type paneRow struct {
	Title, Note string
	Panes       []pane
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
	view := &detail{Arguments: d.Arguments, LogTitle: "standard error", Log: render.LogText(c.Stderr), Hints: render.Hints(d)}
	given := lists.Map(d.GivenFiles, func(file engine.GivenFile) pane { return newPane("file "+file.Name, "input", file.Start) })
	author := cmp.Or(d.Author, "output")
	var printed paneRow
	switch {
	case d.Diff != nil:
		printed = newDiffRow(d.Diff, author)
	case d.Rejected:
		printed.Panes = []pane{newPane("the jury's", "good", d.Answer), newPane(author, "bad", d.Output)}
	}
	if len(d.Input.Lines) > 0 {
		printed.Panes = slices.Insert(printed.Panes, 0, newPane(d.InputTitle, "input", d.Input))
	}
	view.Rows = []paneRow{{Panes: given, Note: render.MoreGivenFiles(d)}, printed}
	for _, file := range d.WrongFiles {
		view.Rows = append(view.Rows, newFileRow(file, author))
	}
	view.Rows = append(view.Rows, paneRow{Note: render.MoreWrongFiles(d)})
	if d.Interactive {
		view.Dialogue = &dialogue{EarlierLines: d.EarlierLines, Lines: lists.Map(d.Dialogue, newDialogueLine)}
	}
	return view
}

func newDiffRow(d *compare.Diff, author string) paneRow {
	return paneRow{Panes: []pane{newPane("expected", "good", d.Expected), newPane(author, "bad", d.Actual)}, Note: render.MoreDifferences(d)}
}

func newFileRow(file engine.FileDetail, author string) paneRow {
	var row paneRow
	switch {
	case file.Diff != nil:
		row = newDiffRow(file.Diff, author)
	case !file.Missing:
		row.Panes = []pane{newPane("the jury's", "good", file.Answer), newPane(author, "bad", file.Output)}
	case len(file.Answer.Lines) > 0:
		row.Panes = []pane{newPane("expected", "good", file.Answer)}
	}
	row.Title = file.Message
	return row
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
