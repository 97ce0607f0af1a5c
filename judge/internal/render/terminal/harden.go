package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// proposalName is the name that a proposal was saved under, or else its place.
func proposalName(r *harden.Result, saved []problem.Saved, i int) string {
	if i < len(saved) {
		return saved[i].Name
	}
	return fmt.Sprintf("%d (%s)", i+1, r.Proposals[i].Name)
}

// Harden prints the gaps, the proposed cases and the figures.
func Harden(p *Printer, r *harden.Result, saved []problem.Saved, verbose bool) {
	for i, gap := range r.Gaps {
		if i == harden.Shown && !verbose {
			p.printf("and %s; --verbose shows all\n\n", text.Count(len(r.Gaps)-i, "more gap"))
			break
		}
		p.suspect(p.bad("gap"), gap.Suspect)
		p.printf("    %s %s\n", p.tint(gap.Verdict)(string(gap.Verdict)), text.Visible(gap.Message))
		if p.witness(gap.Witness); gap.ClosedBy >= 0 {
			p.printf("    %s\n", p.dim("closed by the case "+text.Visible(proposalName(r, saved, gap.ClosedBy))))
		} else {
			p.printf("    %s\n", p.warn("no case was found that closes it and that every accepted solution passes"))
		}
		p.printf("\n")
	}
	for _, s := range r.Undecided {
		if verbose || s.Change == nil {
			p.suspect(p.warn("no difference found"), s)
			p.printf("\n")
		}
	}
	p.proposals(r, saved)
	Findings(p, r.Findings)
	t := r.Tally
	p.printf("%s made: %d killed, %s, %d undecided\n", p.bold(text.Count(t.Made, "mutant")), t.Killed, text.Count(t.Gaps, "proven gap"), t.Undecided)
	rest := fmt.Sprintf("%d more did not build, %d built to the same program, %d were not tried; %s, seed %d",
		t.Unbuildable, t.Same, t.Untried, units.Duration(r.Elapsed), r.Seed)
	for _, line := range wrapped(rest, p.width) {
		p.printf("%s\n", p.dim(line))
	}
	if r.Others > 0 {
		gaps := 0
		for _, gap := range r.Gaps {
			if gap.Change == nil {
				gaps++
			}
		}
		p.printf("%s: %d failed by the cases, %s, %d undecided\n", p.bold(text.Count(r.Others, "other program")),
			r.OthersFailed, text.Count(gaps, "proven gap"), max(r.Others-r.OthersFailed-gaps, 0))
	}
	if r.Unfinished != "" {
		p.printf("%s\n", p.warn("it was stopped while "+r.Unfinished+"; a longer --duration tries more"))
	}
}

func (p *Printer) suspect(label string, s harden.Suspect) {
	c := s.Change
	if c == nil {
		p.printf("%s %s\n", label, p.bold(text.Visible(s.Name)))
		return
	}
	p.printf("%s %s %s\n", label, p.bold(text.Visible(c.Pos.String())), p.dim(c.Kind))
	p.printf("    %s\n    %s\n", p.good(text.Truncate("- "+text.Visible(c.Before), p.width-4)), p.bad(text.Truncate("+ "+text.Visible(c.After), p.width-4)))
}

func (p *Printer) witness(input []byte) {
	const mostLines = 8
	lines := strings.Split(strings.TrimSuffix(string(input[:min(len(input), 4096)]), "\n"), "\n")
	for _, line := range lines[:min(len(lines), mostLines)] {
		p.printf("    %s %s\n", p.dim("│"), text.Truncate(text.Visible(line), p.width-6))
	}
	if len(lines) > mostLines || len(input) > 4096 {
		p.printf("    %s\n", p.dim("│ "+text.Ellipsis+" "+units.Size(len(input)).String()+" in all"))
	}
}

func (p *Printer) proposals(r *harden.Result, saved []problem.Saved) {
	if len(r.Proposals) == 0 {
		return
	}
	title := "proposed"
	if len(saved) > 0 {
		title = "saved"
	}
	p.printf("%s\n", p.bold(text.Count(len(r.Proposals), "case")+" "+title))
	names, widest := make([]string, len(r.Proposals)), 0
	for i := range names {
		names[i] = text.Visible(proposalName(r, saved, i))
		widest = max(widest, text.Width(names[i]))
	}
	for i, proposal := range r.Proposals {
		why := proposal.Why
		if proposal.Closes > 0 {
			why = "closes " + text.Count(proposal.Closes, "gap") + "; " + why
		}
		lead := render.PadRight(names[i], widest+2)
		if widest > p.width/2 { // no room for two columns
			p.printf("  %s\n", names[i])
			lead = "  "
		}
		for _, line := range wrapped(why, p.width-2-text.Width(lead)) {
			p.printf("  %s%s\n", lead, line)
			lead = strings.Repeat(" ", text.Width(lead))
		}
	}
	p.printf("\n")
}
