package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

// Validation prints the findings on some inputs, and a summary.
func Validation(p *Printer, r *validate.Report) {
	Findings(p, r.Findings)
	if len(r.Findings) > 0 {
		p.printf("\n")
	}
	summary := []string{p.bold(p.good("valid")), text.Count(r.Inputs, "input")}
	if !r.Valid() {
		summary[0] = p.bold(p.bad("invalid"))
	}
	if r.JudgeError {
		summary[0] = p.bold(p.warn(string(problem.JudgeError)))
	}
	p.printf("%s\n", strings.Join(append(summary, render.SeverityCounts(r.Findings)...), p.dim(" · ")))
}

// check prints a line with a tick or a cross.
func (p *Printer) check(ok bool, format string, args ...any) {
	mark := p.good("✓")
	if !ok {
		mark = p.bad("✗")
	}
	p.printf("%s %s\n", mark, text.Visible(fmt.Sprintf(format, args...)))
}

// Vetting prints what is known of a new case, and where it was saved, if it was.
func Vetting(p *Printer, v *validate.Vetting, saved *problem.Saved) {
	Findings(p, v.Findings)
	switch {
	case !v.Valid:
		p.check(false, "invalid")
	case !v.Checked:
		p.printf("%s not validated: the problem has no format or validator\n", p.warn("?"))
	default:
		p.check(true, "valid")
	}
	if v.DuplicateOf != "" {
		p.check(false, "a duplicate of %s", v.DuplicateOf)
	} else if v.Valid {
		p.check(true, "new")
	}
	p.trials(v, true)
	p.trials(v, false)
	p.printf("\n")
	if saved == nil {
		p.printf("%s\n", p.bold("not saved"))
		return
	}
	Saved(p, *saved)
}

func (p *Printer) trials(v *validate.Vetting, mustPass bool) {
	var trials []validate.Trial
	width, failed := 0, 0
	for _, t := range v.Solutions {
		if t.MustPass == mustPass {
			trials, width = append(trials, t), max(width, text.Width(text.Visible(t.Name)))
			if t.Verdict.Failed() {
				failed++
			}
		}
	}
	switch {
	case len(trials) == 0:
	case !mustPass:
		p.printf("%s it fails %d of %s\n", p.dim("•"), failed, text.Count(len(trials), "known-bad solution"))
	case failed == 0:
		p.check(true, "the accepted solutions agree")
	default:
		p.check(false, "it fails %s", text.Count(failed, "accepted solution"))
	}
	for _, t := range trials {
		line := fmt.Sprintf("    %s  %s", render.PadRight(text.Visible(t.Name), width), p.tint(t.Verdict)(render.PadRight(string(t.Verdict), 4)))
		if t.Skipped == "" {
			line += p.dim(fmt.Sprintf(" %7s", units.Duration(t.Time)))
		}
		p.printf("%s\n", strings.TrimRight(line+"   "+text.Visible(t.Message+t.Skipped), " "))
	}
}

// Saved says where a new case went.
func Saved(p *Printer, saved problem.Saved) {
	p.printf("%s as %s in %s\n", p.bold(p.good("saved")), text.Visible(saved.Name), text.Visible(diag.Path(saved.Path)))
}
