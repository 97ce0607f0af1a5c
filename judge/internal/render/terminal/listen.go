package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/companion"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Received prints what became of a problem that the browser sent to `gavel listen`.
func Received(p *Printer, r companion.Problem) {
	spec := text.Visible(diag.Path(r.Spec))
	switch r.Status {
	case companion.Created:
		p.printf("%s %s · %s · %s\n", p.good("created"), spec, r.Name, text.Count(r.Samples, "sample"))
		if r.Samples > 0 {
			p.printf("  %s\n", p.dim(CommandLine("gavel", "run", r.ID, "PROGRAM")))
		}
	case companion.Exists:
		p.printf("%s %s · %s · received before, and left as it is\n", p.warn("exists"), spec, r.Name)
	case companion.Failed:
		p.printf("%s %s\n", p.bad("not created"), r.Name)
	}
	Findings(p, r.Findings)
}
