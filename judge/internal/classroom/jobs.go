package classroom

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Grading is the name of the stage in which programs are judged, which takes most of the time.
const Grading = "grading"

// job is the judging of one program on one task, however many students submitted that program.
type job struct {
	task   int // a position in Sheet.Tasks
	bundle *program.Bundle
	rows   []int // positions in Sheet.Rows

	report   *grade.Report
	nearMiss *NearMiss
	err      error
}

// jobKey is the same for equal programs that were submitted for the same task.
type jobKey struct {
	task    int
	program store.Digest
}

// jobs holds the jobs of a class, in the order of the students. The zero value is empty.
type jobs struct {
	all   []*job
	byKey map[jobKey]*job
}

// add takes a row's program for each task. A missing program is nil.
func (j *jobs) add(row int, bundles []*program.Bundle) {
	if j.byKey == nil {
		j.byKey = map[jobKey]*job{}
	}
	for task, bundle := range bundles {
		if bundle == nil {
			continue
		}
		key := jobKey{task: task, program: bundle.Digest()}
		if j.byKey[key] == nil {
			j.byKey[key] = &job{task: task, bundle: bundle}
			j.all = append(j.all, j.byKey[key])
		}
		j.byKey[key].rows = append(j.byKey[key].rows, row)
	}
}

// run judges every job and fills in the rows. Each result is in the cache as soon as its job ends.
func (j *jobs) run(ctx context.Context, engine *grade.Engine, sheet *Sheet, progress func(stage string, done, total int)) error {
	judges := make([]*grade.Judge, len(sheet.Tasks))
	suites := make([]*grade.Suite, len(sheet.Tasks))
	taskErrors := make([]error, len(sheet.Tasks)) // Such an error gives every job of its task the verdict JE.
	preparing := func(stage grade.Stage, done, total int) { progress(string(stage), done, total) }
	for i, task := range sheet.Tasks {
		judges[i] = engine.For(task.Problem)
		judges[i].DropUnusableValidators(ctx)
		err := judges[i].SettleTime(ctx, preparing)
		if err == nil {
			suites[i], err = judges[i].Prepare(ctx, task.Cases, grade.SuiteOptions{Remember: true, Progress: preparing})
		}
		_, badSpec := errors.AsType[*diag.Error](err)
		if badSpec || ctx.Err() != nil {
			return errors.Join(ctx.Err(), err)
		}
		if err == nil && suites[i].Fault != nil {
			err = suites[i].Fault
		}
		taskErrors[i] = err
	}
	var done atomic.Int64
	progress(Grading, 0, len(j.all))
	_, err := engine.EachSubmission(ctx, len(j.all), func(ctx context.Context, i int) (bool, error) {
		job := j.all[i]
		job.err = taskErrors[job.task]
		if job.err == nil {
			job.report, job.err = suites[job.task].Submit(ctx, job.bundle, grade.RunOptions{Details: 1, NearMisses: true})
		}
		if fault, ok := errors.AsType[*diag.Error](job.err); ok && fault.Pos.Line > 0 {
			return true, job.err // The spec is at fault, so the grading stops.
		}
		if job.err == nil && job.report.Verdict != grade.JudgeError {
			job.nearMiss, job.err = findNearMiss(ctx, judges[job.task], job.report)
		}
		job.freeUnusedData()
		progress(Grading, int(done.Add(1)), len(j.all))
		return false, nil
	})
	if err != nil {
		return err
	}
	sheet.Programs = len(j.all)
	for _, job := range j.all {
		job.countCases(sheet)
		for _, row := range job.rows {
			job.fillEntry(&sheet.Rows[row].Entries[job.task])
		}
	}
	return nil
}

// freeUnusedData drops what no report shows, because thousands of jobs are in memory at once.
func (j *job) freeUnusedData() {
	j.bundle = nil
	if j.report == nil {
		return
	}
	j.report.Warnings = nil
	j.report.Program.Bundle = nil
	for i, c := range j.report.Cases {
		if c.Detail == nil {
			j.report.Cases[i].Stderr = ""
		}
	}
}

// countCases adds the job's cases to the sheet's totals.
func (j *job) countCases(sheet *Sheet) {
	if j.report == nil {
		return
	}
	for _, c := range j.report.Cases {
		if c.Remembered {
			sheet.Remembered++
		} else if c.Verdict != grade.Skipped {
			sheet.Ran++
		}
	}
}

// fillEntry gives an entry the job's outcome. A note about the outcome goes before the other notes.
func (j *job) fillEntry(e *Entry) {
	if j.err != nil {
		e.Verdict = grade.JudgeError
		e.Notes = slices.Insert(e.Notes, 0, judgeErrorMark+diag.Findings(j.err)[0].Message)
		return
	}
	e.Report = j.report
	e.Verdict = j.report.Verdict
	if e.Verdict == grade.JudgeError {
		e.Notes = slices.Insert(e.Notes, 0, judgeErrorMark+j.report.Message)
		return
	}
	e.Score = j.report.Score
	e.NearMiss = j.nearMiss
	if e.NearMiss != nil {
		e.Notes = slices.Insert(e.Notes, 0, e.NearMiss.String())
	}
}
