package engine

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Reference gets answers from a problem's reference. If the reference fails, the error is a *Fault.
type Reference struct {
	prepared *Prepared
	// shortLimit, unless it is zero, lowers the time limit.
	shortLimit time.Duration
}

// Within returns a Reference that is stopped after some time, if that is less than its usual limit.
func (r Reference) Within(limit time.Duration) Reference {
	r.shortLimit = limit
	return r
}

// TimeLimit is how long the reference may take on one input.
func (r Reference) TimeLimit() time.Duration {
	usual := referenceLimits(r.prepared.Problem).Time
	return min(cmp.Or(r.shortLimit, usual), usual)
}

// Solve runs the reference on a case. The caller closes the Execution, whose output is the answer.
func (r Reference) Solve(ctx context.Context, c problem.Case) (*Execution, error) {
	built, err := r.build(ctx)
	if err != nil {
		return nil, err
	}
	limits := referenceLimits(r.prepared.Problem)
	limits.Time = r.TimeLimit()
	run := newCaseRun(r.prepared, c, invocation{program: built, limits: limits})
	run.unchecked = true
	attempt, err := run.run(ctx)
	if err != nil {
		return nil, err
	}
	attempt.failIfThreadCrashed()
	if attempt.Verdict == problem.Accepted {
		return attempt.Execution, nil
	}
	attempt.Close()
	message := fmt.Sprintf("the reference %s failed: %s", built.Name, attempt.Message)
	if attempt.Verdict == problem.TimeLimit {
		message = fmt.Sprintf("the reference %s failed: it was too slow for its time limit of %s", built.Name, units.Duration(limits.Time))
	}
	return nil, &Fault{Message: message, Verdict: attempt.Verdict, Log: attempt.Facts.Stderr, Input: &c.Input}
}

func (r Reference) build(ctx context.Context) (*program.Program, error) {
	return r.prepared.Builder.Own(ctx, problem.ReferenceRole, r.prepared.Problem.Reference)
}

// answerWork describes a run of the reference.
type answerWork struct {
	Reference *program.Program
	Case      problem.Case
	Rules     problem.Judging
	// Interaction is the key of the judging if an interactor has a part in the answer.
	Interaction store.Digest
}

// Answer is the reference's output for a case, which is kept in the cache.
func (r Reference) Answer(ctx context.Context, c problem.Case) (store.Blob, error) {
	built, err := r.build(ctx)
	if err != nil {
		return store.Blob{}, err
	}
	work := answerWork{Reference: built, Case: c.Content().WithContext(ctx), Rules: r.prepared.Problem.Judging}
	// The reference's output is not checked, so trying another checker need not run it again.
	work.Rules.Checker = problem.Checker{}
	work.Case.Comparer = nil
	if work.Rules.Interactor == nil {
		work.Case.Answer = nil
	} else {
		work.Interaction, err = keyOfJudging(ctx, r.prepared)
	}
	if err != nil {
		return store.Blob{}, err
	}
	return cachedOutput(r.prepared.Engine.Cache, work, func() (*Execution, error) {
		run, err := r.Solve(ctx, c)
		if err != nil {
			return nil, err
		}
		if err := r.prepared.Engine.checkBuild(ctx, built); err != nil {
			run.Close()
			return nil, err
		}
		return run, nil
	})
}

// ConfirmedAnswer is Answer for a case that may have a stored answer. The reference must then
// agree with it, and the stored one is returned.
func (r Reference) ConfirmedAnswer(ctx context.Context, c problem.Case) (store.Blob, error) {
	if !r.prepared.Problem.NeedsAnswers() {
		return *cmp.Or(c.Answer, &store.Blob{}), nil
	}
	answer, err := r.Answer(ctx, c)
	if err != nil || c.Answer == nil {
		return answer, err
	}
	attempt, err := r.prepared.Check(ctx, c, answer)
	if err != nil {
		return store.Blob{}, err
	}
	// This attempt holds nothing that has to be closed: its output is in the cache, and its answer is stored.
	if attempt.Verdict != problem.Accepted {
		return store.Blob{}, &Fault{Message: "the reference disputes the stored answer: " + attempt.Message, Disputed: attempt}
	}
	return *c.Answer, nil
}
