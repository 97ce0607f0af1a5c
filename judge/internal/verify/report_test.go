package verify

import (
	"errors"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestTheOutcomeIsTheWorstThatApplies(t *testing.T) {
	p := newProblem()
	accepted := func(results string) []Solution { return []Solution{solved(p, "s", results, inFolder("accepted"))} }
	broken := []diag.Finding{errorAt(diag.Pos{}, "broken")}
	tests := []struct {
		name   string
		report Report
		want   Outcome
	}{
		{"a warning", Report{Solutions: accepted("AC AC AC"), Findings: []diag.Finding{diag.Warningf(diag.Pos{}, "odd")}}, Ready},
		{"an error", Report{Findings: broken}, NotReady},
		{"an unmet expectation", Report{Solutions: accepted("AC WA AC")}, NotReady},
		{"a bad spec", Report{Outcome: BadSpec, Findings: broken}, BadSpec},
		{"a judge error", Report{Solutions: accepted("AC JE SKIP")}, JudgeError},
	}
	for _, test := range tests {
		test.report.conclude()
		if test.report.Outcome != test.want {
			t.Errorf("%s: got %d, want %d", test.name, test.report.Outcome, test.want)
		}
	}
}

func TestACaseFaultIsReportedOnce(t *testing.T) {
	for dispute, want := range map[bool]Outcome{true: NotReady, false: JudgeError} {
		var report Report
		for range 2 {
			fault := &engine.Fault{Message: "no answer"}
			if dispute {
				fault.Disputed = &engine.Attempt{}
			}
			report.addCaseFault(problem.Case{Pos: diag.Pos{File: "1.in"}}, fault)
		}
		report.conclude()
		checkFindings(t, report.Findings, "1.in: error: no answer")
		if report.Outcome != want {
			t.Errorf("dispute is %v: got %d, want %d", dispute, report.Outcome, want)
		}
	}
}

func TestErrorsThatAnAuthorCanMendBecomeFindings(t *testing.T) {
	tests := []struct {
		err     error
		outcome Outcome
		want    []string
	}{
		{diag.Errorf(diag.Pos{File: "a.yaml"}, "bad key"), BadSpec, []string{"a.yaml: error: bad key"}},
		{&engine.Fault{Message: "it crashed", Log: "why\n"}, JudgeError, []string{"p.yaml: error: it crashed (why)"}},
		{
			&program.MissingToolError{Language: "C", Names: []string{"cc"}}, JudgeError,
			[]string{": error: C needs cc, which is not installed or not on PATH"},
		},
		{errors.New("the disk is full"), JudgeError, nil},
	}
	for _, test := range tests {
		outcome, findings := classifyError(newProblem(), test.err)
		checkFindings(t, findings, test.want...)
		if outcome != test.outcome {
			t.Errorf("%v: got %d, want %d", test.err, outcome, test.outcome)
		}
	}
}

func TestFailedBy(t *testing.T) {
	p := newProblem()
	report := Report{Solutions: []Solution{solved(p, "a", "AC WA SKIP", nil), unrun("b"), solved(p, "c", "AC TLE RE", nil)}}
	for i, want := range [][]string{nil, {"a", "c"}, {"c"}} {
		if got := report.FailedBy(i); !slices.Equal(got, want) {
			t.Errorf("case %d: got %v, want %v", i, got, want)
		}
	}
}
