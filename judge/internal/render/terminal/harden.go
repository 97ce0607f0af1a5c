package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Harden prints the gaps that were found, the cases that would close them, and the totals.
// If the proposals were saved, saved has an item for each.
func Harden(p *Printer, r *harden.Result, saved []spec.Saved, verbose bool) {
	names := proposalNames(r.Proposals, saved)
	printGaps(p, r, names, verbose)
	printUndecided(p, r, verbose)
	if len(r.Proposals) > 0 {
		state := "proposed"
		if len(saved) > 0 {
			state = "saved"
		}
		p.println(p.bold(text.Count(len(r.Proposals), "case") + " " + state))
		printProposals(p, r.Proposals, names, verbose)
		p.blankLine()
	} else {
		p.printf("%s\n\n", p.bold("no new case is proposed"))
	}
	Findings(p, r.Findings)
	if r.Others.Made > 0 {
		printOtherProgramTotals(p, r.Others)
	}
	printMutantTotals(p, r)
	if r.MayBeInvalid && len(r.Gaps)+len(r.Proposals) > 0 {
		p.printWrapped(p.warn, "check the new inputs against the statement: each "+problem.InvalidInputDoubt)
	}
	if !r.IsFinished() {
		p.printWrapped(p.warn, describeUnfinished(r))
	}
}

// describeUnfinished says where a run was cut short, and how much it has left untried.
func describeUnfinished(r *harden.Result) string {
	message := "incomplete: the time ran out while " + text.List(r.Unfinished)
	if r.Interrupted {
		message = "incomplete: it was interrupted while " + r.Unfinished[len(r.Unfinished)-1]
	}
	var untried []string
	if count := r.MutantsWanted - r.Mutants.Tried(); count > 0 {
		untried = append(untried, fmt.Sprintf("%d of %s", count, text.Count(r.MutantsWanted, "mutant")))
	}
	if r.Others.Untried > 0 {
		untried = append(untried, text.Count(r.Others.Untried, "other program"))
	}
	if untried != nil {
		message += ", with " + text.List(untried) + " not tried"
	}
	message += ", so gaps may remain"
	if r.Interrupted {
		return message
	}
	return message + "; a longer --duration tries more"
}

// printGaps prints every gap of a program that a person wrote, and the first few of mutants.
func printGaps(p *Printer, r *harden.Result, proposalNames []string, verbose bool) {
	hidden := 0
	for i, gap := range r.Gaps {
		if i >= harden.GapsShown && gap.Change != nil && !verbose {
			hidden++
			continue
		}
		printGap(p, r, gap, proposalNames)
	}
	if hidden > 0 {
		p.printf("and %s of mutants; --verbose shows all\n\n", text.Count(hidden, "more gap"))
	}
}

// printUndecided names the programs that seem to be right. Mutants are only counted, and so are those of a class.
func printUndecided(p *Printer, r *harden.Result, verbose bool) {
	for _, s := range r.Undecided {
		if verbose || (s.Change == nil && r.Others.Undecided <= harden.GapsShown) {
			printSuspect(p, p.warn("no difference found"), s)
			p.blankLine()
		}
	}
}

// proposalNames returns the name that each proposal was saved under, or else its number and its kind.
func proposalNames(proposals []*harden.Proposal, saved []spec.Saved) []string {
	names := make([]string, len(proposals))
	for i, proposal := range proposals {
		name := fmt.Sprintf("%d (%s)", i+1, proposal.Kind)
		if i < len(saved) {
			name = saved[i].Name
		}
		names[i] = text.Visible(name)
	}
	return names
}

func printGap(p *Printer, r *harden.Result, gap harden.Gap, proposalNames []string) {
	printSuspect(p, p.bad("gap"), gap.Suspect)
	if gap.Groups != nil {
		p.printf("    it gets the points of %s\n", text.Visible(problem.DescribeGroups(gap.Groups)))
	}
	p.printf("    %s %s\n", p.verdict(gap.Verdict), text.Visible(gap.Message))
	printWitness(p, gap.Witness)
	switch {
	case gap.ClosedBy != nil:
		p.printf("    %s\n", p.dim("closed by the case "+proposalNames[r.IndexOf(gap.ClosedBy)]))
	case gap.WasStopped:
		p.printf("    %s\n", p.warn("not closed: the run ended first"))
	case r.IsFull && !gap.IsAccepted:
		p.printf("    %s\n", p.warn(fmt.Sprintf("not closed: each of the %d new cases closes another gap; --cases allows more", r.MostProposals)))
	default:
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

// printProposals prints the name of each proposed case, with the reason for it beside the name or, if there is no room,
// below. Of the cases that close no gap it prints the first few of each kind, unless it is verbose.
func printProposals(p *Printer, proposals []*harden.Proposal, names []string, verbose bool) {
	const shownOfEachKind = 3
	nameWidth := widest(names)
	shown := map[harden.Kind]int{}
	hidden := 0
	for i, proposal := range proposals {
		reason := proposal.Why
		switch {
		case proposal.Closes > 0:
			reason = "closes " + text.Count(proposal.Closes, "gap") + "; " + reason
		case shown[proposal.Kind] >= shownOfEachKind && !verbose:
			hidden++
			continue
		}
		shown[proposal.Kind]++
		if groups := proposal.Groups(); len(groups) > 0 {
			reason += "; it joins " + text.List(groups)
		}
		lead := padRight(names[i], nameWidth+2)
		if nameWidth > p.width/2 {
			p.printf("  %s\n", names[i])
			lead = "  "
		}
		p.labelled(lead, nil, reason)
	}
	if hidden > 0 {
		p.labelled("", nil, fmt.Sprintf("and %d more; --verbose shows all", hidden))
	}
}

func printMutantTotals(p *Printer, r *harden.Result) {
	t := r.Mutants
	if t.Made > 0 {
		p.printf("%s made: %d killed, %s, %d undecided\n",
			p.bold(text.Count(t.Made, "mutant")), t.Killed, text.Count(t.Gaps, "proven gap"), t.Undecided)
	}
	var rest []string
	addUnlessZero := func(count int, what string) {
		if count > 0 {
			rest = append(rest, text.Count(count, "mutant")+" "+what)
		}
	}
	addUnlessZero(t.Unbuildable, "did not build")
	addUnlessZero(t.Duplicates, "built to the same program")
	addUnlessZero(t.Untried, "not tried")
	rest = append(rest, units.Duration(r.Elapsed), fmt.Sprintf("seed %d", r.Seed))
	p.printWrapped(p.dim, strings.Join(rest, ", "))
}

// printOtherProgramTotals counts the programs that were tried beside the mutants.
func printOtherProgramTotals(p *Printer, t harden.Tally) {
	p.printf("%s: %d failed by the cases, %d passed but proven wrong, %d undecided\n",
		p.bold(text.Count(t.Made, "other program")), t.Killed, t.Gaps, t.Undecided)
}
