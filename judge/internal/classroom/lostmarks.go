package classroom

import (
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// lostMarksNotes says why a report lacks marks, where its verdict does not. Students see
// the notes, so each names only a class of fault, and none has anything of a case's data.
func lostMarksNotes(r *engine.Report) []string {
	notes := []string{buildNote(r), explain.InputHabit(r.Cases), memcheckNote(r.Cases)}
	return lists.Filter(notes, func(note string) bool { return note != "" })
}

// buildNote says why a program was not built. It is "" for an ordinary
// error of the compiler, and for a forbidden call, which has a note of its own.
func buildNote(r *engine.Report) string {
	failure := r.Program.Failure
	switch {
	case failure == nil || failure.IsForbiddenUse():
		return ""
	case !failure.IsInSource():
		return failure.Reason
	case r.Problem.Submissions.Make != nil:
		return "make stops with an error"
	}
	return ""
}

// memcheckNote names the faults of the cases that only the memory check has failed, or is "".
func memcheckNote(results []engine.Result) string {
	failed := lists.Filter(results, func(r engine.Result) bool { return r.Memcheck.IsOnlyFailure })
	if len(failed) == 0 {
		return ""
	}
	faults := lists.Map(failed, func(r engine.Result) string { return string(r.Memcheck.Fault) })
	return "it fails the memory check: " + text.List(lists.Unique(faults))
}

// Obstacle says what has cost marks to a program whose logic may be right: its
// Makefile, or a way of reading that works only at a keyboard. It is "" if neither has.
func (e Entry) Obstacle() string {
	if e.Report == nil || !e.HasScore() {
		return ""
	}
	failure := e.Report.Program.Failure
	if failure != nil && !failure.IsInSource() && e.Report.Problem.Submissions.Make != nil {
		return failure.Reason
	}
	return explain.InputHabit(e.Report.Cases)
}
