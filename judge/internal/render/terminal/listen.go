package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/companion"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Received prints what became of a problem that the browser sent to `gavel listen`, and the command that judges it.
// The command may be "".
func Received(p *Printer, r companion.Problem, command string) {
	spec := text.Visible(diag.Path(r.Spec))
	switch r.Status {
	case companion.Created:
		p.printf("%s %s · %s · %s\n", p.good("created"), spec, r.Name, text.Count(r.Samples, "sample"))
	case companion.Exists:
		p.printf("%s %s · %s · received before, and left as it is\n", p.warn("exists"), spec, r.Name)
	case companion.Failed:
		p.printf("%s %s\n", p.bad("not created"), r.Name)
	}
	source := text.Visible(diag.Path(r.Source))
	if r.SourceIsNew {
		p.printf("%s %s\n", p.good("created"), source)
	} else if r.Source != "" {
		p.printf("%s %s · left as it is\n", p.warn("exists"), source)
	}
	if command != "" {
		p.Suggestion(indent + command)
	}
	Findings(p, r.Findings)
}
