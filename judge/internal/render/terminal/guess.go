package terminal

import "github.com/gavel-judge/gavel/judge/internal/stress"

// Guess says where new inputs come from, for a problem that declares no format. The command shows the inferred one.
func Guess(p *Printer, guess *stress.Guess, command string) {
	if guess.Proposal == nil {
		printParagraph(p, p.dim, "inputs are made by changing the cases, since no format fits: "+guess.Reason)
		return
	}
	p.Suggestion("inputs follow a format inferred from " + guess.Proposal.Source + "; to see it: " + command)
}
