package classroom

import (
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// DetailsForStudent is how many failures on visible cases are explained to a student.
const DetailsForStudent = 10

// ShownToStudent returns as much of each result as a student may see. Of a case that is
// not visible that is only its name and verdict, because a program could spell out the
// input through a message, an exit status or even its time. A judge error is
// withheld in the same way, since its message comes from the problem's own programs.
func ShownToStudent(results []engine.Result, cases []problem.Case) []engine.Result {
	public := map[string]bool{}
	for _, c := range cases {
		public[c.Name] = c.IsVisible()
	}
	return lists.Map(results, func(r engine.Result) engine.Result {
		if public[r.Name] && r.Verdict != problem.JudgeError {
			return withSubmittedLinesOnly(r)
		}
		return engine.Result{Name: r.Name, Verdict: r.Verdict, Message: memoryFaultNote(r)}
	})
}

// memoryFaultNote names the class of what the memory check found on a case, or is "". The classes are
// so few that they tell no more of a hidden case than its verdict does. A line's number would tell more.
func memoryFaultNote(r engine.Result) string {
	if r.Memcheck.Fault != "" && r.Verdict == problem.WrongAnswer {
		return "the memory check also fails: " + string(r.Memcheck.Fault)
	}
	return string(r.Memcheck.Fault)
}

// withSubmittedLinesOnly keeps, of the lines that a crash quotes, those of the student's own files. The others are from
// files that the problem includes.
func withSubmittedLinesOnly(r engine.Result) engine.Result {
	if r.Detail == nil || r.Detail.Crash == nil {
		return r
	}
	crash := *r.Detail.Crash
	crash.Stack = lists.Filter(crash.Stack, func(line program.SourceLine) bool { return line.Submitted })
	if crash.FreedAt != nil && !crash.FreedAt.Submitted {
		crash.FreedAt = nil
	}
	crash.Dump = ""
	detail := *r.Detail
	detail.Crash = &crash
	r.Detail = &detail
	return r
}
