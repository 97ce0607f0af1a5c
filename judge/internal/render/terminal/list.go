package terminal

import (
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// List prints a table of problems.
func List(p *Printer, problems []render.Listed) {
	header := []string{"id", "name", "time", "memory", "checker", "cases", "reference"}
	printTable(p, header, lists.Map(problems, listRow))
}

func listRow(l render.Listed) []string {
	if l.Err != nil {
		return []string{l.ID, "(cannot be loaded)"}
	}
	task := l.Problem
	reference := "none"
	if task.Reference != nil {
		reference = filepath.Base(task.Reference.Path)
	}
	return []string{
		l.ID,
		text.Truncate(task.Name, maxNameWidth),
		units.Duration(task.Limits.Time),
		task.Limits.Memory.String(),
		task.Checker.String(),
		text.Number(len(task.Cases)),
		reference,
	}
}
