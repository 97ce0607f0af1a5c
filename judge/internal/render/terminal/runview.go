package terminal

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// A run of more than maxListedCases lists only its failures and its cases without an answer, and of
// each kind only the first maxListedFailures.
const (
	maxListedCases    = 20
	maxListedFailures = 8
)

// RunView prints a run as its results arrive. Call Show for each event, and then Finish.
type RunView struct {
	p            *Printer
	verbose      bool
	listsAll     bool // every case gets a line
	nameWidth    int
	verdictWidth int
	// failures and unjudged count the cases that have arrived. The unjudged have no answer, and did not fail.
	failures, unjudged int
}

// NewRunView returns a view for a run on some of a problem's cases. A verbose view leaves nothing out.
func NewRunView(p *Printer, judged *problem.Problem, cases []problem.Case, verbose bool) *RunView {
	verdictWidth := len(problem.TimeLimit)
	if slices.ContainsFunc(cases, judged.LacksAnswer) {
		verdictWidth = len(problem.Skipped)
	}
	return &RunView{
		verdictWidth: verdictWidth,
		p:            p,
		verbose:      verbose,
		listsAll:     verbose || len(cases) <= maxListedCases,
		nameWidth:    min(widestOf(cases, func(c problem.Case) string { return c.Name }), maxNameWidth),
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
	if isUnjudged(r) {
		v.unjudged++
	}
	isEarlyFailure := r.Verdict.Failed() && v.failures <= maxListedFailures
	isEarlyUnjudged := isUnjudged(r) && v.unjudged <= maxListedFailures
	if !v.listsAll && !isEarlyFailure && !isEarlyUnjudged {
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
	if r.Verdict == problem.Accepted && v.verbose && r.Detail == nil {
		p.Log("standard error", r.Stderr, logLines)
	}
}

// isUnjudged reports whether the program ended well on a case that has no answer.
func isUnjudged(r engine.Result) bool { return r.Unanswered && r.Verdict == problem.Skipped }

func (v *RunView) caseLine(r engine.Result) string {
	p := v.p
	mark := "✗"
	switch r.Verdict {
	case problem.Accepted:
		mark = "✓"
	case problem.Skipped:
		mark = "?"
	}
	usage := fmt.Sprintf("%7s %9s", units.Duration(r.Time), r.Memory)
	if r.Verdict == problem.JudgeError && r.Wall == 0 {
		usage = "" // The program never ran.
	}
	return fmt.Sprintf("  %s %s  %s %s",
		p.verdictStyle(r.Verdict)(mark), nameCell(r.Name, v.nameWidth), p.verdictCell(r.Verdict, v.verdictWidth), p.dim(usage))
}

func (v *RunView) caseMessage(r engine.Result) string {
	message := text.Visible(r.Message)
	if credit := render.CreditNote(r.Credit); credit != "" {
		message = strings.TrimSuffix(credit+": "+message, ": ")
	} else if r.Verdict == problem.Accepted && !v.verbose {
		message = ""
	}
	if r.WithoutDebug {
		message = strings.TrimSpace(message + " " + withoutDebugNote)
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
	if v.unjudged > maxListedFailures {
		p.printf("  %s and %s without an answer\n", p.dim("?"), text.Count(v.unjudged-maxListedFailures, "more case"))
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
	someUnfailed := slices.ContainsFunc(cases, func(r engine.Result) bool { return r.Detail != nil && !r.Verdict.Failed() })
	namesCases := v.failures > 1 || someUnfailed && len(cases) > 1
	unjudged := 0
	for _, r := range cases {
		if r.Detail == nil && r.Verdict != problem.JudgeError {
			continue
		}
		if isUnjudged(r) {
			unjudged++
			if !v.listsAll && unjudged > maxListedFailures {
				continue
			}
		}
		p.blankLine()
		// Arguments by themselves would not say whose they are.
		if namesCases || len(cases) > 1 && r.Detail != nil && r.Detail.Arguments != "" {
			p.printf("  %s %s\n", p.verdict(r.Verdict), p.bold(text.Visible(r.Name)))
		}
		v.printDetail(r)
	}
}

func (v *RunView) printDetail(r engine.Result) {
	if r.Output == nil {
		Detail(v.p, r.Detail, r.Stderr)
		return
	}
	bound := outputBound{lines: 20, bytes: 2 << 10, remedy: "--verbose shows more"}
	if v.verbose {
		bound = outputBound{lines: math.MaxInt, bytes: math.MaxInt}
	}
	printEvidence(v.p, r.Detail)
	printOutput(v.p, r.Output, bound)
	printCauses(v.p, r.Detail, r.Stderr, logLines)
}

// printFirstStderr prints the standard error of the first accepted case that wrote any.
func printFirstStderr(p *Printer, cases []engine.Result) {
	for _, r := range cases {
		if r.Verdict == problem.Accepted && strings.TrimSpace(r.Stderr) != "" {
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
	onlyMemcheck := lists.Count(cases, func(r engine.Result) bool { return r.Memcheck.IsOnlyFailure })
	if onlyMemcheck > 0 {
		counts += fmt.Sprintf(", %s failed only the memory check", text.Number(onlyMemcheck))
	}
	unjudged := lists.Count(cases, isUnjudged)
	if unjudged > 0 {
		counts += fmt.Sprintf(", %s without an answer", text.Number(unjudged))
	}
	if skipped := report.Count(problem.Skipped) - unjudged; skipped > 0 {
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
