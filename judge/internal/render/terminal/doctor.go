package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/doctor"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Doctor prints what the sandbox enforces on this host, and which languages work there.
func Doctor(p *Printer, r *doctor.Report) {
	printSandbox(p, r.Sandbox)
	p.printf("\n%s\n", p.bold("languages:"))
	for _, l := range r.Languages {
		printLanguage(p, l)
	}
	p.printf("\n%s\n", p.bold("for coursework:"))
	for _, feature := range r.Features {
		printLanguage(p, feature)
	}
	p.printf("\n%s %d\n", p.bold("jobs:"), r.Jobs)
	p.printf("%s %s\n", p.bold("cache:"), text.Visible(r.Cache))
	p.printf("%s %s\n", p.bold("your own languages:"), text.Visible(r.LanguagesFile))
}

func printSandbox(p *Printer, box sandbox.Enforcement) {
	guarantee := func(name string, holds bool, ifSo, ifNot string) {
		meaning := ifNot
		if holds {
			meaning = ifSo
		}
		p.printf("  %s %-10s %s\n", p.checkMark(holds), name, meaning)
	}
	p.printf("%s %s\n", p.bold("sandbox:"), box.Level())
	guarantee("files", box.Files(), "a program sees only toolchains and its own files", "a program can read and write all that you can")
	guarantee("network", box.Network(), "none", "a program can use it")
	guarantee("processes", box.Processes(), "bounded, and kept from all others", "a program can signal others or start too many")

	measurer := "the kernel"
	if box.Accounting() == "rusage" {
		measurer = "polling"
	}
	p.printf("  %s %-10s measured by %s (%s)\n", p.good("✓"), "limits", measurer, box.Accounting())
	for _, gap := range box.Gaps {
		p.printf("  %s %-10s not available: %s\n", p.warn("!"), gap.Layer, text.Visible(gap.Cause))
		if gap.Mend != "" {
			p.printf("    %-10s %s %s\n", "", p.warn("to mend:"), gap.Mend)
		}
	}
}

func printLanguage(p *Printer, l doctor.Language) {
	mark, note := p.good("✓"), l.Version
	switch l.State {
	case doctor.Missing:
		mark, note = p.dim("-"), l.Note
	case doctor.Broken:
		mark, note = p.bad("✗"), l.Note
	case doctor.Untested:
		mark, note = p.dim("?"), l.Version+" ("+l.Note+")"
	}
	p.printf("  %s %s %s\n", mark, nameCell(l.ID, 10), text.Visible(note))
	p.Log("it printed", l.Log, logLines)
}
