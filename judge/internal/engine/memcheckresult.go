package engine

import (
	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Memcheck is what the memory check made of a case. It is zero if the case passed the check, or had none.
// Workers send it as JSON, so the names of its fields are part of their protocol.
type Memcheck struct {
	// Fault is the class of what was found. A student may learn it even of a hidden case.
	Fault crash.MemoryFault `json:",omitempty"`
	// IsOnlyFailure means that the verdict is RE only because of the Fault, and so only in the groups that ask for the check.
	IsOnlyFailure bool `json:",omitempty"`
	// Doubt says why a case that passed may have a fault all the same. It holds nothing that the program printed.
	Doubt string `json:",omitempty"`
}

// SeenBy returns the result as it counts in a group. Unless the group asks for the memory check, a case
// that fails only that has passed.
func (r Result) SeenBy(g *problem.Group) Result {
	if verdict := r.forScoring().VerdictIn(g); verdict != r.Verdict {
		r.Verdict = verdict
		r.Message = ""
	}
	return r
}

// MemcheckDoubts says, once for each reason, on how many cases the memory check was not complete.
func MemcheckDoubts(results []Result) []string {
	doubts := lists.Map(results, func(r Result) string { return r.Memcheck.Doubt })
	doubts = lists.Filter(doubts, func(doubt string) bool { return doubt != "" })
	return lists.Map(lists.Unique(doubts), func(doubt string) string {
		cases := lists.Count(doubts, func(other string) bool { return other == doubt })
		return text.Count(cases, "case") + " passed without a full memory check, because " + doubt
	})
}

func memcheckWarnings(results []Result) []diag.Finding {
	return lists.Map(MemcheckDoubts(results), func(doubt string) diag.Finding { return diag.Warningf(diag.Pos{}, "%s", doubt) })
}
