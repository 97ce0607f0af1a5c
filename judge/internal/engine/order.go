package engine

import (
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

// orderedResults takes results as they finish, and makes them final in the order of the cases.
// It also knows which cases the results so far make it needless to run.
type orderedResults struct {
	prepared *Prepared
	options  RunOptions
	// ownNames are put into the messages that are emitted.
	ownNames program.OwnNames

	mu sync.Mutex
	// inOrder has a result for each case. Those from next on are still SKIP.
	inOrder []Result
	next    int
	// waiting has the results that finished before an earlier one did.
	waiting map[int]Result
	// stopped is set once a final result has ended the run.
	stopped bool
	// failures counts the final results that are failures.
	failures int
	// explainedVisible has the indexes of the final failures that RunOptions.VisibleDetails asks about.
	explainedVisible []int
	// failed and timedOut have the indexes of such cases, whether or not they are final yet.
	failed   []int
	timedOut map[int]bool
}

const (
	discountedMessage = "it does not count after an earlier failure"
	timeoutsMessage   = "not run after so many time-outs"
)

func newOrderedResults(p *Prepared, s *Submission, options RunOptions) *orderedResults {
	return &orderedResults{
		prepared: p,
		options:  options,
		inOrder:  skippedResults(p.Cases),
		waiting:  map[int]Result{},
		timedOut: map[int]bool{},
		ownNames: s.Program.OwnNames(),
	}
}

func skippedResults(cases []problem.Case) []Result {
	results := make([]Result, len(cases))
	for i, c := range cases {
		results[i] = Result{Name: c.Name, Verdict: problem.Skipped}
	}
	return results
}

// expectTimeouts notes the TLEs among results that will be added later, so that they count from the start.
func (o *orderedResults) expectTimeouts(results map[int]Result) {
	for i, result := range results {
		if result.Verdict == problem.TimeLimit {
			o.timedOut[i] = true
		}
	}
}

// add takes the result of the case at index i.
func (o *orderedResults) add(i int, result Result) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting[i] = result
	if result.Verdict == problem.TimeLimit {
		o.timedOut[i] = true
	}
	if o.options.SkipDiscounted && result.Verdict.Failed() && !result.Memcheck.IsOnlyFailure {
		o.failed = append(o.failed, i)
	}
	for !o.stopped {
		result, ok := o.waiting[o.next]
		if !ok {
			return
		}
		delete(o.waiting, o.next)
		o.makeFinal(result)
	}
}

// makeFinal settles the result of the next case.
func (o *orderedResults) makeFinal(result Result) {
	// The case may have been started before the failure that discounts it was known.
	if result.Verdict != problem.JudgeError && o.isDiscounted(o.next) {
		result = Result{Name: result.Name, Verdict: problem.Skipped, Message: discountedMessage}
	}
	if result.Verdict.Failed() {
		o.failures++
	}
	if result.Verdict.Failed() && o.wantsVisibleDetail(o.next) {
		o.explainedVisible = append(o.explainedVisible, o.next)
	} else if result.Verdict.Failed() && o.failures > o.options.Details {
		result.Detail = nil
	}
	if result.Detail != nil && result.Detail.Test > 0 {
		result.Message = result.Detail.InputTitle + ", " + result.Message
	}
	o.enter(o.next, result)
	o.stopped = o.options.stopsAt(result)
	o.next++
}

// enter sets the final result of a case, and emits it.
func (o *orderedResults) enter(i int, result Result) {
	o.inOrder[i] = result
	if o.options.Label != "" {
		shown := result.WithOwnNames(o.ownNames)
		o.prepared.Engine.Emit(CaseJudged{Label: o.options.Label, Index: i, Total: len(o.inOrder), Result: shown})
	}
}

// detailsLeft is how many more failures, from the case at index i on, are to get a Detail.
func (o *orderedResults) detailsLeft(i int) int {
	o.mu.Lock()
	defer o.mu.Unlock()
	left := max(o.options.Details-o.failures, 0)
	if o.wantsVisibleDetail(i) {
		return max(left, o.options.VisibleDetails-len(o.explainedVisible))
	}
	return left
}

// wantsVisibleDetail reports whether a failure at index i would get a Detail because its case is visible.
func (o *orderedResults) wantsVisibleDetail(i int) bool {
	return len(o.explainedVisible) < o.options.VisibleDetails && o.prepared.Cases[i].IsVisible()
}

// reasonToSkip says why the case at index i need not be run, or returns "".
func (o *orderedResults) reasonToSkip(i int) string {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.isDiscounted(i):
		return discountedMessage
	case o.followsTooManyTimeouts(i):
		return timeoutsMessage
	}
	return ""
}

func (o *orderedResults) isDiscounted(i int) bool {
	p := o.prepared
	return slices.ContainsFunc(o.failed, func(failed int) bool {
		return failed < i && score.Discounts(p.Problem, p.Cases[failed], p.Cases[i])
	})
}

// followsTooManyTimeouts reports whether enough earlier cases ran out of time, and whether each
// group that holds the case directly has lost its points through them.
func (o *orderedResults) followsTooManyTimeouts(i int) bool {
	if o.options.MostTimeouts == 0 || !o.hasTooManyTimeouts(nil, i) {
		return false
	}
	c := o.prepared.Cases[i]
	for _, g := range c.Groups {
		holdsDirectly := slices.ContainsFunc(g.Members, func(m problem.Member) bool { return m.Case == c.Name })
		lostByOneFailure := g.Grading == nil && (g.Scoring == problem.Min || g.Scoring == problem.AllOrNothing)
		if holdsDirectly && (!lostByOneFailure || !o.hasTooManyTimeouts(g, i)) {
			return false
		}
	}
	return true
}

// hasTooManyTimeouts counts the TLEs before an index, within one group or, if that is nil, among all cases.
func (o *orderedResults) hasTooManyTimeouts(g *problem.Group, before int) bool {
	timeouts := 0
	for i := range o.timedOut {
		if i < before && (g == nil || slices.Contains(o.prepared.Cases[i].Groups, g)) {
			timeouts++
		}
	}
	return timeouts >= o.options.MostTimeouts
}
