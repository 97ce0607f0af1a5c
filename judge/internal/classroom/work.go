package classroom

import (
	"context"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Work is what one student handed in for one problem.
type Work struct {
	Student
	// Program is the one that Grade would mark. It is nil if there is none.
	Program *program.Bundle
	// Unreadable says why the program is nil, if the student is not to blame for that.
	Unreadable string
	// Paths are the student's files and folders. Those of a zip are where it was unpacked.
	Paths []string
	// IsExported means that Moodle or Canvas named the Paths.
	IsExported bool
}

// WorkOptions says whose work to find, and for which problem.
type WorkOptions struct {
	Options
	Problem   *problem.Problem
	Languages program.Languages
	// Scratch is a folder into which zips are unpacked.
	Scratch string
}

// FindWork returns each student's work for one problem, in the order of the names that they handed in under.
//
// How Grade divides the files depends on all of its problems: "ann_maze.py" is Ann's only if maze is
// one of them. So FindWork first sees from the programs' names which problems were handed in together.
func FindWork(ctx context.Context, options WorkOptions) ([]Work, error) {
	catalog, err := newCatalog([]*problem.Problem{options.Problem}, options.Languages)
	if err != nil {
		return nil, err
	}
	ids := lists.Unique(slices.Concat([]string{options.Problem.ID}, catalog.workspace))
	class, err := readClass(ctx, options, catalog, ids)
	if err != nil {
		return nil, err
	}
	together := handedInTogether(class, ids)
	if len(together) < len(ids) {
		class, err = readClass(ctx, options, catalog, together)
		if err != nil {
			return nil, err
		}
	}
	f := options.finder(catalog, together)
	return lists.Map(class, func(h handIn) Work { return h.workFor(f, options.Problem.ID, together) }), nil
}

// finder returns the finder for a class that has handed in the problems ids.
func (o WorkOptions) finder(catalog catalog, ids []string) *finder {
	return &finder{scratch: o.Scratch, ids: ids, catalog: catalog, languages: o.Languages, encoding: o.Encoding}
}

// handIn is a student's submission with its files read.
type handIn struct {
	student    Student
	submission *submission
	// files is nil if they could not be read, and err then says why.
	files *studentWork
	err   error
}

// readClass reads every student's files as Grade does when it is given the problems ids.
func readClass(ctx context.Context, options WorkOptions, catalog catalog, ids []string) ([]handIn, error) {
	finder := options.finder(catalog, ids)
	submissions, err := finder.find(ctx, options.Submissions)
	if err != nil {
		return nil, err
	}
	submissions = options.Roster.mergeByPerson(submissions)
	students := options.Roster.students(submissions)
	var class []handIn
	for i, s := range submissions {
		files, err := finder.readFiles(ctx, s)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		class = append(class, handIn{student: students[i], submission: s, files: files, err: err})
	}
	return class, nil
}

// handedInTogether returns the first of the ids, and the others that a program is named after. It returns the first
// alone unless some student has programs both for that and for another, since one name may match by chance.
func handedInTogether(class []handIn, ids []string) []string {
	together := slices.Clone(ids[:1])
	hasSeveral := false
	for _, h := range class {
		own := h.problemsNamed(ids)
		together = append(together, own...)
		hasSeveral = hasSeveral || len(own) > 1 && own[0] == ids[0]
	}
	if !hasSeveral {
		return ids[:1]
	}
	return lists.Unique(together)
}

// problemsNamed returns those of the ids that one of the student's programs is named after.
func (h handIn) problemsNamed(ids []string) []string {
	if h.files == nil {
		return nil
	}
	starts := program.Starts(h.files.sources)
	return lists.Filter(ids, func(id string) bool {
		return slices.ContainsFunc(starts, func(s *program.SourceFile) bool { return h.files.catalog.isMeantFor(s.Name, id, ids) })
	})
}

// workFor chooses the student's program for the problem id, which is one of ids.
func (h handIn) workFor(f *finder, id string, ids []string) Work {
	work := Work{
		Student:    h.student,
		Paths:      lists.Map(h.submission.paths, func(p namedPath) string { return p.path }),
		IsExported: h.submission.origin != "",
	}
	if h.err != nil {
		work.Unreadable = h.err.Error()
		return work
	}
	// A program that is named after no problem gets its marks when the teacher grades this problem alone.
	if len(h.problemsNamed(ids)) == 0 {
		ids = []string{id}
	}
	var entry Entry
	entry, work.Program = f.entryFor(h.files, id, ids)
	if entry.Verdict == problem.JudgeError {
		work.Unreadable = strings.TrimPrefix(entry.Note(), judgeErrorMark)
	}
	return work
}
