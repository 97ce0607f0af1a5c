package engine

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

// loop runs one submission on a list of cases. Commands, workers and the timing of solutions all
// use this one loop. For each case it takes a
// remembered result, or skips the case, or asks a Runner. It works on several cases at once, and
// the results are those of doing one after another.
type loop struct {
	prepared   *Prepared
	submission *Submission
	options    RunOptions
	// rules, if set, check the credit of each accepted case.
	rules *score.Rules

	runner Runner
	// width is how many cases are worked on at once.
	width      int
	cache      *resultCache
	remembered map[int]Result
	duplicates duplicateCases
	results    *orderedResults

	mu sync.Mutex
	// built is the compiled program. With a remote runner, it is known only after the first job.
	built *program.Program
	// early has the results that the runner gave before the loop asked for them.
	early map[int]Result
}

// errNotBuilt ends the loop when a runner reports that the program does not compile.
var errNotBuilt = errors.New("the program did not build")

func newLoop(p *Prepared, s *Submission, options RunOptions) *loop {
	l := &loop{
		prepared:   p,
		submission: s,
		options:    options,
		runner:     localRunner{p.Engine},
		width:      p.Engine.Sandbox.Width(),
		results:    newOrderedResults(p, s, options),
		built:      s.Program,
		early:      map[int]Result{},
	}
	if s.Program.Unbuilt {
		l.runner = p.Engine.Remote
	}
	// A remote runner takes many cases in one job, so it is asked for one job at a time.
	if options.Serial || s.Program.Unbuilt {
		l.width = 1
	}
	return l
}

// run fills in l.results, unless l.built turns out to have a Failure.
func (l *loop) run(ctx context.Context) (err error) {
	p := l.prepared
	if l.built.Failure != nil {
		return nil
	}
	if p.Fault != nil {
		l.results.enter(p.FaultyCase, faultResult(p.Cases[p.FaultyCase].Name, p.Fault, l.options.Explainer))
		return nil
	}
	l.cache, err = openResultCache(p, l.submission, l.options.NearMisses)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(l.saveResults(ctx), err) }()
	l.remembered = l.cache.recall()
	l.results.expectTimeouts(l.remembered)
	l.duplicates = findDuplicateCases(p)

	_, err = each(ctx, l.width, len(p.Cases), func(ctx context.Context, i int) (bool, error) {
		result, err := l.resultOf(ctx, i)
		if err != nil {
			return false, err
		}
		result = l.withCheckedCredit(result)
		l.results.add(i, result)
		return l.options.stopsAt(result), nil
	})
	if errors.Is(err, errNotBuilt) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := l.explainRemembered(ctx); err != nil {
		return err
	}
	return l.explainVisible(ctx)
}

func (o RunOptions) stopsAt(r Result) bool {
	timedOut := o.StopAtTimeout && r.Verdict == problem.TimeLimit
	failed := o.FailFast && r.Verdict.Failed()
	return timedOut || failed || r.Verdict == problem.JudgeError
}

func (l *loop) resultOf(ctx context.Context, i int) (Result, error) {
	if result, ok := l.remembered[i]; ok {
		return result, nil
	}
	name := l.prepared.Cases[i].Name
	reason := l.results.reasonToSkip(i)
	if reason != "" {
		return Result{Name: name, Verdict: problem.Skipped, Message: reason}, nil
	}
	result, err := l.duplicates.once(i, func() (Result, error) { return l.ask(ctx, l.jobFrom(i)) })
	if err != nil {
		return Result{}, err
	}
	result.Name = name
	if l.mayRemember() {
		l.cache.record(i, result)
	}
	return result, nil
}

// mayRemember reports whether the results of the program may go into the cache.
func (l *loop) mayRemember() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !dependsOnWorker(l.built)
}

