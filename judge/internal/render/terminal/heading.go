package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Heading names the problem, the program, the limits and the level of the sandbox.
// The program is nil for a command that judges many.
func Heading(p *Printer, judged *problem.Problem, subject *program.Program, box sandbox.Enforcement) {
	var phrases []string
	limits := judged.Limits
	if subject != nil {
		limits = engine.LimitsOf(judged, subject)
		phrases = append(phrases, programPhrase(subject))
	}
	if judged.Timing.Infer {
		phrases = append(phrases, limits.Memory.String())
	} else {
		phrases = append(phrases, fmt.Sprintf("%s, %s", units.Duration(limits.Time), limits.Memory))
	}
	level := "sandbox: " + box.Level()
	if uncontained := box.Uncontained(); len(uncontained) > 0 {
		level = p.warn(level + " (not contained: " + strings.Join(uncontained, ", ") + ")")
	}
	phrases = append(phrases, level)
	p.println(p.headline(text.Visible(judged.ID), phrases...))
	if subject != nil && subject.Debug != nil {
		printDebugLimits(p)
	}
	p.blankLine()
}

func programPhrase(subject *program.Program) string {
	kind := subject.Kind()
	if subject.Entry != "" {
		kind += ", class " + subject.Entry
	}
	return text.Visible(fmt.Sprintf("%s (%s)", text.Truncate(subject.Name, maxNameWidth), kind))
}
