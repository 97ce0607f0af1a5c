package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Import shows what an import wrote and what it could not.
func Import(p *Printer, r *native.Result, next ...string) {
	p.printf("%s · %s, %d of them generated · %s\n\n", p.bold(r.ID), text.Count(r.Cases, "case"), r.Generated, text.Count(r.Solutions, "solution"))
	if len(r.Losses) > 0 {
		p.printf("%s\n", p.bold("not carried over:"))
		for _, loss := range r.Losses {
			remark := ""
			if loss.Judging {
				remark = " " + p.warn("(may change verdicts or scores)")
			}
			p.printf("  %s%s\n", text.Visible(loss.Message), remark)
		}
		p.printf("\n")
	}
	Created(p, r.Created, next...)
}
