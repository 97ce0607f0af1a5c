package html

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// maxUnfoldedCases is about as many columns as a laptop shows without scrolling.
const maxUnfoldedCases = 40

// column is a column of the grid. It stands for one case or, in a wide grid, for
// consecutive cases on which each solution does the same.
type column struct {
	Name, Title string
	Cases       int
	Fails       int // how many solutions its cases fail
	first       int // the index of its first case
}

func newColumns(r *verify.Report) []column {
	var columns []column
	for i, name := range r.Cases {
		name = text.Visible(name)
		if i == 0 || len(r.Cases) <= maxUnfoldedCases || startsColumn(r, i) {
			columns = append(columns, column{Name: name, Title: name, Cases: 1, Fails: len(r.FailedBy(i)), first: i})
			continue
		}
		last := &columns[len(columns)-1]
		last.Cases++
		last.Title = fmt.Sprintf("%s to %s (%s)", last.Name, name, text.Count(last.Cases, "case"))
	}
	return columns
}

// startsColumn reports whether case i must be kept apart from the case before it.
// A case that has evidence must be, because a cell links only to the first of its cases.
func startsColumn(r *verify.Report, i int) bool {
	for _, s := range r.Solutions {
		if s.Report == nil {
			continue
		}
		previous, c := s.Report.Cases[i-1], s.Report.Cases[i]
		differs := c.Verdict != previous.Verdict || c.Remembered != previous.Remembered || c.Credit != previous.Credit
		if differs || c.Detail != nil || breaksExpectation(s, c) {
			return true
		}
	}
	return false
}

// cell is how one solution did on the cases of one column.
type cell struct {
	Verdict                     problem.Verdict
	Glyph, Title, Anchor        string
	Remembered, Partial, Breach bool
}

func newCell(col column, results []engine.Result) cell {
	slowest := slices.MaxFunc(results[col.first:col.first+col.Cases], func(a, b engine.Result) int {
		return cmp.Compare(a.Time.Microseconds(), b.Time.Microseconds())
	})
	took := timeTaken(slowest)
	if col.Cases > 1 {
		took = "the slowest " + took
	}
	c := cell{
		Verdict:    slowest.Verdict,
		Title:      fmt.Sprintf("%s: %s, %s", col.Title, slowest.Verdict, took),
		Remembered: slowest.Remembered,
	}
	credit := render.CreditNote(slowest.Credit)
	switch {
	case c.Verdict == problem.Skipped:
		c.Glyph = "–"
		c.Title = col.Title + ": skipped"
	case c.Verdict != problem.Accepted:
		c.Glyph = fmt.Sprintf("%.1s", c.Verdict)
	case credit != "":
		c.Glyph = "P"
		c.Partial = true
		c.Title += ", " + credit
	default:
		c.Glyph = "✓"
	}
	if c.Remembered {
		c.Title += ", remembered"
	}
	return c
}

func timeTaken(c engine.Result) string {
	if c.Stopped {
		return "stopped after " + units.Duration(max(c.Time, c.Wall))
	}
	return units.Duration(c.Time)
}
