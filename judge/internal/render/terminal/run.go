package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const (
	// With more than fewCases, only the first fewFailures get a line each.
	fewCases    = 20
	fewFailures = 8
	maxNameCell = 40
	logLines    = 12
)

// Heading names what is judged and under what conditions.
func Heading(p *Printer, task *problem.Problem, subject *program.Program, box sandbox.Enforcement) {
	parts := []string{p.bold(text.Visible(task.ID))}
	limits := task.Limits
	if subject != nil {
		limits = task.LimitsFor(subject.LanguageID())
		kind := subject.Kind()
		if subject.Entry != "" {
			kind += ", class " + subject.Entry
		}
		parts = append(parts, text.Visible(fmt.Sprintf("%s (%s)", text.Truncate(subject.Name, maxNameCell), kind)))
	}
	level := "sandbox: " + box.Level()
	if open := box.Uncontained(); len(open) > 0 {
		level = p.warn(level + " (not contained: " + strings.Join(open, ", ") + ")")
	}
	bounds := fmt.Sprintf("%s, %s", units.Duration(limits.Time), limits.Memory)
	if task.InferTime {
		bounds = limits.Memory.String()
	}
	parts = append(parts, bounds, level)
	p.printf("%s\n\n", strings.Join(parts, p.dim(" · ")))
}

// RunView prints a run as its results arrive.
type RunView struct {
	*Printer
	verbose   bool
	allLines  bool
	nameWidth int
	failures  int
}

// NewRunView prepares to show cases. A verbose one leaves nothing out.
func NewRunView(p *Printer, cases []problem.Case, verbose bool) *RunView {
	v := &RunView{Printer: p, verbose: verbose, allLines: verbose || len(cases) <= fewCases}
	for _, c := range cases {
		v.nameWidth = min(max(v.nameWidth, text.Width(text.Visible(c.Name))), maxNameCell)
	}
	return v
}

// Case prints a case's line, unless it is one of many.
func (v *RunView) Case(r grade.Result) {
	if r.Verdict.Failed() {
		v.failures++
	}
	if !v.allLines && (!r.Verdict.Failed() || v.failures > fewFailures) {
		return
	}
	mark := v.good("✓")
	if r.Verdict != problem.Accepted {
		mark = v.tint(r.Verdict)("✗")
	}
	figures := fmt.Sprintf("%7s %9s", units.Duration(r.Time), r.Memory)
	if r.Verdict == problem.JudgeError && r.Wall == 0 {
		figures = ""
	}
	line := fmt.Sprintf("  %s %s  %s %s", mark, render.PadRight(text.Visible(r.Name), v.nameWidth), v.tint(r.Verdict)(render.PadRight(string(r.Verdict), 3)), v.dim(figures))
	message := text.Visible(r.Message)
	if note := render.CreditNote(r.Credit); note != "" {
		message = strings.TrimSuffix(note+": "+message, ": ")
	} else if r.Verdict == problem.Accepted && !v.verbose {
		message = ""
	}
	if r.Rerun {
		message = strings.TrimSpace(message + " (timed again alone)")
	}
	const fixedColumns = 30
	if room := v.width - v.nameWidth - fixedColumns; message != "" && text.Width(message) > room {
		v.printf("%s\n      %s\n", strings.TrimRight(line, " "), message)
	} else {
		v.printf("%s\n", strings.TrimRight(line+"   "+message, " "))
	}
	if r.Verdict == problem.Accepted && v.verbose {
		v.Log("standard error", r.Stderr, logLines)
	}
}

// Finish prints the details and the verdict, then any commands to try next.
func (v *RunView) Finish(report *grade.Report, next ...string) {
	if failure := report.Program.Failure; failure != nil {
		BuildFailure(v.Printer, failure)
		return
	}
	if first := report.FirstFailure(); first != nil && v.failures == 0 {
		v.Case(*first)
	}
	if v.failures > fewFailures && !v.allLines {
		v.printf("  %s and %s\n", v.bad("✗"), text.Count(v.failures-fewFailures, "more failing case"))
	}
	v.passedLine(report)
	for _, r := range report.Cases {
		if r.Verdict.Failed() && (r.Detail != nil || r.Verdict == problem.JudgeError) {
			v.printf("\n")
			if v.failures > 1 {
				v.printf("  %s %s\n", v.tint(r.Verdict)(string(r.Verdict)), v.bold(text.Visible(r.Name)))
			}
			Detail(v.Printer, r.Detail, r.Stderr)
		}
	}
	v.stderrOfPassed(report)
	if report.Verdict != problem.JudgeError {
		Groups(v.Printer, report.Groups)
	}
	v.printf("\n%s\n", v.verdictLine(report))
	for _, line := range next {
		// A command on a line of its own is easier to copy than one that wraps.
		if purpose, command, ok := strings.Cut(line, ": "); ok && text.Width(line) > v.width {
			v.Suggestion(purpose + ":")
			line = "  " + command
		}
		v.Suggestion(line)
	}
}

