package harden

import (
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/harden/mutants"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestIsProvedWrongBy(t *testing.T) {
	for _, c := range []struct {
		verdict       problem.Verdict
		mutant, other bool
	}{
		{problem.Accepted, false, false},
		{problem.WrongAnswer, true, true},
		{problem.RuntimeError, true, true},
		{problem.TimeLimit, false, true},
		{problem.MemoryLimit, false, true},
		{problem.OutputLimit, false, true},
		{problem.JudgeError, false, false},
	} {
		if got := mutantOf().isProvedWrongBy(c.verdict); got != c.mutant {
			t.Errorf("%s proves a mutant wrong: got %t", c.verdict, got)
		}
		if got := (suspect{}).isProvedWrongBy(c.verdict); got != c.other {
			t.Errorf("%s proves another program wrong: got %t", c.verdict, got)
		}
	}
}

func TestLeastUseful(t *testing.T) {
	for _, c := range []struct {
		name      string
		proposals []*Proposal
		want      int
	}{
		{"the greatest rank gives way", []*Proposal{{rank: 0}, {rank: 9}, {rank: 2}}, 1},
		{"one that closes a gap stays", []*Proposal{{rank: 0}, {rank: 9, Closes: 1}, {rank: 2}}, 2},
		{"a large case gives way last", []*Proposal{{rank: 0}, {rank: 9, Closes: 1}}, 0},
		{"none can", []*Proposal{{Closes: 2}}, -1},
	} {
		if got := leastUseful(c.proposals); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}

func TestTimeAllowed(t *testing.T) {
	for slowestCase, want := range map[time.Duration]time.Duration{100 * ms: 500 * ms, 400 * ms: 600 * ms} {
		solution := acceptedSolution{times: []time.Duration{ms, slowestCase}}
		if got := solution.timeAllowed(time.Second); got != want {
			t.Errorf("a solution that takes %v is allowed %v, want %v", slowestCase, got, want)
		}
	}
}

func TestDescribeGap(t *testing.T) {
	change := &mutants.Mutant{Pos: diag.Pos{File: "reference/sum/main.c", Line: 7}, After: "i <= n"}
	for want, suspect := range map[string]Suspect{
		"greedy.py gets WA here":                                   {Name: "greedy.py"},
		"a student's program gets WA here":                         {Name: "Student 1", Student: "Student 1"},
		"a mutant gets WA here, whose line 7 of main.c is: i <= n": {Name: "reference", Change: change},
	} {
		if got := describeGap(suspect, problem.WrongAnswer); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProposalComment(t *testing.T) {
	for _, c := range []struct {
		kind   Kind
		closes int
		want   string
	}{
		{"largest", 0, "why"},
		{"largest", 1, "why; it fails 1 of the wrong programs found"},
		{Witness, 1, "why"},
		{Witness, 2, "why; it fails 2 of the wrong programs found"},
	} {
		proposal := Proposal{Kind: c.kind, Why: "why", Closes: c.closes}
		if got := proposal.comment(); got != c.want {
			t.Errorf("%q closing %d: got %q, want %q", c.kind, c.closes, got, c.want)
		}
	}
}
