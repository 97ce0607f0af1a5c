package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// glyph writes a verdict in one column. The zero verdict is that of a case still to be judged.
func glyph(v problem.Verdict) string {
	switch v {
	case "":
		return " "
	case problem.Accepted:
		return "·"
	case problem.Skipped:
		return "-"
	default:
		return string(v[:1])
	}
}

// shrinkRow fits a row of verdicts into a number of cells. A cell that stands for
// several cases has the verdict of the first that failed, or else of the first.
func shrinkRow(row []problem.Verdict, cells int) []problem.Verdict {
	casesPerCell := max((len(row)+cells-1)/cells, 1)
	var shrunk []problem.Verdict
	for verdicts := range slices.Chunk(row, casesPerCell) {
		failed := slices.IndexFunc(verdicts, func(v problem.Verdict) bool { return v != "" && v.Failed() })
		shrunk = append(shrunk, verdicts[max(failed, 0)])
	}
	return shrunk
}

// printGrid prints a numbered row for each solution, with a cell for each case.
func printGrid(p *Printer, solutions []verify.Solution) {
	const otherColumns, minCells = 22, 8
	nameWidth := min(widestOf(solutions, func(s verify.Solution) string { return s.Name }), p.width/2)
	cells := max(p.width-nameWidth-otherColumns, minCells)
	for i, s := range solutions {
		mark, results := p.warn("?"), p.dim("skipped")
		if s.Report != nil {
			mark, results = p.good("✓"), gridRow(p, s.Report, cells)
		}
		if len(s.Unmet) > 0 {
			mark = p.bad("✗")
		}
		p.printf("  %s %s %s  %s\n", mark, p.dim(fmt.Sprintf("%2d", i+1)), clippedCell(s.Name, nameWidth), results)
	}
}

// gridRow writes a solution's verdict, its slowest time, its cells and, if there are groups, its score.
func gridRow(p *Printer, r *engine.Report, cells int) string {
	row := p.verdictCell(r.Verdict, 3) + p.dim(fmt.Sprintf(" %7s  ", render.SlowestTime(r.Cases)))
	verdicts := lists.Map(r.Cases, func(c engine.Result) problem.Verdict { return c.Verdict })
	for _, v := range shrinkRow(verdicts, cells) {
		row += p.verdictStyle(v)(glyph(v))
	}
	if len(r.Groups) > 0 {
		row += "  " + render.Points(r.Score)
	}
	return row
}

// printFailingCases lists each case that fails a solution, with the numbers that those solutions have in the grid.
func printFailingCases(p *Printer, r *verify.Report) {
	nameWidth := min(widest(r.Cases), maxNameWidth)
	for i, name := range r.Cases {
		var numbers []string
		for n, s := range r.Solutions {
			if s.Report != nil && s.Report.Cases[i].Verdict.Failed() {
				numbers = append(numbers, strconv.Itoa(n+1))
			}
		}
		if len(numbers) > 0 {
			p.printf("  %s  %s %s\n", nameCell(name, nameWidth), p.dim("fails"), strings.Join(numbers, ", "))
		}
	}
}
