package verify

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

// These are short names for the tables.
const (
	ac  = problem.Accepted
	wa  = problem.WrongAnswer
	tle = problem.TimeLimit
	ce  = problem.CompileError
)

type (
	expectation = problem.Expectation
	verdicts    = []problem.Verdict
)

// newProblem returns a problem with the cases c1, c2 and c3, a time limit of one second and the default margins.
func newProblem() *problem.Problem {
	p := &problem.Problem{Path: "p.yaml", Timing: problem.Timing{Margins: problem.DefaultMargins()}}
	p.Limits.Time = time.Second
	p.Cases = []problem.Case{{Name: "c1"}, {Name: "c2"}, {Name: "c3"}}
	return p
}

// solved returns a solution that has been run on p and compared with its expectations. The results have a word for
// each case: its verdict, and perhaps its time, as in "AC:20ms TLE:1.5s+ SKIP". A plus marks a case that was stopped.
// The first failure is the overall verdict, and each accepted case earns ten points. The changes are applied last.
func solved(p *problem.Problem, name, results string, expect []expectation, changes ...func(*engine.Report)) Solution {
	r := &engine.Report{Problem: p, Program: &program.Program{}, Limits: p.Limits, Total: score.Total{Verdict: ac}}
	for i, word := range strings.Fields(results) {
		verdict, took, _ := strings.Cut(word, ":")
		c := engine.Result{Name: p.Cases[i].Name, Verdict: problem.Verdict(verdict), Stopped: strings.HasSuffix(took, "+")}
		c.Time, _ = time.ParseDuration(strings.TrimSuffix(took, "+")) // No time is zero.
		r.Cases = append(r.Cases, c)
		r.MaxScore += 10
		if c.Verdict == ac {
			r.Score += 10
		} else if c.Verdict.Failed() && r.Verdict == ac {
			r.Verdict = c.Verdict
		}
	}
	for _, change := range changes {
		change(r)
	}
	s := unrun(name, expect...)
	s.Report = r
	s.Unmet = unmetExpectations(s.Solution, r)
	return s
}

// unrun returns a solution that has no results.
func unrun(name string, expect ...expectation) Solution {
	return Solution{Solution: problem.Solution{Name: name, Source: program.Source{Path: name}, Expect: expect}}
}

// inFolder returns what is expected of the solutions in a folder of a workspace.
func inFolder(folder string) []expectation { return []expectation{problem.FolderExpectation(folder)} }

func checkFindings(t *testing.T, findings []diag.Finding, want ...string) {
	t.Helper()
	severities := map[diag.Severity]string{diag.SeverityError: "error", diag.SeverityWarning: "warning", diag.SeverityNote: "note"}
	var got []string
	for _, f := range findings {
		line := fmt.Sprintf("%s: %s: %s", f.Pos.File, severities[f.Severity], f.Message)
		if f.Hint != "" {
			line += " (" + f.Hint + ")"
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
