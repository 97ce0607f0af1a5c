package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Import prints what an import wrote, what it could not carry over, and the commands to type next.
func Import(p *Printer, r *native.Result, next ...string) {
	p.printf("%s · %s, %d of them generated · %s\n\n",
		p.bold(r.ID), text.Count(r.Cases, "case"), r.Generated, text.Count(r.Solutions, "solution"))
	if len(r.Losses) > 0 {
		p.println(p.bold("not carried over:"))
		for _, loss := range r.Losses {
			line := "  " + text.Visible(loss.Message)
			if loss.Judging {
				line += " " + p.warn("(may change verdicts or scores)")
			}
			p.println(line)
		}
		p.blankLine()
	}
	Created(p, r.Created, next...)
}
