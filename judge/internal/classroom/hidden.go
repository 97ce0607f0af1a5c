package classroom

import (
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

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
			return withoutSourceLines(r)
		}
		return engine.Result{Name: r.Name, Verdict: r.Verdict}
	})
}

// withoutSourceLines drops the lines that a crash quotes, since they may be from a file that the problem includes.
func withoutSourceLines(r engine.Result) engine.Result {
	if r.Detail != nil {
		detail := *r.Detail
		detail.Crash = nil
		r.Detail = &detail
	}
	return r
}