func (v *RunView) passedLine(report *grade.Report) {
	var slowest, largest grade.Result
	for _, r := range report.Cases {
		if r.Verdict == problem.Accepted {
			slowest.Time, largest.Memory = max(slowest.Time, r.Time), max(largest.Memory, r.Memory)
		}
	}
	if passed := report.Count(problem.Accepted); passed > 0 && !v.allLines {
		figures := fmt.Sprintf("at most %s and %s", units.Duration(slowest.Time), largest.Memory)
		v.printf("  %s %s passed, %s\n", v.good("✓"), text.Count(passed, "case"), v.dim(figures))
	}
}

// stderrOfPassed shows one passing case's standard error, which is never judged.
func (v *RunView) stderrOfPassed(report *grade.Report) {
	for _, r := range report.Cases {
		if report.Verdict == problem.Accepted && !v.verbose && strings.TrimSpace(r.Stderr) != "" {
			v.printf("\n")
			v.Log("standard error on "+text.Visible(r.Name)+" (not judged)", r.Stderr, logLines/2)
			return
		}
	}
}

func (v *RunView) verdictLine(report *grade.Report) string {
	line := v.bold(v.tint(report.Verdict)(string(report.Verdict))) + v.dim(" · ")
	if report.Verdict == problem.JudgeError && report.Count(problem.JudgeError) == 0 {
		return line + text.Visible(report.Message)
	} else if report.Verdict == problem.JudgeError {
		return line + "the problem is at fault, not the submission"
	}
	line += fmt.Sprintf("%s of %s passed", text.Number(report.Count(problem.Accepted)), text.Count(len(report.Cases), "case"))
	if skipped := report.Count(problem.Skipped); skipped > 0 {
		line += fmt.Sprintf(", %s skipped", text.Number(skipped))
	}
	if len(report.Groups) > 0 || slices.ContainsFunc(report.Cases, func(r grade.Result) bool { return r.Credit != grade.Credit{} }) {
		line += v.dim(" · ") + v.bold(render.ScoreOutOf(report.Score, report.MaxScore))
	}
	return line
}

// Detail shows the input and the diff of a failure, with what the program said on standard error.
func Detail(p *Printer, d *grade.Detail, stderr string) {
	if d == nil {
		d = &grade.Detail{}
	}
	switch author, input := cmp.Or(d.Author, "yours"), render.InputWindow(d); {
	case d.Diff != nil:
		p.diffOf(author, d.Diff, input, d.InputTitle)
	case d.Rejected:
		p.rejection(d, author)
	case input != nil:
		p.Excerpt(d.InputTitle, *input)
	}
	if d.Interactive {
		p.dialogue(d)
	}
	p.Log("standard error", stderr, logLines)
	for _, hint := range d.Hints {
		p.printWrapped("hint: ", hint)
	}
}

// BuildFailure shows why a source did not compile.
func BuildFailure(p *Printer, failure *program.Failure) {
	const compilerLines = 30
	p.Log("compiler", failure.Log, compilerLines)
	for _, hint := range failure.Hints {
		p.printWrapped("hint: ", hint)
	}
	if failure.Log != "" {
		p.printf("\n")
	}
	p.printf("%s%s%s\n", p.bold(p.bad(string(problem.CompileError))), p.dim(" · "), failure.Reason)
}

// Comparison shows the outcome of comparing two files. A nil diff is a match.
func Comparison(p *Printer, d *compare.Diff, options compare.Options) {
	if d == nil {
		p.printf("%s%sthe files match (%s)\n", p.bold(p.good(string(problem.Accepted))), p.dim(" · "), options)
		return
	}
	p.diffOf("actual", d, nil, "")
	p.printf("\n%s%s%s\n", p.bold(p.bad(string(problem.WrongAnswer))), p.dim(" · "), d.Mismatch.Message)
}

func (p *Printer) tint(verdict problem.Verdict) func(string) string {
	switch verdict {
	case problem.Accepted:
		return p.good
	case problem.Skipped:
		return p.dim
	case problem.JudgeError:
		return p.warn
	default:
		return p.bad
	}
}
