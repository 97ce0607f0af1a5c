package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/doctor"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Doctor prints what a host has and enforces.
func Doctor(p *Printer, r *doctor.Report) {
	box := r.Sandbox
	p.printf("%s %s\n", p.bold("sandbox:"), box.Level())
	for _, guard := range []struct {
		holds         bool
		name, yes, no string
	}{
		{box.Files(), "files", "a program sees only toolchains and its own files", "a program can read and write all that you can"},
		{box.Network(), "network", "none", "a program can use it"},
		{box.Processes(), "processes", "bounded, and kept from all others", "a program can signal others or start too many"},
	} {
		if guard.holds {
			p.printf("  %s %-10s %s\n", p.good("✓"), guard.name, guard.yes)
		} else {
			p.printf("  %s %-10s %s\n", p.bad("✗"), guard.name, guard.no)
		}
	}
	measured := "measured by the kernel (" + box.Accounting() + ")"
	if box.Accounting() == "rusage" {
		measured = "measured by polling (rusage)"
	}
	p.printf("  %s %-10s %s\n", p.good("✓"), "limits", measured)
	for _, gap := range box.Gaps {
		p.printf("  %s %-10s not available: %s\n", p.warn("!"), gap.Layer, text.Visible(gap.Cause))
		if gap.Mend != "" {
			p.printf("    %-10s %s %s\n", "", p.warn("to mend:"), gap.Mend)
		}
	}

	p.printf("\n%s\n", p.bold("languages:"))
	for _, l := range r.Languages {
		mark, note := p.good("✓"), l.Version
		switch l.State {
		case doctor.Missing:
			mark, note = p.dim("-"), l.Note
		case doctor.Broken:
			mark, note = p.bad("✗"), l.Note
		case doctor.Untested:
			mark, note = p.dim("?"), l.Version+" ("+l.Note+")"
		case doctor.Works:
		}
		p.printf("  %s %s %s\n", mark, render.PadRight(text.Visible(l.ID), 10), text.Visible(note))
		p.Log("it printed", l.Log, logLines)
	}
	p.printf("\n%s %d\n", p.bold("jobs:"), r.Jobs)
	p.printf("%s %s\n", p.bold("cache:"), text.Visible(r.Cache))
	p.printf("%s %s\n", p.bold("your own languages:"), text.Visible(r.LanguagesFile))
}
