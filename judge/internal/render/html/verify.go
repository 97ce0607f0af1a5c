package html

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// Verify returns the page of `gavel verify`, which has a section for each problem.
func Verify(reports []*verify.Report) ([]byte, error) {
	var page verifyPage
	page.Ready, page.Summary = render.VerifyTotal(reports)
	page.Doubt = render.CheckerDoubt(reports)
	for i, r := range reports {
		page.Problems = append(page.Problems, newProblemSection(fmt.Sprint("p", i+1), r))
	}
	title := "gavel verify: not ready"
	if page.Ready {
		title = "gavel verify: ready" + page.Doubt
	}
	return renderPage("verify", title, page)
}

// verifyPage is what pages/verify.html is given. Its anchors are made of positions
// in the report, such as "p1-s2-c3", because names may repeat or hold any character.
type verifyPage struct {
	Ready    bool
	Doubt    string // what qualifies Ready, if anything
	Summary  []string
	Problems []problemSection
}

type problemSection struct {
	Anchor, ID     string
	Name           string // empty if it is the same as the ID
	Ready          bool
	Summary, Tried []string
	Counts         []string // of errors and warnings
	Findings       []finding
	Columns        []column
	Folded         bool          // some column stands for several cases
	Groups         []score.Group // only their names and maximum scores are shown
	Solutions      []solution
	Plot           *plot
}

func newProblemSection(anchor string, r *verify.Report) problemSection {
	columns := newColumns(r)
	section := problemSection{
		Anchor:  anchor,
		ID:      r.ID,
		Ready:   r.Outcome == verify.Ready,
		Summary: render.VerifySummary(r),
		Tried:   render.ChecksTried(r.Checks),
		Counts:  render.SeverityCounts(r.AllFindings()),
		Columns: columns,
		Folded:  len(columns) < len(r.Cases),
		Plot:    newPlot(r),
	}
	if r.Problem != nil && r.Problem.Name != r.ID {
		section.Name = r.Problem.Name
	}
	for i, s := range r.Solutions {
		view := newSolution(fmt.Sprintf("%s-s%d", anchor, i+1), s, columns)
		section.Solutions = append(section.Solutions, view)
		for _, unmet := range s.Unmet {
			section.Findings = append(section.Findings, finding{Finding: unmet.Finding, Anchor: view.evidenceAnchor(unmet)})
		}
		if s.Report != nil && len(s.Report.Groups) > len(section.Groups) {
			section.Groups = s.Report.Groups
		}
	}
	section.Findings = append(section.Findings, newFindings(r.Findings)...)
	sortBySeverity(section.Findings)
	return section
}

func sortBySeverity(findings []finding) {
	order := []diag.Severity{diag.SeverityError, diag.SeverityWarning, diag.SeverityNote}
	slices.SortStableFunc(findings, func(a, b finding) int { return slices.Index(order, a.Severity) - slices.Index(order, b.Severity) })
}

// solutionGroup is some solutions under one heading below the grid.
type solutionGroup struct {
	Title     string
	Solutions []solution
}

// SolutionGroups groups the solutions that have a section of their own, with those that need attention first.
func (p problemSection) SolutionGroups() []solutionGroup {
	var unexpected, skipped, expected []solution
	for _, s := range p.Solutions {
		switch {
		case !s.HasSection():
		case s.Report == nil:
			skipped = append(skipped, s)
		case s.OK():
			expected = append(expected, s)
		default:
			unexpected = append(unexpected, s)
		}
	}
	groups := []solutionGroup{
		{Title: "Not as expected", Solutions: unexpected},
		{Title: "Skipped", Solutions: skipped},
		{Title: "Failures that were expected", Solutions: expected},
	}
	return lists.Filter(groups, func(g solutionGroup) bool { return len(g.Solutions) > 0 })
}
