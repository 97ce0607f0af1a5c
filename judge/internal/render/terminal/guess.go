package terminal

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Guess says where new inputs come from, for a problem that declares no format. The command shows the inferred one.
func Guess(p *Printer, guess *stress.Guess, command string) {
	if guess.Proposal == nil {
		p.printWrapped(p.dim, "inputs are made by changing the cases, since no format fits: "+guess.Reason)
		return
	}
	p.Suggestion("inputs follow a format inferred from " + guess.Proposal.Source + "; to see it: " + command)
}

// printGuessLimits says why a search on guessed inputs may have missed a failure.
func printGuessLimits(p *Printer, guess *stress.Guess, inferCommand string) {
	if guess.Proposal != nil && guess.Proposal.IsTranslated {
		return
	}
	p.printWrapped(p.dim, "only the sizes and values that the cases suggest were tried; the statement may allow more")
	if guess.Proposal != nil {
		p.printWrapped(p.dim, "any rule that all cases keep (sorted, a simple graph, a border) was assumed, and may hide a bug")
		p.Suggestion("to list those rules: " + inferCommand)
	}
}

// printDoubt warns that a result says little, because the guessed inputs are probably invalid.
func printDoubt(p *Printer, r *stress.Result, guess *stress.Guess, inferCommand string) {
	doubt := "the inferred format is probably wrong"
	next := "if the reference is right, save the format and edit it: " + inferCommand + " --save"
	if guess.Proposal == nil {
		doubt = "the changed cases are probably invalid"
		next = `if the reference is right, declare the format under "input:" in the spec, or add --generator PROGRAM`
	}
	crashes := text.Number(r.Doubt.Crashed) + " of " + text.Count(r.Doubt.Tried, "input")
	p.printWrapped(p.warn, fmt.Sprintf("warning: %s: the reference crashed on %s", doubt, crashes))
	p.println("hint: " + text.Visible(next))
	if r.FailedCase != "" {
		p.printWrapped(p.warn, "the program does fail the case "+text.Visible(r.FailedCase)+"; only the smaller input below is in doubt")
	}
	p.blankLine()
}
