package terminal

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// OneInput prints the result of "run --input": the output, the evidence of a failure, and the verdict.
// Then it prints next, as RunView.Finish does.
func OneInput(p *Printer, r engine.Result, next ...string) {
	const stderrLines = 60
	detail := cmp.Or(r.Detail, &engine.Detail{})
	if r.Output != nil {
		printOutput(p, r.Output, outputBound{lines: 200, bytes: 16 << 10, remedy: "--output FILE writes all of it"})
	}
	// The user knows the input, so it is shown only beside something else.
	if detail.HasOutputs() {
		if r.Output != nil {
			p.blankLine()
		}
		printEvidence(p, detail)
	}
	printCauses(p, detail, r.Stderr, stderrLines)
	printEnding(p, r, next)
}

// printEnding prints the verdict of a run on one input, with its time and its memory.
func printEnding(p *Printer, r engine.Result, next []string) {
	title := p.verdict(r.Verdict)
	if r.Verdict == problem.Skipped {
		title = "not judged"
	}
	phrases := []string{render.CreditNote(r.Credit), text.Visible(r.Message)}
	if r.WithoutDebug {
		phrases = append(phrases, withoutDebugNote)
	}
	if r.Verdict != problem.JudgeError {
		phrases = append(phrases, units.Duration(r.Time)+", "+r.Memory.String())
	}
	phrases = slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" })
	p.printf("\n%s\n", p.headline(title, phrases...))
	printNextCommands(p, next)
}
