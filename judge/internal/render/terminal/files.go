package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Created lists the files that a command made, and the commands to type next.
func Created(p *Printer, paths []string, next ...string) {
	for _, path := range paths {
		p.printf("%s %s\n", p.good("created"), text.Visible(diag.Path(path)))
	}
	p.printf("\n%s\n", p.bold("next:"))
	for _, command := range next {
		p.Line("  " + command)
	}
}

// Saved says under what name and in which file a new case was saved, and which groups it has joined.
func Saved(p *Printer, saved spec.Saved) {
	place := diag.Path(saved.Path)
	if len(saved.Groups) > 0 {
		place += "; it joins " + problem.DescribeGroups(saved.Groups)
	}
	p.printf("%s as %s in %s\n", p.bold(p.good("saved")), text.Visible(saved.Name), text.Visible(place))
}