// jobFrom describes the work that is left from the case at index i on.
func (l *loop) jobFrom(i int) Job {
	return Job{
		Prepared:    l.prepared,
		Submission:  l.submission,
		Options:     l.options,
		First:       i,
		Later:       func() []int { return l.stillWanted(i) },
		DetailsLeft: func() int { return l.results.detailsLeft(i) },
	}
}

// ask gets the result of the job's first case from the runner, unless it came with an earlier job.
func (l *loop) ask(ctx context.Context, job Job) (Result, error) {
	l.mu.Lock()
	result, ok := l.early[job.First]
	delete(l.early, job.First)
	l.mu.Unlock()
	if !ok {
		outcome, err := l.runner.Run(ctx, job)
		if err != nil {
			return Result{}, err
		}
		l.keep(outcome, job.First)
		if outcome.Program.Failure != nil {
			return Result{}, errNotBuilt
		}
		result = outcome.Results[job.First]
	}
	if result.Detail == nil || l.options.Explainer == nil {
		return result, nil
	}
	var err error
	result.Detail, err = l.options.Explainer.NarrowToTest(ctx, l.submission, l.prepared.Cases[job.First], result.Detail)
	return result, err
}

// keep notes how the program was built, and the results after the one that was asked for.
func (l *loop) keep(outcome *Outcome, asked int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.built = outcome.Program
	for i, result := range outcome.Results {
		if i != asked {
			l.early[i] = result
		}
	}
}

// stillWanted lists the cases after one that the loop would run, by what it knows now.
func (l *loop) stillWanted(after int) []int {
	var wanted []int
	for i := after + 1; i < len(l.prepared.Cases); i++ {
		_, remembered := l.remembered[i]
		if !remembered && !l.duplicates.repeatsEarlier(i) && l.results.reasonToSkip(i) == "" {
			wanted = append(wanted, i)
		}
	}
	return wanted
}

// withCheckedCredit makes a judge error of an award that the scoring forbids. That happens before
// the result is shown, so that scoring never has to change a verdict.
func (l *loop) withCheckedCredit(result Result) Result {
	mayEarnCredit := result.Verdict == problem.Accepted || result.Memcheck.IsOnlyFailure
	if l.rules == nil || !mayEarnCredit {
		return result
	}
	if err := l.rules.CheckCredit(result.Name, result.Credit); err != nil {
		result.Verdict, result.Message = problem.JudgeError, err.Error()
	}
	return result
}

// explainRemembered gives a Detail to those of the first failures that were remembered without one.
func (l *loop) explainRemembered(ctx context.Context) error {
	results := l.results.inOrder
	detailsLeft := l.options.Details
	for i := 0; i < len(results) && detailsLeft > 0; i++ {
		if !results[i].Verdict.Failed() {
			continue
		}
		detailsLeft--
		remembered, ok := l.remembered[i]
		if !ok || !remembered.Verdict.Failed() || remembered.Detail != nil {
			continue
		}
		detail, err := l.explainAgain(ctx, i)
		if err != nil {
			return err
		}
		results[i].Detail = detail
		l.cache.record(i, results[i])
	}
	return nil
}

// explainVisible gives a Detail to those failures on visible cases that should have one and do not. Such a result
// was remembered, or came from a worker that had spent its details on earlier cases.
func (l *loop) explainVisible(ctx context.Context) error {
	for _, i := range l.results.explainedVisible {
		result := &l.results.inOrder[i]
		if result.Detail != nil || result.Verdict == problem.JudgeError {
			continue
		}
		detail, err := l.explainAgain(ctx, i)
		if err != nil {
			return err
		}
		result.Detail = detail
		if l.mayRemember() {
			l.cache.record(i, *result)
		}
	}
	return nil
}

// explainAgain runs one case again, and takes only the Detail from that run.
func (l *loop) explainAgain(ctx context.Context, i int) (*Detail, error) {
	job := l.jobFrom(i)
	job.Later = func() []int { return nil }
	job.DetailsLeft = func() int { return 1 }
	again, err := l.ask(ctx, job)
	return again.Detail, err
}
