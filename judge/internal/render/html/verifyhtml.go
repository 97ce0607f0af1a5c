package html

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// verifyPage has anchors made of places in the report, never of users' names.
type verifyPage struct {
	Ready    bool
	Summary  []string
	Problems []problemHTML
}

type problemHTML struct {
	Anchor, ID, Name string
	Ready            bool
	Summary, Tried   []string
	Counts           []string // of errors and warnings
	Findings         []findingHTML
	Columns          []columnHTML
	Folded           bool
	Groups           []grade.GroupResult // for their names and worth
	Solutions        []solutionHTML
	Plot             *plotHTML
}

// findingHTML is what the template "findings" lists. Anchor, if set, is where the evidence is.
type findingHTML struct {
	diag.Finding
	Anchor string
}

type solutionHTML struct {
	verify.Solution
	Anchor, Expected, Slowest string
	Cells                     []cellHTML
	// Explained failures have a Detail. The Others take a line each.
	Explained, Others []failureHTML
	Build             *detailHTML
}

// HasSection reports whether there is more to say of a solution than its row does.
func (s solutionHTML) HasSection() bool {
	return !s.OK() || s.Build != nil || len(s.Explained)+len(s.Others) > 0
}

type sectionHTML struct {
	Title     string
	Solutions []solutionHTML
}

// Sections sorts the solutions that have more to say, with what needs attention first.
func (p problemHTML) Sections() []sectionHTML {
	sections := []sectionHTML{{Title: "Not as expected"}, {Title: "Skipped"}, {Title: "Failures that were expected"}}
	for _, s := range p.Solutions {
		section := &sections[0]
		switch {
		case !s.HasSection():
			continue
		case s.Report == nil:
			section = &sections[1]
		case s.OK():
			section = &sections[2]
		}
		section.Solutions = append(section.Solutions, s)
	}
	return slices.DeleteFunc(sections, func(s sectionHTML) bool { return s.Solutions == nil })
}

type failureHTML struct {
	grade.Result
	Anchor string
	Alike  int // how many of the next cases its cell stands for too
	Shown  *detailHTML
}

// Verify is one self-contained page.
func Verify(reports []*verify.Report) ([]byte, error) {
	var body verifyPage
	var findings []diag.Finding
	notReady := 0
	for i, r := range reports {
		body.Problems = append(body.Problems, newProblemHTML(fmt.Sprint("p", i+1), r))
		if findings = append(findings, r.AllFindings()...); r.Outcome != verify.Ready {
			notReady++
		}
	}
	title, count := "ready", text.Count(len(reports), "problem")
	if body.Ready = notReady == 0; !body.Ready {
		title, count = "not ready", fmt.Sprintf("%d of %s", notReady, count)
	}
	body.Summary = append([]string{count}, render.SeverityCounts(findings)...)
	return page("verify", "gavel verify: "+title, body)
}

func newProblemHTML(anchor string, r *verify.Report) problemHTML {
	view := problemHTML{
		Anchor: anchor, ID: r.ID, Ready: r.Outcome == verify.Ready, Summary: render.VerifySummary(r), Tried: render.ChecksTried(r.Checks),
		Counts: render.SeverityCounts(r.AllFindings()), Columns: gridColumns(r),
	}
	view.Folded = len(view.Columns) < len(r.Cases)
	if r.Problem != nil && r.Problem.Name != r.ID {
		view.Name = r.Problem.Name
	}
	for i, s := range r.Solutions {
		row := newSolutionHTML(fmt.Sprintf("%s-s%d", anchor, i+1), s, view.Columns)
		for _, breach := range s.Breaches {
			view.Findings = append(view.Findings, findingHTML{breach.Finding, row.evidence(breach)})
		}
		if view.Solutions = append(view.Solutions, row); s.Report != nil && len(s.Report.Groups) > len(view.Groups) {
			view.Groups = s.Report.Groups
		}
	}
	for _, f := range r.Findings {
		view.Findings = append(view.Findings, findingHTML{Finding: f})
	}
	order := []diag.Severity{diag.SeverityError, diag.SeverityWarning, diag.SeverityNote}
	slices.SortStableFunc(view.Findings, func(a, b findingHTML) int { return slices.Index(order, a.Severity) - slices.Index(order, b.Severity) })
	view.Plot = newPlotHTML(r)
	return view
}

func newSolutionHTML(anchor string, s verify.Solution, columns []columnHTML) solutionHTML {
	view := solutionHTML{Solution: s, Anchor: anchor}
	view.Expected = strings.Join(slices.DeleteFunc(render.Each(s.Expect, expectationWords), func(words string) bool { return words == "" }), "; ")
	if s.Report == nil {
		return view
	}
	if failure := s.Report.Program.Failure; failure != nil {
		view.Build = buildFailureHTML(failure)
	} else {
		view.Slowest = render.SlowestTime(s.Report)
	}
	for _, column := range columns {
		cell, first := newCellHTML(column, s.Report.Cases), s.Report.Cases[column.first]
		if first.Verdict.Failed() {
			cell.Anchor = fmt.Sprintf("%s-c%d", anchor, column.first+1)
			failure := failureHTML{Result: first, Anchor: cell.Anchor, Alike: column.Cases - 1}
			if cell.Breach = breaks(s, first); cell.Breach || first.Detail != nil || len(view.Explained) == 0 {
				failure.Shown = newDetailHTML(first.Detail, first.Stderr)
				view.Explained = append(view.Explained, failure)
			} else {
				view.Others = append(view.Others, failure)
			}
		}
		view.Cells = append(view.Cells, cell)
	}
	return view
}

// breaks reports whether a case is the one that shows an expectation not to hold.
func breaks(s verify.Solution, c grade.Result) bool {
	return slices.ContainsFunc(s.Breaches, func(b verify.Breach) bool { return b.Case != nil && b.Case.Name == c.Name })
}

func (s solutionHTML) evidence(b verify.Breach) string {
	for _, failure := range s.Explained {
		if b.Case != nil && b.Case.Name == failure.Name {
			return failure.Anchor
		}
	}
	return s.Anchor
}

func expectationWords(e problem.Expectation) string {
	var parts []string
	verdicts := func(format string, list []problem.Verdict) {
		if list != nil {
			parts = append(parts, fmt.Sprintf(format, strings.Join(render.Each(list, func(v problem.Verdict) string { return string(v) }), " or ")))
		}
	}
	verdicts("%s", e.Verdicts)
	verdicts("only %s", e.Permitted)
	verdicts("some %s", e.Required)
	if e.Score != nil {
		parts = append(parts, fmt.Sprintf("a score of %s", e.Score))
	}
	if e.Share == problem.FullScore || e.Share == problem.PartialScore {
		parts = append(parts, string(e.Share))
	}
	if e.Message != "" {
		parts = append(parts, fmt.Sprintf("the message %q", e.Message))
	}
	words := strings.Join(parts, ", ")
	switch {
	case words != "" && e.Group != nil:
		words += " in " + e.Group.Name
	case words != "" && e.Cases != nil:
		words += " on " + text.Count(len(e.Cases), "case")
	}
	return words
}

func timeTaken(c grade.Result) string {
	if c.Stopped {
		return "stopped after " + units.Duration(max(c.Time, c.Wall))
	}
	return units.Duration(c.Time)
}
