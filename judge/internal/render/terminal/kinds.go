package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func Groups(p *Printer, groups []grade.GroupResult) {
	if len(groups) == 0 {
		return
	}
	nameWidth, scoreWidth := 0, 0
	for _, g := range groups {
		nameWidth, scoreWidth = max(nameWidth, text.Width(text.Visible(g.Name))), max(scoreWidth, len(render.ScoreOutOf(g.Score, g.MaxScore)))
	}
	p.printf("\n")
	for _, g := range groups {
		note := fmt.Sprintf("%d of %s passed", g.Passed, text.Count(g.Cases, "case"))
		if g.Blocked != "" {
			note += ", but it requires " + text.Visible(g.Blocked)
		}
		p.printf("  %s  %s  %*s   %s\n", render.PadRight(text.Visible(g.Name), nameWidth), p.tint(g.Verdict)(render.PadRight(string(g.Verdict), 4)),
			scoreWidth, render.ScoreOutOf(g.Score, g.MaxScore), p.dim(note))
	}
}

// rejection shows an output that a checker program refused.
func (p *Printer) rejection(d *grade.Detail, author string) {
	panes := []pane{{title: "the jury's", window: d.Answer}, {title: author, window: d.Output}}
	if len(d.Answer.Lines) == 0 {
		panes = panes[1:]
	}
	if input := render.InputWindow(d); input != nil {
		panes = append([]pane{{title: d.InputTitle, window: *input}}, panes...)
	}
	p.layOut(panes)
}

func (p *Printer) dialogue(d *grade.Detail) {
	title := p.bold("dialogue")
	if d.EarlierLines > 0 {
		title += p.dim(" after " + text.Count(d.EarlierLines, "earlier line"))
	} else if len(d.Dialogue) == 0 {
		title += p.dim(" (nothing was said)")
	}
	p.printf("%s%s\n", diffIndent, title)
	for _, u := range d.Dialogue {
		speaker, said := render.DialogueLine(u)
		said = text.Truncate(said, p.width-len(diffIndent)-text.Width(speaker)-1)
		p.printf("%s%s\n", diffIndent, strings.TrimRight(p.dim(speaker)+" "+said, " "))
	}
}
