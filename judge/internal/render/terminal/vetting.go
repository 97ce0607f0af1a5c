package terminal

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

// Vetting prints what `gavel add` found out about a new case. If the case was not saved, saved is nil.
func Vetting(p *Printer, v *validate.NewCaseReport, saved *spec.Saved) {
	Findings(p, v.Findings)
	switch {
	case !v.Valid:
		printCheck(p, false, "invalid")
	case !v.Checked:
		p.printf("%s not validated: the problem has no format or validator\n", p.warn("?"))
	default:
		printCheck(p, true, "valid")
	}
	if v.DuplicateOf != "" {
		printCheck(p, false, "a duplicate of "+v.DuplicateOf)
	} else if v.Valid {
		printCheck(p, true, "new")
	}
	printTrials(p, v.Solutions, true)
	printTrials(p, v.Solutions, false)
	p.blankLine()
	if saved == nil {
		p.println(p.bold("not saved"))
		return
	}
	Saved(p, *saved)
}

func printCheck(p *Printer, ok bool, message string) {
	p.printf("%s %s\n", p.checkMark(ok), text.Visible(message))
}

// printTrials prints how the accepted solutions did on the case if mustPass is set, and otherwise how the known-bad ones did.
func printTrials(p *Printer, all []validate.SolutionResult, mustPass bool) {
	trials := lists.Filter(all, func(t validate.SolutionResult) bool { return t.MustPass == mustPass })
	if len(trials) == 0 {
		return
	}
	failed := lists.Count(trials, func(t validate.SolutionResult) bool { return t.Verdict.Failed() })
	isUnanswered := func(t validate.SolutionResult) bool { return t.Unanswered }
	switch {
	case mustPass && failed == 0 && slices.ContainsFunc(trials, isUnanswered):
		printCheck(p, true, "the accepted solutions end well; their outputs were not compared")
	case !mustPass:
		p.printf("%s it fails %d of %s\n", p.dim("•"), failed, text.Count(len(trials), "known-bad solution"))
	case failed == 0:
		printCheck(p, true, "the accepted solutions agree")
	default:
		printCheck(p, false, "it fails "+text.Count(failed, "accepted solution"))
	}
	nameWidth := widestOf(trials, func(t validate.SolutionResult) string { return t.Name })
	for _, t := range trials {
		line := fmt.Sprintf("    %s  %s", nameCell(t.Name, nameWidth), p.verdictCell(t.Verdict, 4))
		if t.Skipped == "" {
			line += p.dim(fmt.Sprintf(" %7s", units.Duration(t.Time)))
		}
		p.println(trimEnd(line + "   " + text.Visible(t.Message+t.Skipped)))
	}
}
