package engine

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// TimeLimitSource says what Prepare does for a problem that states no time limit.
type TimeLimitSource int

// The choices.
const (
	// RememberedTimeLimit times the known solutions once, and keeps the limit until the problem changes.
	RememberedTimeLimit TimeLimitSource = iota
	// MeasuredTimeLimit always goes through the solutions' results, which later runs of those solutions reuse.
	MeasuredTimeLimit
	// NoTimeLimit is for a command that judges no submission.
	NoTimeLimit
)

// fallbackTimeLimit serves if no solution can be timed. It is DOMjudge's limit for a package that states none.
const fallbackTimeLimit = 10 * time.Second

// timedResults has the results of the known solutions, by the digest of the program and the name of the case.
type timedResults map[store.Digest]map[string]Result

// withInferredTimeLimit returns a copy of p whose problem has the time limit that its solutions suggest.
func withInferredTimeLimit(ctx context.Context, p *Prepared, source TimeLimitSource) (*Prepared, error) {
	key, err := keyOfTimeLimit(p)
	if err != nil {
		return nil, err
	}
	inferred := *p
	var limit time.Duration
	if source == RememberedTimeLimit && p.Engine.Cache.Recall(key, &limit) {
		inferred.Problem = p.Problem.With(problem.Overrides{Time: limit})
		return &inferred, nil
	}

	inferred.timed, err = timeSolutions(ctx, p)
	if err != nil {
		return nil, err
	}
	slowest, found := inferred.timed.slowest()
	if !found {
		warning := diag.Warningf(diag.Pos{File: p.Problem.Path},
			"no accepted solution could be timed, so the time limit is taken to be %s", units.Duration(fallbackTimeLimit))
		inferred.Problem = p.Problem.With(problem.Overrides{Time: fallbackTimeLimit})
		inferred.Problem.Warnings = append(slices.Clip(p.Problem.Warnings), warning)
		return &inferred, nil
	}
	limit = timeLimitFor(slowest, p.Problem.Timing.Margins)
	p.Engine.Cache.Keep(key, limit)
	inferred.Problem = p.Problem.With(problem.Overrides{Time: limit})
	return &inferred, nil
}

// timeLimitFor gives the least multiple of the resolution that leaves the slowest solution its margin.
func timeLimitFor(slowest time.Duration, margins problem.Margins) time.Duration {
	needed := float64(slowest) * margins.Accepted
	steps := max(math.Ceil(needed/float64(margins.Resolution)), 1)
	return min(time.Duration(steps*float64(margins.Resolution)), units.MaxDuration)
}

// keyOfTimeLimit is the cache key of an inferred time limit. It uses the size and the
// modification time of each of the problem's files, because hashing them would slow every run.
func keyOfTimeLimit(p *Prepared) (store.Digest, error) {
	type timing struct {
		Gavel, Files store.Digest
		Limits       problem.Limits
		Timing       problem.Timing
		Judging      problem.Judging
		Solutions    []*program.Bundle
		// Installed says which languages this host has, since only solutions in those are timed.
		Installed map[string]bool
	}
	work := timing{
		Gavel:     gavelBuild(),
		Files:     store.Stamp(p.Problem.Path),
		Limits:    p.Problem.Limits,
		Timing:    p.Problem.Timing,
		Judging:   p.Problem.Judging,
		Installed: map[string]bool{},
	}
	for _, solution := range p.Problem.Solutions {
		bundle, _ := p.Builder.Read(solution.Source) // A solution that cannot be read is not timed.
		work.Solutions = append(work.Solutions, bundle)
	}
	for _, language := range p.Engine.Programs.Languages {
		work.Installed[language.ID] = language.Installed()
	}
	return store.KeyOf(work)
}

// timeSolutions runs the solutions that the time limit must leave room for.
func timeSolutions(ctx context.Context, p *Prepared) (timedResults, error) {
	all, err := p.withReadyCases(ctx, PrepareOptions{Cases: p.Problem.Cases, Remember: true})
	if err != nil || all.Fault != nil {
		return nil, err
	}
	solutions := lists.Filter(p.Problem.Solutions, func(s problem.Solution) bool {
		return slices.ContainsFunc(s.Expect, problem.Expectation.MustBeInTime)
	})

	var mu sync.Mutex
	timed := timedResults{}
	stepDone := p.Engine.StartStage("timing the accepted solutions", len(solutions))
	_, err = p.Engine.Each(ctx, len(solutions), func(ctx context.Context, i int) (bool, error) {
		defer stepDone()
		built, err := p.Builder.Build(ctx, solutions[i].Source)
		if IsUnusable(err) {
			return false, nil
		}
		if err != nil || built.Failure != nil {
			return false, err
		}
		results, err := timeSolution(ctx, all, solutions[i], built)
		mu.Lock()
		defer mu.Unlock()
		timed[built.Digest] = results
		return false, err
	})
	return timed, err
}

// timeSolution runs a solution on the cases that it must be in time on, and returns the results by the names of the cases.
func timeSolution(ctx context.Context, all *Prepared, solution problem.Solution, built *program.Program) (map[string]Result, error) {
	var indexes []int
	for i, c := range all.Cases {
		mustBeInTime := func(e problem.Expectation) bool { return e.MustBeInTime() && e.Covers(c) }
		if slices.ContainsFunc(solution.Expect, mustBeInTime) {
			indexes = append(indexes, i)
		}
	}
	subset := all.Subset(indexes)
	submission := subset.NewSubmission(built)
	submission.Overtime = 0
	submission.NoRetry = true
	results, err := subset.RunCases(ctx, submission, RunOptions{MostTimeouts: 1, SkipDiscounted: true})

	byName := map[string]Result{}
	for _, result := range results {
		if result.Verdict != problem.Skipped && result.Verdict != problem.JudgeError {
			byName[result.Name] = result
		}
	}
	return byName, err
}

// slowest leaves out the runs that ran out of time. A solution that never ends would make any
// limit too large, and it is for verify to report.
func (t timedResults) slowest() (slowest time.Duration, found bool) {
	for _, results := range t {
		for _, result := range results {
			if result.Verdict != problem.TimeLimit {
				slowest = max(slowest, result.Time)
				found = true
			}
		}
	}
	return slowest, found
}
