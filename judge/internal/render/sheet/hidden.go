package sheet

import (
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

// publicCases returns the set of the names of the cases that students may see.
func publicCases(cases []problem.Case) map[string]bool {
	public := map[string]bool{}
	for _, c := range cases {
		public[c.Name] = c.IsSample()
	}
	return public
}

// studentResults returns as much of each result as a student may see. Of a hidden
// case that is only its name and verdict, because a program could spell out the
// input through a message, an exit status or even its time. A judge error is
// withheld in the same way, since its message comes from the problem's own programs.
func studentResults(results []engine.Result, public map[string]bool) []engine.Result {
	return render.Each(results, func(r engine.Result) engine.Result {
		if public[r.Name] && r.Verdict != problem.JudgeError {
			return r
		}
		return engine.Result{Name: r.Name, Verdict: r.Verdict}
	})
}
