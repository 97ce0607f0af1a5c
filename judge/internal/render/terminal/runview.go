package terminal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// A run of more than maxListedCases lists only its failures, and of those only the first maxListedFailures.
const (
	maxListedCases    = 20
	maxListedFailures = 8
)

// RunView prints a run as its results arrive. Call Show for each event, and then Finish.
type RunView struct {
	p         *Printer
	verbose   bool
	listsAll  bool // every case gets a line
	nameWidth int
	failures  int // how many failed cases have arrived
}

// NewRunView returns a view for a run of some cases. A verbose view leaves nothing out.
func NewRunView(p *Printer, cases []problem.Case, verbose bool) *RunView {
	return &RunView{
		p:         p,
		verbose:   verbose,
		listsAll:  verbose || len(cases) <= maxListedCases,
		nameWidth: min(widestOf(cases, func(c problem.Case) string { return c.Name }), maxNameWidth),
	}
}

// Show prints the line of a case that has been judged, unless the run is too long to list it. It ignores other events.
func (v *RunView) Show(event engine.Event) {
	judged, ok := event.(engine.CaseJudged)
	if !ok {
		return
	}
	r := judged.Result
	if r.Verdict.Failed() {
		v.failures++
	}
	listed := v.listsAll || r.Verdict.Failed() && v.failures <= maxListedFailures
	if !listed {
		return
	}
	const otherColumns = 30 // the width of a case's line without its name and message
	p := v.p
	line := v.caseLine(r)
	message := v.caseMessage(r)
	if message != "" && text.Width(message) > p.width-v.nameWidth-otherColumns {
		p.printf("%s\n      %s\n", trimEnd(line), message)
	} else {
		p.println(trimEnd(line + "   " + message))
	}
	if r.Verdict == problem.Accepted && v.verbose {
		p.Log("standard error", r.Stderr, logLines)
	}
}

func (v *RunView) caseLine(r engine.Result) string {
	p := v.p
	mark := "✗"
	if r.Verdict == problem.Accepted {
		mark = "✓"
	}
	usage := fmt.Sprintf("%7s %9s", units.Duration(r.Time), r.Memory)
	if r.Verdict == problem.JudgeError && r.Wall == 0 {
		usage = "" // The program never ran.
	}
	return fmt.Sprintf("  %s %s  %s %s",
		p.verdictStyle(r.Verdict)(mark), nameCell(r.Name, v.nameWidth), p.verdictCell(r.Verdict, 3), p.dim(usage))
}

func (v *RunView) caseMessage(r engine.Result) string {
	message := text.Visible(r.Message)
	if credit := render.CreditNote(r.Credit); credit != "" {
		message = strings.TrimSuffix(credit+": "+message, ": ")
	} else if r.Verdict == problem.Accepted && !v.verbose {
		message = ""
	}
	if r.Rerun {
		message = strings.TrimSpace(message + " (timed again alone)")
	}
	return message
}

// Finish prints the details of the failures and the verdict. Then it prints next,
// the commands to try, each in the form "purpose: command".
func (v *RunView) Finish(report *engine.Report, next ...string) {
	p := v.p
	if failure := report.Program.Failure; failure != nil {
		BuildFailure(p, failure)
		return
	}
	if !v.listsAll {
		v.printUnlistedCases(report.Cases)
	}
	v.printDetails(report.Cases)
	if report.Verdict == problem.Accepted && !v.verbose {
		printFirstStderr(p, report.Cases)
	}
	if report.Verdict != problem.JudgeError {
		Groups(p, report.Groups)
	}
	p.printf("\n%s\n", p.headline(p.verdict(report.Verdict), runSummary(p, report)...))
	printNextCommands(p, next)
}

// printUnlistedCases counts the failed and the passed cases that got no line of their own.
func (v *RunView) printUnlistedCases(cases []engine.Result) {
	p := v.p
	if v.failures > maxListedFailures {
		p.printf("  %s and %s\n", p.bad("✗"), text.Count(v.failures-maxListedFailures, "more failing case"))
	}
	var passed int
	var maxTime time.Duration
	var maxMemory units.Size
	for _, r := range cases {
		if r.Verdict == problem.Accepted {
			passed++
			maxTime = max(maxTime, r.Time)
			maxMemory = max(maxMemory, r.Memory)
		}
	}
	if passed > 0 {
		usage := fmt.Sprintf("at most %s and %s", units.Duration(maxTime), maxMemory)
		p.printf("  %s %s passed, %s\n", p.good("✓"), text.Count(passed, "case"), p.dim(usage))
	}
}

func (v *RunView) printDetails(cases []engine.Result) {
	p := v.p
	for _, r := range cases {
		hasDetail := r.Detail != nil || r.Verdict == problem.JudgeError
		if !r.Verdict.Failed() || !hasDetail {
			continue
		}
		p.blankLine()
		if v.failures > 1 {
			p.printf("  %s %s\n", p.verdict(r.Verdict), p.bold(text.Visible(r.Name)))
		}
		Detail(p, r.Detail, r.Stderr)
	}
}

// printFirstStderr prints the standard error of the first case that wrote any.
func printFirstStderr(p *Printer, cases []engine.Result) {
	for _, r := range cases {
		if strings.TrimSpace(r.Stderr) != "" {
			p.blankLine()
			p.Log("standard error on "+text.Visible(r.Name)+" (not judged)", r.Stderr, logLines/2)
			return
		}
	}
}

// runSummary returns the phrases that follow the verdict of a run.
func runSummary(p *Printer, report *engine.Report) []string {
	cases := report.Cases
	if report.Verdict == problem.JudgeError {
		if report.Count(problem.JudgeError) == 0 {
			return []string{text.Visible(report.Message)} // No case's line has given the cause.
		}
		return []string{"the problem is at fault, not the submission"}
	}
	passed := report.Count(problem.Accepted)
	counts := fmt.Sprintf("%s of %s passed", text.Number(passed), text.Count(len(cases), "case"))
	if skipped := report.Count(problem.Skipped); skipped > 0 {
		counts += fmt.Sprintf(", %s skipped", text.Number(skipped))
	}
	hasCredit := slices.ContainsFunc(cases, func(r engine.Result) bool { return r.Credit != score.Credit{} })
	if len(report.Groups) == 0 && !hasCredit {
		return []string{counts}
	}
	return []string{counts, p.bold(render.ScoreOutOf(report.Score, report.MaxScore))}
}

func printNextCommands(p *Printer, next []string) {
	for _, line := range next {
		purpose, command, hasPurpose := strings.Cut(line, ": ")
		if hasPurpose && text.Width(line) > p.width {
			// A command on a line of its own is easier to copy than one that wraps.
			p.Suggestion(purpose + ":")
			line = "  " + command
		}
		p.Suggestion(line)
	}
}
