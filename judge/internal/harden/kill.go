package harden

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// killed reports whether a suspect fails one of the problem's cases. A JE counts as a failure, because a checker
// that breaks on the suspect's output has at least not accepted it.
func (t *tester) killed(ctx context.Context, o *outcome) (bool, error) {
	submission := t.prepared.NewSubmission(o.program)
	if o.isMutant() {
		stopEarly(submission, wholeTimeLimit)
		submission.CaseTimes = map[string]time.Duration{}
		for i, c := range t.prepared.Cases {
			submission.CaseTimes[c.Name] = min(submission.Limits.Time, o.cutoffOnCase(i))
		}
	}
	order := t.order.mostKillsFirst()
	results, err := t.prepared.Subset(order).RunCases(ctx, submission, engine.RunOptions{FailFast: true, Serial: true})
	if err != nil {
		return false, err
	}
	failed := slices.IndexFunc(results, func(r engine.Result) bool { return r.Verdict.Failed() })
	if failed < 0 {
		return false, nil
	}
	t.order.addKill(order[failed])
	return true, nil
}

// stopEarly makes a submission stop at the cutoff or at its time limit, whichever comes first. A TLE is then
// not checked by a second run.
func stopEarly(submission *engine.Submission, cutoff time.Duration) {
	submission.Limits.Time = min(submission.Limits.Time, cutoff)
	submission.Overtime = 0
	submission.NoRetry = true
}

// Many mutants loop for ever, and to give each the whole time limit would use up the run. A mutant therefore has
// a cutoff, which is a shorter time limit that follows from the time of its original.
const (
	// noCutoff is the cutoff of a suspect that is not a mutant, which is judged like any submission.
	noCutoff time.Duration = 0
	// wholeTimeLimit is a cutoff that is longer than any time limit.
	wholeTimeLimit = 10 * time.Hour
	// timingNoise is more than the time of a run varies by.
	timingNoise = 150 * time.Millisecond
)

// mutantCutoff returns the cutoff of a mutant on an input on which its original takes the given time.
func mutantCutoff(originalTime time.Duration) time.Duration { return 10*originalTime + timingNoise }

// cutoffOnCase returns a suspect's cutoff on the case that has an index.
func (s suspect) cutoffOnCase(index int) time.Duration {
	if !s.isMutant() {
		return noCutoff
	}
	return mutantCutoff(s.original.times[index])
}

// cutoffOnInput returns a suspect's cutoff on a new input, on which its original was not timed. A small input is
// taken to need a little longer than the quickest case.
func (s suspect) cutoffOnInput(input []byte) time.Duration {
	switch {
	case !s.isMutant():
		return noCutoff
	case !isSmall(input):
		return wholeTimeLimit
	}
	return mutantCutoff(slices.Min(s.original.times) + 10*time.Millisecond)
}

// caseOrder sorts the cases by how many suspects each has killed. The order affects only how soon a suspect is
// killed, and not whether it is. It is safe for concurrent use.
type caseOrder struct {
	mu    sync.Mutex
	kills []int
}

func newCaseOrder(cases int) *caseOrder { return &caseOrder{kills: make([]int, cases)} }

func (c *caseOrder) addKill(index int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kills[index]++
}

// mostKillsFirst returns the indexes of all the cases.
func (c *caseOrder) mostKillsFirst() []int {
	c.mu.Lock()
	defer c.mu.Unlock()
	order := make([]int, len(c.kills))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.kills[b], c.kills[a]) })
	return order
}
