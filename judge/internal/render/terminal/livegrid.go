package terminal

import (
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

// LiveGrid shows a grid of solutions by cases in a Status, while a problem is verified.
type LiveGrid struct {
	Status *Status
	Title  string

	mu    sync.Mutex
	names []string
	rows  [][]problem.Verdict // a case that is still to be judged has the zero verdict
}

// Count shows the progress of a stage that has no grid.
func (g *LiveGrid) Count(stage string, done, total int) {
	g.Status.Count(g.Title+": "+stage, done, total)
}

// Grid starts an empty grid, with a row for each solution.
func (g *LiveGrid) Grid(solutions []string, cases int) {
	g.names = solutions
	for range solutions {
		g.rows = append(g.rows, make([]problem.Verdict, cases))
	}
}

// Judged fills in a cell. Of a tall grid it shows the page of rows that holds
// the cell, because a status that is taller than the terminal cannot be erased.
func (g *LiveGrid) Judged(solution, caseIndex int, verdict problem.Verdict) {
	if g.Status == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rows[solution][caseIndex] = verdict

	const pageRows, margins = 16, 6
	nameWidth := min(widest(g.names), g.Status.width/2)
	first := solution / pageRows * pageRows
	lines := []string{g.Title + ": judging"}
	for i := first; i < min(first+pageRows, len(g.rows)); i++ {
		cells := shrinkRow(g.rows[i], g.Status.width-nameWidth-margins)
		lines = append(lines, "  "+clippedCell(g.names[i], nameWidth)+"  "+strings.Join(render.Each(cells, glyph), ""))
	}
	g.Status.Set(strings.Join(lines, "\n"))
}
