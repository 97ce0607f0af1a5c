// Package classroom grades the work of a whole class into one [Sheet].
//
// [Grade] goes through four steps. A finder divides a folder or a zip into
// submissions, one for each student. Each submission's files are listed in an
// inventory, from which a program is chosen for each problem. Every different
// program is then judged once, as a job. Last, a [Roster] gives the rows their
// names, and adds the students who sent nothing.
//
// A Sheet has a [Row] for each student, and a Row has an [Entry] for each problem.
//
// [FindWork] takes the same steps without judging, for a command that wants the programs themselves.
package classroom

import (
	"context"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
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
	var ids []string
	for _, p := range problems {
		cases, err := p.Select(nil)
		if err != nil {
			return nil, err
		}
		if slices.Contains(ids, p.ID) {
			return nil, diag.Errorf(diag.Pos{File: p.Path}, "two of the problems are called %s", p.ID)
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
	finder := finder{scratch: scratch, ids: ids, makes: makeRulesOf(problems), languages: e.Programs.Languages, encoding: options.Encoding}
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
