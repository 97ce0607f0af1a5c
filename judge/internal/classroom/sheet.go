package classroom

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// Sheet is a class's marks.
type Sheet struct {
	Tasks    []Task
	Rows     []Row
	Warnings []diag.Finding
	Sandbox  sandbox.Enforcement
	// Programs counts the different programs. Ran counts their cases that
	// were run, and Remembered those whose results came from the cache.
	Programs, Ran, Remembered int
	Elapsed                   time.Duration
	// Changes is nil unless Compare was called.
	Changes []Change
}

// Task is one of a sheet's problems.
type Task struct {
	Problem  *problem.Problem
	Cases    []problem.Case
	MaxScore float64
}

// Student is a person who submitted something, or who is on the roster.
type Student struct {
	Name, ID string
	Late     bool
}

// Row is one student's marks.
type Row struct {
	Student
	Notes   []string // the notes that are not about one problem
	Entries []Entry  // one for each task
}

// Entry is a student's mark for one problem. Its verdict is SKIP if there was nothing
// to judge. With the verdict JE it has no score, because the student is not at fault.
type Entry struct {
	Problem         string
	File, Language  string
	Verdict         problem.Verdict
	Score, MaxScore float64
	Notes           []string
	// Unclear means that the teacher should check which file was judged.
	Unclear  bool
	NearMiss *NearMiss
	Sources  []Source
	// Report is nil unless a program was judged. It calls the files by the student's names for them.
	Report *engine.Report

	// asBuilt is the Report before the student's names for files were put in.
	asBuilt *engine.Report
	// ownNames has the student's name for a file that was built under another.
	ownNames program.OwnNames
	// unclearIfFailed are those of the Notes that make the entry unclear if the program fails.
	unclearIfFailed []string
	// lacksName means that the student has programs, and that no name tells which is for this problem.
	lacksName bool
}

// SharedReport is the same for entries with equal programs, whatever their files were called.
func (e Entry) SharedReport() *engine.Report { return cmp.Or(e.asBuilt, e.Report) }

// CompilerWarnings returns the warnings of the student's program, if it was built.
func (e Entry) CompilerWarnings() string {
	if e.Report == nil {
		return ""
	}
	return e.Report.Program.CompilerWarnings
}

// BuildFailure returns why the student's program was not built, or nil.
func (e Entry) BuildFailure() *program.Failure {
	if e.Report == nil {
		return nil
	}
	return e.Report.Program.Failure
}

// Source is a file as it was judged.
type Source struct {
	Name string
	Data []byte
}

// blankRow returns a row that has the same verdict for every problem, and no programs.
func blankRow(student Student, problemIDs []string, verdict problem.Verdict, notes ...string) Row {
	row := Row{Student: student, Notes: notes}
	for _, id := range problemIDs {
		row.Entries = append(row.Entries, Entry{Problem: id, Verdict: verdict})
	}
	return row
}

// markUnclear adds a note that asks the teacher to look at the row.
func (r *Row) markUnclear(note string) {
	r.Notes = append(r.Notes, unclearMark+note)
	r.Entries[0].Unclear = true
}

// Total sums up a row as if it were for one problem. Its verdict is JE if any entry's is, and else the first failure.
func (r Row) Total() Entry {
	total := Entry{Verdict: problem.Accepted, Notes: slices.Clone(r.Notes)}
	var files, languages []string
	for _, e := range r.Entries {
		total.Score += e.Score
		total.MaxScore += e.MaxScore
		total.Unclear = total.Unclear || e.Unclear
		if e.Verdict == problem.JudgeError || !total.Verdict.Failed() && e.Verdict != problem.Accepted {
			total.Verdict = e.Verdict
		}
		if e.File != "" {
			files = append(files, e.File)
		}
		if e.Language != "" && !slices.Contains(languages, e.Language) {
			languages = append(languages, e.Language)
		}
		for _, note := range e.Notes {
			if len(r.Entries) > 1 {
				note = e.Problem + ": " + note
			}
			total.Notes = append(total.Notes, note)
		}
	}
	total.Score = math.Round(total.Score*100) / 100
	total.File = strings.Join(files, ", ")
	total.Language = strings.Join(languages, ", ")
	return total
}

// Note joins the entry's notes into one line.
func (e Entry) Note() string { return strings.Join(e.Notes, "; ") }

// HasScore reports whether the entry has a score. It has none if it could not be judged.
func (e Entry) HasScore() bool { return e.Verdict != problem.JudgeError }

// HasFullMarks reports whether the entry's program was accepted with all of the points.
func (e Entry) HasFullMarks() bool { return e.Verdict == problem.Accepted && e.Score >= e.MaxScore }

// Complete reports whether every row has its marks.
func (s *Sheet) Complete() bool {
	return lists.All(s.Rows, func(r Row) bool { return r.Total().HasScore() })
}
