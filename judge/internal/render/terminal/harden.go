package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Harden prints the gaps that were found, the cases that would close them, and the totals.
// If the proposals were saved, saved has an item for each.
func Harden(p *Printer, r *harden.Result, saved []spec.Saved, verbose bool) {
	names := proposalNames(r.Proposals, saved)
	for i, gap := range r.Gaps {
		if i == harden.GapsShown && !verbose {
			p.printf("and %s; --verbose shows all\n\n", text.Count(len(r.Gaps)-i, "more gap"))
			break
		}
		printGap(p, gap, names)
	}
	for _, s := range r.Undecided {
		if verbose || s.Change == nil {
			printSuspect(p, p.warn("no difference found"), s)
			p.blankLine()
		}
	}
	if len(r.Proposals) > 0 {
		state := "proposed"
		if len(saved) > 0 {
			state = "saved"
		}
		p.println(p.bold(text.Count(len(r.Proposals), "case") + " " + state))
		printProposals(p, r.Proposals, names)
		p.blankLine()
	}
	Findings(p, r.Findings)
	printMutantTotals(p, r)
	if r.Others > 0 {
		printOtherProgramTotals(p, r)
	}
	switch {
	case r.Unfinished == "":
	case r.Interrupted:
		p.println(p.warn("it was interrupted while " + r.Unfinished))
	default:
		p.println(p.warn("it was stopped while " + r.Unfinished + "; a longer --duration tries more"))
	}
}

// proposalNames returns the name that each proposal was saved under, or else its number and its own name.
func proposalNames(proposals []harden.Proposal, saved []spec.Saved) []string {
	names := make([]string, len(proposals))
	for i, proposal := range proposals {
		name := fmt.Sprintf("%d (%s)", i+1, proposal.Name)
		if i < len(saved) {
			name = saved[i].Name
		}
		names[i] = text.Visible(name)
	}
	return names
}

func printGap(p *Printer, gap harden.Gap, proposalNames []string) {
	printSuspect(p, p.bad("gap"), gap.Suspect)
	p.printf("    %s %s\n", p.verdict(gap.Verdict), text.Visible(gap.Message))
	printWitness(p, gap.Witness)
	if gap.ClosedBy >= 0 {
		p.printf("    %s\n", p.dim("closed by the case "+proposalNames[gap.ClosedBy]))
	} else {
		p.printf("    %s\n", p.warn("no case was found that closes it and that every accepted solution passes"))
	}
	p.blankLine()
}

// printSuspect names a program that the cases accept. For a mutant, it shows the line that was changed.
func printSuspect(p *Printer, label string, s harden.Suspect) {
	c := s.Change
	if c == nil {
		p.printf("%s %s\n", label, p.bold(text.Visible(s.Name)))
		return
	}
	p.printf("%s %s %s\n", label, p.bold(text.Visible(c.Pos.String())), p.dim(c.Kind))
	p.printf("    %s\n", p.good(text.Truncate("- "+text.Visible(c.Before), p.width-4)))
	p.printf("    %s\n", p.bad(text.Truncate("+ "+text.Visible(c.After), p.width-4)))
}

// printWitness prints the start of the input that proves a program wrong.
func printWitness(p *Printer, input []byte) {
	const maxLines, maxBytes = 8, 4096
	start := string(input[:min(len(input), maxBytes)])
	lines := strings.Split(strings.TrimSuffix(start, "\n"), "\n")
	for _, line := range lines[:min(len(lines), maxLines)] {
		p.printf("    %s %s\n", p.dim("│"), text.Truncate(text.Visible(line), p.width-6))
	}
	if len(lines) > maxLines || len(input) > maxBytes {
		p.printf("    %s\n", p.dim("│ "+text.Ellipsis+" "+units.Size(len(input)).String()+" in all"))
	}
}

// printProposals prints the name of each proposed case, with the reason for it beside the name or, if there is no room, below.
func printProposals(p *Printer, proposals []harden.Proposal, names []string) {
	nameWidth := widest(names)
	for i, proposal := range proposals {
		reason := proposal.Why
		if proposal.Closes > 0 {
			reason = "closes " + text.Count(proposal.Closes, "gap") + "; " + reason
		}
		lead := padRight(names[i], nameWidth+2)
		if nameWidth > p.width/2 {
			p.printf("  %s\n", names[i])
			lead = "  "
		}
		p.labelled(lead, nil, reason)
	}
}

func printMutantTotals(p *Printer, r *harden.Result) {
	t := r.Tally
	p.printf("%s made: %d killed, %s, %d undecided\n",
		p.bold(text.Count(t.Made, "mutant")), t.Killed, text.Count(t.Gaps, "proven gap"), t.Undecided)
	rest := fmt.Sprintf("%d more did not build, %d built to the same program, %d were not tried; %s, seed %d",
		t.Unbuildable, t.Duplicates, t.Untried, units.Duration(r.Elapsed), r.Seed)
	for _, line := range wrap(rest, p.width) {
		p.println(p.dim(line))
	}
}

// printOtherProgramTotals counts the programs that were tried beside the mutants.
func printOtherProgramTotals(p *Printer, r *harden.Result) {
	gaps, undecided := r.OthersPassing()
	p.printf("%s: %d failed by the cases, %s, %d undecided\n",
		p.bold(text.Count(r.Others, "other program")), r.OthersFailed, text.Count(gaps, "proven gap"), undecided)
}
