package terminal

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/verify"
)

// squeeze fits a row into so many cells, each of which shows the first failure that it stands for.
func squeeze(row []problem.Verdict, cells int) (squeezed []problem.Verdict) {
	for chunk := range slices.Chunk(row, max((len(row)+cells-1)/cells, 1)) {
		squeezed = append(squeezed, chunk[max(slices.IndexFunc(chunk, func(v problem.Verdict) bool { return v != "" && v.Failed() }), 0)])
	}
	return squeezed
}

// LiveGrid shows solutions by cases in a Status while a problem is verified.
type LiveGrid struct {
	Status *Status
	Title  string

	mu    sync.Mutex
	names []string
	rows  [][]problem.Verdict
}

// Count shows a stage that has no grid.
func (g *LiveGrid) Count(stage string, done, total int) {
	g.Status.Count(g.Title+": "+stage, done, total)
}

// Grid starts the grid.
func (g *LiveGrid) Grid(solutions []string, cases int) {
	g.names = solutions
	for range solutions {
		g.rows = append(g.rows, make([]problem.Verdict, cases))
	}
}

// Judged fills in a cell.
func (g *LiveGrid) Judged(solution, caseIndex int, verdict problem.Verdict) {
	if g.Status == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rows[solution][caseIndex] = verdict
	const mostRows = 16 // a status taller than the terminal could not be erased
	width := min(render.Widest(g.names), g.Status.width/2)
	lines := []string{g.Title + ": judging"}
	from := solution / mostRows * mostRows
	for i := from; i < min(from+mostRows, len(g.rows)); i++ {
		line := "  " + render.PadRight(text.Truncate(text.Visible(g.names[i]), width), width) + "  "
		for _, cell := range squeeze(g.rows[i], g.Status.width-width-6) {
			line += render.Glyph(cell)
		}
		lines = append(lines, line)
	}
	g.Status.Set(strings.Join(lines, "\n"))
}

// grid prints every solution's row, and then which cases fail which solutions.
func (p *Printer) grid(r *verify.Report) {
	width := min(render.Widest(render.Each(r.Solutions, func(s verify.Solution) string { return s.Name })), p.width/2)
	const figures = 22
	for i, s := range r.Solutions {
		mark, rest := p.good("✓"), p.dim("skipped")
		if s.Report == nil {
			mark = p.warn("?")
		} else {
			rest = p.tint(s.Report.Verdict)(render.PadRight(string(s.Report.Verdict), 3)) + p.dim(fmt.Sprintf(" %7s  ", render.SlowestTime(s.Report)))
			for _, cell := range squeeze(render.Each(s.Report.Cases, func(c grade.Result) problem.Verdict { return c.Verdict }), max(p.width-width-figures, 8)) {
				rest += p.tint(cell)(render.Glyph(cell))
			}
			if len(s.Report.Groups) > 0 {
				rest += "  " + render.Points(s.Report.Score)
			}
		}
		if len(s.Breaches) > 0 {
			mark = p.bad("✗")
		}
		p.printf("  %s %s %s  %s\n", mark, p.dim(fmt.Sprintf("%2d", i+1)), render.PadRight(text.Truncate(text.Visible(s.Name), width), width), rest)
	}
}

// failures lists each case that fails a solution, with those solutions' numbers in the grid.
func (p *Printer) failures(r *verify.Report) {
	width := min(render.Widest(r.Cases), maxNameCell)
	for i, name := range r.Cases {
		var numbers []string
		for n, s := range r.Solutions {
			if s.Report != nil && s.Report.Cases[i].Verdict.Failed() {
				numbers = append(numbers, fmt.Sprint(n+1))
			}
		}
		if numbers != nil {
			p.printf("  %s  %s %s\n", render.PadRight(text.Visible(name), width), p.dim("fails"), strings.Join(numbers, ", "))
		}
	}
}
