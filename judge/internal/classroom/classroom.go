// Package classroom grades the work of a whole class into one [Sheet].
//
// [Grade] goes through four steps. A finder divides a folder or a zip into
// submissions, one for each student. Each submission's files are listed in an
// inventory, from which finder.entryFor chooses a program for each problem. Every
// different program is then judged once, as a job. Last, a [Roster] gives the rows their
// names, and adds the students who sent nothing.
//
// A Sheet has a [Row] for each student, and a Row has an [Entry] for each problem.
//
// [FindWork] takes the same steps without judging, for a command that wants the programs themselves.
// [Build] takes them for one folder, so that "gavel run" judges the program that Grade would.
package classroom

import (
	"context"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Options says what to grade.
type Options struct {
	// Submissions is the path of a folder or a zip.
	Submissions string
	// Roster may be nil.
	Roster *Roster
	// Encoding is that of the sources that are not Unicode. It may be empty.
	Encoding text.Encoding
}

// stageReading is the name of the stage in which the students' files are read.
const stageReading = "reading the submissions"

// Grade gives every student a row, whatever happens to their work. An error
// means that there is no class to grade, or that ctx was cancelled.
func Grade(ctx context.Context, e *engine.Engine, problems []*problem.Problem, options Options) (*Sheet, error) {
	start := time.Now()
	sheet := &Sheet{Sandbox: e.Sandbox.Enforced(), Warnings: slices.Clone(e.Warnings)}
	catalog, err := newCatalog(problems, e.Programs.Languages)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, p := range problems {
		cases, err := p.Select(nil)
		if err != nil {
			return nil, err
		}
		p = p.With(problem.Overrides{MorePrivate: []string{options.Submissions}})
		ids = append(ids, p.ID)
		sheet.Tasks = append(sheet.Tasks, Task{Problem: p, Cases: cases, MaxScore: score.New(p.RootGroup, cases).MaxScore()})
		sheet.Warnings = append(sheet.Warnings, p.Warnings...)
	}
	scratch, err := e.Cache.Scratch()
	if err != nil {
		return nil, err
	}
	defer store.RemoveAll(scratch)

	e.Emit(engine.Progress{Stage: stageReading})
	finder := finder{scratch: scratch, ids: ids, catalog: catalog, languages: e.Programs.Languages, encoding: options.Encoding}
	submissions, err := finder.find(ctx, options.Submissions)
	if err != nil {
		return nil, err
	}
	if len(submissions) == 0 {
		return nil, diag.Errorf(diag.Pos{File: options.Submissions}, "there are no submissions in it")
	}
	sheet.Warnings = append(sheet.Warnings, finder.warnings...)
	sheet.Warnings = append(sheet.Warnings, options.Roster.Warnings()...)
	submissions = options.Roster.mergeByPerson(submissions)
	jobs := jobs{byKey: map[jobKey]*job{}}
	stepDone := e.StartStage(stageReading, len(submissions))
	for i, s := range submissions {
		row, bundles := finder.readSubmission(ctx, s)
		if err := ctx.Err(); err != nil {
			return nil, err // The row may lack the files of a zip whose unpacking was cut short.
		}
		sheet.Rows = append(sheet.Rows, row)
		jobs.add(i, bundles)
		stepDone()
	}
	sheet.Warnings = append(sheet.Warnings, sheet.aliasWarnings()...)
	if err := jobs.run(ctx, e, sheet); err != nil {
		return nil, err
	}
	sheet.Rows = options.Roster.apply(sheet.Rows, submissions, ids)
	for _, row := range sheet.Rows {
		for i := range row.Entries {
			row.Entries[i].MaxScore = sheet.Tasks[i].MaxScore
		}
	}
	sheet.Elapsed = time.Since(start)
	return sheet, nil
}

// aliasWarnings suggests aliases for each problem whose program could not be told from a student's others by its name.
func (s *Sheet) aliasWarnings() []diag.Finding {
	var warnings []diag.Finding
	for i, task := range s.Tasks {
		count := lists.Count(s.Rows, func(row Row) bool { return row.Entries[i].lacksName })
		if count > 0 && !task.Problem.Storage.ReadOnly {
			const message = "no file is named after %s in %s"
			warning := diag.Warningf(diag.Pos{File: task.Problem.Path}, message, task.Problem.ID, text.Count(count, "submission"))
			warning.Hint = `list the names that students use for it in its spec, as in "aliases: [ex1]"`
			warnings = append(warnings, warning)
		}
	}
	return warnings
}
