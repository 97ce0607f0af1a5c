package html

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// solution is a row of the grid, and the section below the grid that explains its failures.
type solution struct {
	verify.Solution
	Anchor, Expected, Slowest string
	Cells                     []cell
	Explained                 []failure // shown with their evidence
	Others                    []failure // shown as one line each
	Build                     *detail   // nil unless it did not compile
}

func newSolution(anchor string, s verify.Solution, columns []column) solution {
	view := solution{Solution: s, Anchor: anchor, Expected: describeExpectations(s.Expect)}
	if s.Report == nil {
		return view
	}
	view.Build = newBuildDetail(s.Report.Program)
	if view.Build == nil {
		view.Slowest = render.SlowestTime(s.Report.Cases)
	}
	for _, col := range columns {
		view.addCell(col)
	}
	return view
}

// addCell adds the cell of a column. If its cases failed, it also adds the failure to which the cell links.
func (s *solution) addCell(col column) {
	c := newCell(col, s.Report.Cases)
	first := s.Report.Cases[col.first]
	if first.Verdict.Failed() {
		c.Anchor = fmt.Sprintf("%s-c%d", s.Anchor, col.first+1)
		c.Breach = breaksExpectation(s.Solution, first)
		f := failure{Result: first, Anchor: c.Anchor, Alike: col.Cases - 1}
		if c.Breach || first.Detail != nil || len(s.Explained) == 0 {
			f.Shown = newDetail(first)
			s.Explained = append(s.Explained, f)
		} else {
			s.Others = append(s.Others, f)
		}
	}
	s.Cells = append(s.Cells, c)
}

// HasSection reports whether there is more to say of a solution than its row does.
func (s solution) HasSection() bool {
	return !s.OK() || s.Build != nil || len(s.Explained) > 0
}

// evidenceAnchor is the anchor of the case that shows an unmet expectation, or else that of the solution.
func (s solution) evidenceAnchor(b verify.UnmetExpectation) string {
	for _, f := range s.Explained {
		if b.Case != nil && b.Case.Name == f.Name {
			return f.Anchor
		}
	}
	return s.Anchor
}

// breaksExpectation reports whether a case is the one that shows that an expectation of the solution does not hold.
func breaksExpectation(s verify.Solution, c engine.Result) bool {
	return slices.ContainsFunc(s.Unmet, func(b verify.UnmetExpectation) bool { return b.Case != nil && b.Case.Name == c.Name })
}

func describeExpectations(expectations []problem.Expectation) string {
	var sentences []string
	for _, e := range expectations {
		demands := strings.Join(describeDemands(e), ", ")
		switch {
		case demands == "":
			continue
		case e.Group != nil:
			demands += " in " + e.Group.Name
		case e.Cases != nil:
			demands += " on " + text.Count(len(e.Cases), "case")
		}
		sentences = append(sentences, demands)
	}
	return strings.Join(sentences, "; ")
}

// describeDemands returns a phrase for each thing that an expectation asks for, such as "some WA or TLE".
func describeDemands(e problem.Expectation) []string {
	var phrases []string
	addVerdicts := func(prefix string, verdicts []problem.Verdict) {
		if verdicts != nil {
			names := lists.Map(verdicts, func(v problem.Verdict) string { return string(v) })
			phrases = append(phrases, prefix+strings.Join(names, " or "))
		}
	}
	addVerdicts("", e.Verdicts)
	addVerdicts("only ", e.Permitted)
	addVerdicts("some ", e.Required)
	if e.Score != nil {
		phrases = append(phrases, fmt.Sprintf("a score of %s", e.Score))
	}
	if e.Share != "" {
		phrases = append(phrases, string(e.Share))
	}
	if e.Message != "" {
		phrases = append(phrases, fmt.Sprintf("the message %q", e.Message))
	}
	return phrases
}
