package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

// Validation prints the findings on some inputs, and then whether they are valid.
func Validation(p *Printer, r *validate.Report) {
	Findings(p, r.Findings)
	if len(r.Findings) > 0 {
		p.blankLine()
	}
	title := p.good("valid")
	if r.JudgeError {
		title = p.verdict(problem.JudgeError)
	} else if !r.Valid() {
		title = p.bad("invalid")
	}
	phrases := append([]string{text.Count(r.Inputs, "input")}, render.SeverityCounts(r.Findings)...)
	p.println(p.headline(title, phrases...))
}
