package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// PrepareOptions say how much of a problem a command needs.
type PrepareOptions struct {
	// Cases are those that programs will be run on. They are generated and answered. There may be none.
	Cases []problem.Case
	// SkipValidatorCheck saves the time of finding out which optional validators this host can build.
	// It is for a caller that makes and validates no new input. Generated cases are still validated.
	SkipValidatorCheck bool
	TimeLimit          TimeLimitSource
	// ConfirmAnswers runs the reference even if every answer is stored.
	ConfirmAnswers bool
	// Remember keeps the results of runs in the cache, and takes them from there. A result that
	// is close to a limit is always measured again.
	Remember bool
}

// Prepared is a problem that is ready for programs to be judged on it. Its own programs are built
// when they are first needed. Nothing in it changes, and it is safe for concurrent use.
type Prepared struct {
	Engine *Engine
	// Problem is the loaded problem with its time limit known, and with only the validators that can be used here.
	Problem *problem.Problem
	Builder *Builder

	// Cases are those of the PrepareOptions, each with its input and its answer, unless there is a Fault.
	// Only a problem without a reference can leave a case unanswered. Problem.Select refuses such a case,
	// unless it can be judged on its exit status or its output files.
	Cases []problem.Case
	// Fault, if set, is why no program can be judged. It arose on Cases[FaultyCase].
	Fault      *Fault
	FaultyCase int

	remember bool
	// judgingKey identifies all that a verdict depends on besides the program, its limits and the case.
	judgingKey store.Digest
	// caseKeys identify the content of the Cases. Where no key was needed, it is zero.
	caseKeys []store.Digest
	// timed has the results from inferring the time limit, which need not be measured again.
	timed timedResults
}

// Prepare does all that must be done before a program is judged on a problem. It leaves p as it is.
//
// If one of the problem's own programs fails on the way, that is no error, and is in Prepared.Fault.
func (e *Engine) Prepare(ctx context.Context, p *problem.Problem, options PrepareOptions) (*Prepared, error) {
	if !options.SkipValidatorCheck || slices.ContainsFunc(p.Cases, isGenerated) {
		p = withUsableValidators(ctx, e, p)
	}
	prepared := &Prepared{Engine: e, Problem: p, Builder: e.NewBuilder(p)}
	prepared, err := prepared.withComparerReady(ctx, options)
	if err != nil {
		return nil, err
	}
	if p.Timing.Infer && options.TimeLimit != NoTimeLimit {
		prepared, err = withInferredTimeLimit(ctx, prepared, options.TimeLimit)
		if err != nil {
			return nil, err
		}
	}
	return prepared.withReadyCases(ctx, options)
}

func isGenerated(c problem.Case) bool { return c.Recipe != nil }

// withReadyCases returns a copy of p with the cases of the options, generated and answered.
func (p *Prepared) withReadyCases(ctx context.Context, options PrepareOptions) (*Prepared, error) {
	ready := p.WithCases(options.Cases)
	if len(ready.Cases) == 0 {
		return ready, nil
	}
	ready.remember = options.Remember
	faultyCase, err := ready.fillCases(ctx, options.ConfirmAnswers)
	if fault, ok := errors.AsType[*Fault](err); ok {
		// A program of the problem's that is wrong once cannot be trusted on the other cases.
		ready.Fault = fault
		ready.FaultyCase = faultyCase
		return ready, nil
	}
	if err != nil {
		return nil, err
	}
	return ready, nil
}

// fillCases completes a Prepared that nobody else has yet. With an error, it says on which case that arose.
func (p *Prepared) fillCases(ctx context.Context, confirmAnswers bool) (faultyCase int, err error) {
	p.judgingKey, err = keyOfJudging(ctx, p)
	if err != nil {
		return 0, err
	}
	p.Cases, faultyCase, err = p.Inputs().generateCases(ctx, p.Cases)
	if err != nil {
		return faultyCase, err
	}
	// Once the reference is needed for one case, it is held against the stored answers too.
	someUnanswered := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return !p.Problem.IsAnswered(c) })
	if p.Problem.CanAnswer() && (confirmAnswers || someUnanswered) {
		faultyCase, err = p.answerCases(ctx)
		if err != nil {
			return faultyCase, err
		}
	}
	return 0, p.computeCaseKeys(ctx)
}

func (p *Prepared) answerCases(ctx context.Context) (faultyCase int, err error) {
	p.Cases = slices.Clone(p.Cases) // The caller's cases stay as they are.
	stepDone := p.Engine.StartStage("running the reference", len(p.Cases))
	reached, err := p.Engine.Each(ctx, len(p.Cases), func(ctx context.Context, i int) (bool, error) {
		defer stepDone()
		completed, err := p.Reference().Complete(ctx, p.Cases[i])
		if err != nil {
			return false, err
		}
		p.Cases[i] = completed
		return false, nil
	})
	return reached - 1, err
}

// WithCases returns the same problem with other cases, which must have their inputs. A case
// without an answer gets one from the reference when a run needs it. No result is remembered.
func (p *Prepared) WithCases(cases []problem.Case) *Prepared {
	return &Prepared{
		Engine:   p.Engine,
		Problem:  p.Problem,
		Builder:  p.Builder,
		Cases:    cases,
		caseKeys: make([]store.Digest, len(cases)),
		timed:    p.timed,
	}
}

// WithProblem returns a copy that has a changed problem, and shares the builds. The change must affect no build, and no
// result on the Cases.
func (p *Prepared) WithProblem(changed *problem.Problem) *Prepared {
	copied := *p
	copied.Problem = changed
	return &copied
}

// Subset returns the same problem with only the cases at some indexes, in the order given. There must be no Fault.
func (p *Prepared) Subset(indexes []int) *Prepared {
	subset := *p
	subset.Cases = make([]problem.Case, len(indexes))
	subset.caseKeys = make([]store.Digest, len(indexes))
	for to, from := range indexes {
		subset.Cases[to] = p.Cases[from]
		subset.caseKeys[to] = p.caseKeys[from]
	}
	return &subset
}

// Inputs validates and generates the problem's inputs.
func (p *Prepared) Inputs() Inputs { return Inputs{prepared: p} }

// Reference gets answers from the problem's reference.
func (p *Prepared) Reference() Reference { return Reference{prepared: p} }
