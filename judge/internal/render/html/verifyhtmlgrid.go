package html

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// unfoldedCases is about as many columns as a laptop shows without scrolling.
const unfoldedCases = 40

// columnHTML is one case, or in a long grid a run of cases that no solution tells apart.
type columnHTML struct {
	Name, Title string
	Cases       int
	Fails       int // how many solutions
	first       int
}

type cellHTML struct {
	Verdict                     problem.Verdict
	Glyph, Title, Anchor        string
	Remembered, Partial, Breach bool
}

func gridColumns(r *verify.Report) (columns []columnHTML) {
	for i, name := range r.Cases {
		name = text.Visible(name)
		if i == 0 || len(r.Cases) <= unfoldedCases || !foldsIntoPrevious(r, i) {
			columns = append(columns, columnHTML{name, name, 1, len(r.FailedBy(i)), i})
			continue
		}
		last := &columns[len(columns)-1]
		last.Cases++
		last.Title = fmt.Sprintf("%s to %s (%s)", last.Name, name, text.Count(last.Cases, "case"))
	}
	return columns
}

// foldsIntoPrevious keeps a case with evidence of its own at the start of a column, where its cell leads.
func foldsIntoPrevious(r *verify.Report, i int) bool {
	return !slices.ContainsFunc(r.Solutions, func(s verify.Solution) bool {
		if s.Report == nil {
			return false
		}
		previous, c := s.Report.Cases[i-1], s.Report.Cases[i]
		return c.Verdict != previous.Verdict || c.Remembered != previous.Remembered || c.Credit != previous.Credit || c.Detail != nil || breaks(s, c)
	})
}

func newCellHTML(column columnHTML, results []grade.Result) cellHTML {
	slowest := slices.MaxFunc(results[column.first:][:column.Cases], func(a, b grade.Result) int { return int(a.Time.Microseconds() - b.Time.Microseconds()) })
	cell := cellHTML{Verdict: slowest.Verdict, Glyph: render.Glyph(slowest.Verdict), Remembered: slowest.Remembered}
	switch cell.Title = column.Title + ": " + string(cell.Verdict); {
	case cell.Verdict == problem.Skipped:
		cell.Title, cell.Glyph = column.Title+": skipped", "–"
	case column.Cases > 1:
		cell.Title += ", the slowest " + timeTaken(slowest)
	default:
		cell.Title += ", " + timeTaken(slowest)
	}
	if cell.Verdict == problem.Accepted {
		cell.Glyph = "✓"
		if note := render.CreditNote(slowest.Credit); note != "" {
			cell.Partial, cell.Glyph, cell.Title = true, "P", cell.Title+", "+note
		}
	}
	if cell.Remembered {
		cell.Title += ", remembered"
	}
	return cell
}
