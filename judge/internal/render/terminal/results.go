package terminal

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Cases prints a line for each case, with the message and the detail of those that failed. It shows no times.
func Cases(p *Printer, cases []engine.Result) {
	nameWidth := widestOf(cases, func(c engine.Result) string { return c.Name })
	for _, c := range cases {
		line := fmt.Sprintf("  %s  %s", nameCell(c.Name, nameWidth), p.verdictCell(c.Verdict, 4))
		if c.Verdict.Failed() {
			line += " " + text.Visible(c.Message)
		}
		p.println(trimEnd(line))
		if c.Detail != nil {
			p.blankLine()
			Detail(p, c.Detail, c.Stderr)
			p.blankLine()
		}
	}
}

// Groups prints the verdict and the score of each group, after a blank line. Without groups it prints nothing.
func Groups(p *Printer, groups []score.Group) {
	if len(groups) == 0 {
		return
	}
	earnedWidth := widestOf(groups, func(g score.Group) string { return render.Points(g.Score) })
	scoreOf := func(g score.Group) string {
		return padLeft("", earnedWidth-len(render.Points(g.Score))) + render.ScoreOutOf(g.Score, g.MaxScore)
	}
	scoreWidth := widestOf(groups, scoreOf)
	nameWidth := widestOf(groups, func(g score.Group) string { return g.Name })
	p.blankLine()
	for _, g := range groups {
		note := fmt.Sprintf("%d of %s passed", g.Passed, text.Count(g.Cases, "case"))
		if g.Blocked != "" {
			note += ", but it requires " + text.Visible(g.Blocked)
		}
		p.printf("  %s  %s  %-*s   %s\n", nameCell(g.Name, nameWidth), p.verdictCell(g.Verdict, 4), scoreWidth, scoreOf(g), p.dim(note))
	}
}
