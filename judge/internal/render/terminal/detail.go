package terminal

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Detail prints the evidence of a failure: the input, the diff or the dialogue,
// the program's standard error, and hints. With a nil d it prints only the standard error.
func Detail(p *Printer, d *engine.Detail, stderr string) {
	d = cmp.Or(d, &engine.Detail{})
	printEvidence(p, d)
	printCauses(p, d, stderr, logLines)
}

// printCauses prints some lines of the program's standard error, where it crashed, and the hints.
func printCauses(p *Printer, d *engine.Detail, stderr string, stderrLines int) {
	p.Log("standard error", stderr, stderrLines)
	if d.Crash != nil {
		printCrash(p, d.Crash, stderr)
	}
	printHints(p, d.Hints)
}

// printEvidence prints what the program was given, and the diffs or the dialogue.
func printEvidence(p *Printer, d *engine.Detail) {
	author := cmp.Or(d.Author, "yours")
	if d.Arguments != "" {
		p.println(indent + p.bold("arguments") + " " + text.Visible(d.Arguments))
	}
	var panes []pane
	for _, file := range d.GivenFiles {
		panes = append(panes, pane{title: "file " + file.Name, window: file.Start})
	}
	if len(panes) > 0 {
		printPanes(p, panes)
		printNote(p, render.MoreGivenFiles(d))
		if len(d.Input.Lines) > 0 || d.Diff != nil || d.Rejected {
			p.blankLine()
		}
		panes = nil
	}
	if len(d.Input.Lines) > 0 {
		panes = append(panes, pane{title: d.InputTitle, window: d.Input})
	}
	switch {
	case d.Diff != nil:
		printDiff(p, d.Diff, author, panes)
	case d.Rejected:
		if len(d.Answer.Lines) > 0 {
			panes = append(panes, pane{title: "the jury's", window: d.Answer})
		}
		printPanes(p, append(panes, pane{title: author, window: d.Output}))
	default:
		printPanes(p, panes)
	}
	if d.Interactive {
		printDialogue(p, d)
	}
	for _, file := range d.WrongFiles {
		p.blankLine()
		printWrongFile(p, file, author)
	}
	printNote(p, render.MoreWrongFiles(d))
}

func printWrongFile(p *Printer, file engine.FileDetail, author string) {
	p.paragraph(text.Visible(file.Message))
	switch {
	case file.Diff != nil:
		printDiff(p, file.Diff, author, nil)
	case !file.Missing:
		printPanes(p, []pane{{title: "the jury's", window: file.Answer}, {title: author, window: file.Output}})
	case len(file.Answer.Lines) > 0:
		printPanes(p, []pane{{title: "expected", window: file.Answer}})
	}
}

// printNote prints a sentence, unless it is empty.
func printNote(p *Printer, note string) {
	if note != "" {
		p.paragraph(note)
	}
}

// BuildFailure prints why a source did not compile.
func BuildFailure(p *Printer, failure *program.Failure) {
	p.Log("compiler", failure.Log, compilerLines)
	printHints(p, failure.Hints)
	if failure.Log != "" {
		p.blankLine()
	}
	p.println(p.headline(p.verdict(problem.CompileError), failure.Reason))
}

func printHints(p *Printer, hints []string) {
	for _, hint := range hints {
		p.hint(hint)
	}
}

func printDialogue(p *Printer, d *engine.Detail) {
	title := p.bold("dialogue")
	if d.EarlierLines > 0 {
		title += p.dim(" after " + text.Count(d.EarlierLines, "earlier line"))
	} else if len(d.Dialogue) == 0 {
		title += p.dim(" (nothing was said)")
	}
	p.println(indent + title)
	for _, u := range d.Dialogue {
		speaker, said := render.DialogueLine(u)
		said = text.Truncate(said, p.width-len(indent)-text.Width(speaker)-1)
		p.println(indent + trimEnd(p.dim(speaker)+" "+said))
	}
}
