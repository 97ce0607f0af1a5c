package terminal

import (
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// ProgressView shows the engine's events in a Status: a bar for each stage, the state of a search,
// or a grid of solutions by cases. It is not safe for concurrent use.
type ProgressView struct {
	status *Status
	// title names the problem, when a command works through several.
	title string
	// stageBegan is when the current stage had nothing done yet.
	stageBegan time.Time

	// labels and rows are the grid. A case that is still to be judged has the zero verdict.
	labels []string
	rows   [][]problem.Verdict
}

// NewProgressView returns a view that draws in a status, which may be nil.
func NewProgressView(status *Status) *ProgressView { return &ProgressView{status: status} }

// Show takes the next event.
func (v *ProgressView) Show(event engine.Event) {
	if v.status == nil {
		return
	}
	switch event := event.(type) {
	case engine.ProblemStarted:
		*v = ProgressView{status: v.status, title: event.ID + ": "}
	case engine.Progress:
		v.showProgress(event)
	case engine.Searched:
		v.status.Set(searchLine(event))
	case engine.SolutionsStarted:
		v.labels = event.Labels
		for range event.Labels {
			v.rows = append(v.rows, make([]problem.Verdict, event.Cases))
		}
	case engine.CaseJudged:
		v.showCase(event)
	}
}

func (v *ProgressView) showProgress(p engine.Progress) {
	if p.Done == 0 {
		v.stageBegan = time.Now()
	}
	line := v.title + p.Stage
	if p.Total == 0 {
		v.status.Set(line)
		return
	}
	// Only a grading goes at a steady enough pace for an estimate.
	left := timeLeft(time.Since(v.stageBegan), p.Done, p.Total)
	if p.Stage == classroom.StageGrading && left != "" {
		line += ", " + left
	}
	v.status.Count(line, p.Done, p.Total)
}

// showCase fills in a cell of the grid, or else counts the cases of a single run. Of a tall grid it
// shows the page of rows that holds the cell, because a status that is taller than the terminal cannot be erased.
func (v *ProgressView) showCase(judged engine.CaseJudged) {
	row := slices.Index(v.labels, judged.Label)
	if row < 0 {
		v.status.Count(v.title+"judging", judged.Index+1, judged.Total)
		return
	}
	v.rows[row][judged.Index] = judged.Result.Verdict

	const pageRows, margins = 16, 6
	nameWidth := min(widest(v.labels), v.status.width/2)
	first := row / pageRows * pageRows
	lines := []string{v.title + "judging"}
	for i := first; i < min(first+pageRows, len(v.rows)); i++ {
		cells := shrinkRow(v.rows[i], v.status.width-nameWidth-margins)
		lines = append(lines, "  "+clippedCell(v.labels[i], nameWidth)+"  "+strings.Join(lists.Map(cells, glyph), ""))
	}
	v.status.Set(strings.Join(lines, "\n"))
}

func searchLine(s engine.Searched) string {
	if s.Size > 0 {
		return "shrinking: down to " + units.Size(s.Size).String()
	}
	line := text.Count(s.Tests, "test") + " tried"
	if s.Slowest > 0 {
		line += ", slowest " + units.Duration(s.Slowest)
	}
	return line
}
