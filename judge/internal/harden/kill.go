package harden

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// scopesPassed returns the scopes in which a suspect passes every case. A JE counts as a failure, because a checker
// that breaks on the suspect's output has at least not accepted it. A mutant that fails a sample passes none, since
// nobody would submit it.
func (t *tester) scopesPassed(ctx context.Context, o *outcome) ([]*scope, error) {
	passed, err := t.scopesLeft(ctx, o, slices.Clone(t.scopes), false)
	if err != nil {
		return nil, err
	}
	// The memory check comes last, because it takes a second build, and most suspects fail without it.
	return t.scopesLeft(ctx, o, passed, true)
}

// scopesLeft takes from some scopes those in which a suspect fails a case. With memcheck it looks only
// at the groups that ask for the memory check, and without it that check is left out.
func (t *tester) scopesLeft(ctx context.Context, o *outcome, passed []*scope, memcheck bool) ([]*scope, error) {
	for _, index := range t.order.mostKillsFirst() {
		c := t.prepared.Cases[index]
		if memcheck && !c.Memcheck {
			continue
		}
		c.Memcheck = memcheck
		groups := c.Groups
		if memcheck {
			groups = lists.Filter(groups, func(g *problem.Group) bool { return g.Memcheck })
		}
		isAtStake := func(s *scope) bool { return s.counts(groups) || (o.isMutant() && c.IsSample() && !memcheck) }
		if !slices.ContainsFunc(passed, isAtStake) {
			continue
		}
		submission := t.prepared.NewSubmission(o.program)
		if o.isMutant() {
			stopEarly(submission, o.cutoffOnCase(index))
		}
		if o.isKnownBad {
			stopEarly(submission, wholeTimeLimit) // That it fails is no surprise, and need not be measured again.
		}
		result, err := submission.Judge(ctx, c)
		if err != nil {
			return nil, err
		}
		if result.Verdict.Failed() {
			t.order.addKill(index)
			passed = slices.DeleteFunc(passed, isAtStake)
		}
	}
	return passed, nil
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

// cutoffOnCase returns a mutant's cutoff on the case that has an index.
func (s suspect) cutoffOnCase(index int) time.Duration { return mutantCutoff(s.original.times[index]) }

// cutoffOnInput returns a suspect's cutoff on a new input, on which its original was not timed. That is taken to need
// the time of its quickest case, and the time that the reference took.
func (s suspect) cutoffOnInput(solved SolvedInput) time.Duration {
	switch {
	case !s.isMutant():
		return noCutoff
	case !isSmall(solved.Input):
		return wholeTimeLimit
	}
	return mutantCutoff(slices.Min(s.original.times) + solved.time)
}

// caseOrder puts the small cases before the large, and sorts both by how many suspects each has killed. The order
// affects only how soon a suspect is killed, and not whether it is. It is safe for concurrent use.
type caseOrder struct {
	// sizeClasses holds 0 for each small case, and 1 for each large one.
	sizeClasses []int

	mu    sync.Mutex
	kills []int
}

func newCaseOrder(cases []problem.Case) *caseOrder {
	sizeClasses := lists.Map(cases, func(c problem.Case) int { return int(min(c.Input.Size()/maxSmallInput, 1)) })
	return &caseOrder{sizeClasses: sizeClasses, kills: make([]int, len(cases))}
}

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
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(c.sizeClasses[a], c.sizeClasses[b]), cmp.Compare(c.kills[b], c.kills[a]))
	})
	return order
}
