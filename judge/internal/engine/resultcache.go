package engine

import (
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// resultCache has the remembered results of one submission. They are kept as one entry of the
// cache, in which each is found by the key of its case.
type resultCache struct {
	prepared   *Prepared
	submission *Submission
	key        store.Digest

	mu      sync.Mutex
	results map[store.Digest]Result
	changed bool
}

// runWork describes the runs of a submission, on whichever case.
type runWork struct {
	Judging    store.Digest
	Program    *program.Program
	Policy     Policy
	NearMisses bool
}

// openResultCache returns a cache that stays empty unless the problem was prepared to remember results.
func openResultCache(p *Prepared, s *Submission, nearMisses bool) (*resultCache, error) {
	c := &resultCache{prepared: p, submission: s, results: map[store.Digest]Result{}}
	if !p.remember {
		return c, nil
	}
	var err error
	c.key, err = store.KeyOf(runWork{Judging: p.judgingKey, Program: s.Program, Policy: s.Policy, NearMisses: nearMisses})
	if err != nil {
		return nil, err
	}
	if !p.Engine.Cache.Recall(c.key, &c.results) {
		clear(c.results) // A damaged entry may have been read in part.
	}
	return c, nil
}

// recall returns the results that need not be measured, by the index of the case.
func (c *resultCache) recall() map[int]Result {
	p := c.prepared
	if !p.remember {
		return nil
	}
	known := map[int]Result{}
	timed := p.timed[c.submission.Program.Digest]
	for i, one := range p.Cases {
		result, ok := timed[one.Name]
		if !ok || !holdsUnder(result, c.submission.Limits) {
			result, ok = c.results[p.caseKeys[i]]
		}
		if ok {
			result.Name = one.Name
			known[i] = result
		}
	}
	return known
}

// holdsUnder reports whether a result that was measured under another time limit is right under these limits too.
func holdsUnder(r Result, limits problem.Limits) bool {
	return (r.Verdict == problem.TimeLimit) == (r.Time > limits.Time)
}

// record remembers the result of the case at index i, unless another run might give another verdict.
func (c *resultCache) record(i int, result Result) {
	if !c.prepared.remember || result.Verdict == problem.JudgeError || isNearLimit(result, c.submission.Limits) {
		return
	}
	result.Name = ""
	result.Remembered = true
	c.mu.Lock()
	defer c.mu.Unlock()
	c.results[c.prepared.caseKeys[i]] = result
	c.changed = true
}

func (c *resultCache) save() {
	if c.changed {
		c.prepared.Engine.Cache.Keep(c.key, c.results)
	}
}

// isNearLimit reports whether measuring again might give another verdict.
func isNearLimit(r Result, limits problem.Limits) bool {
	heldUpByOthers := r.Stopped && r.Time <= limits.Time && !wasIdle(r.Time, r.Wall)
	nearTimeLimit := r.Time > limits.Time*4/5 && r.Time < limits.Time*5/4
	nearMemoryLimit := r.Verdict != problem.MemoryLimit && r.Memory > limits.Memory*19/20
	return heldUpByOthers || nearTimeLimit || nearMemoryLimit
}
