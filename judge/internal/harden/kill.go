package harden

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// killed reports whether a suspect fails one of the problem's cases. A JE counts as a failure, because a checker
// that breaks on the suspect's output has at least not accepted it.
func (t *tester) killed(ctx context.Context, o *outcome) (bool, error) {
	for _, i := range t.order.mostKillsFirst() {
		result, err := t.run(ctx, o, t.cases[i], o.cutoffOnCase(i))
		if err != nil {
			return false, err
		}
		if result.Verdict.Failed() {
			t.order.addKill(i)
			return true, nil
		}
	}
	return false, nil
}

// run judges a suspect on one case. With a cutoff, the suspect is stopped as soon as it reaches the cutoff or the
// time limit, and a TLE is not checked by a second run.
func (t *tester) run(ctx context.Context, o *outcome, c problem.Case, cutoff time.Duration) (grade.Result, error) {
	contestant := t.judge.Enter(o.program)
	if cutoff != noCutoff {
		stopEarly(contestant, cutoff)
	}
	return contestant.Judge(ctx, c, noDetail)
}

// stopEarly makes a contestant stop at the cutoff or at its time limit, whichever comes first.
func stopEarly(contestant *grade.Contestant, cutoff time.Duration) {
	contestant.Limits.Time = min(contestant.Limits.Time, cutoff)
	contestant.Overtime = 0
	contestant.Hurry = true
}

// noDetail tells a contestant not to explain a failure.
func noDetail() bool { return false }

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
