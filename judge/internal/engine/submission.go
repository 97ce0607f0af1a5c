package engine

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Submission is a program that is being judged on a problem, on any number of inputs. It may as
// well be a known solution or a mutant. Its Policy may be changed until its first run.
type Submission struct {
	Prepared *Prepared
	Program  *program.Program
	Policy

	// knownSlow is set once the program has run out of time with the machine to itself.
	knownSlow atomic.Bool
}

// Policy says how a submission is run. All of it is part of the key of a remembered result.
type Policy struct {
	Limits problem.Limits
	// Overtime is how long the program may go on past the time limit, to see by how much it misses.
	Overtime time.Duration
	// NoRetry takes every TLE as it comes, even if other work may have caused it.
	NoRetry bool
	// Unchecked accepts any output of a run that ends well, and so needs no answers.
	Unchecked bool
	// CaseTimes gives some cases, by name, a time limit of their own.
	CaseTimes map[string]time.Duration
}

// NewSubmission starts judging a program, under the problem's limits for its language.
func (p *Prepared) NewSubmission(built *program.Program) *Submission {
	limits := LimitsOf(p.Problem, built)
	return &Submission{Prepared: p, Program: built, Policy: Policy{Limits: limits, Overtime: limits.Time / 2}}
}

// ExpectSlow says that the program is too slow, so that a run which is stopped well past the limit is not repeated.
func (s *Submission) ExpectSlow() { s.knownSlow.Store(true) }

// KnownSlow reports whether ExpectSlow was called, or the program has shown itself to be too slow.
func (s *Submission) KnownSlow() bool { return s.knownSlow.Load() }

// Try judges one case on this machine. If the case has no answer, the reference is run once one
// is needed. If there is no reference either, a run that ends well is SKIP.
// The caller closes the Attempt. If one of the problem's programs fails, the error is a *Fault.
func (s *Submission) Try(ctx context.Context, c problem.Case) (*Attempt, error) {
	attempt, err := s.runAndRerun(ctx, c)
	if err != nil {
		return nil, err
	}
	err = s.checkRuntimes(ctx, attempt.Verdict)
	if err == nil {
		err = s.checkMemory(ctx, attempt)
	}
	if err != nil {
		attempt.Close()
		return nil, err
	}
	return attempt, nil
}

// runAndRerun runs a case, and runs it again if its TLE may not be the program's own.
func (s *Submission) runAndRerun(ctx context.Context, c problem.Case) (*Attempt, error) {
	call := invocation{program: s.Program, limits: s.Limits, overtime: s.Overtime}
	call.limits.Time = cmp.Or(s.CaseTimes[c.Name], s.Limits.Time)
	if s.Program.Debug != nil {
		call.overtime = 0 // Its time says nothing of the ordinary build's.
	}
	attempt, err := s.newRun(c, call).run(ctx)
	if err == nil && attempt.mayBeDueToDebugging() {
		return s.runWithoutDebugging(ctx, c, attempt)
	}
	if err != nil || s.NoRetry || !s.needsRerun(attempt) {
		return attempt, err
	}
	attempt.Close()

	call.alone = true
	if attempt.waitedForInteractor() {
		call.extraWall = helperLimits(s.Prepared.Problem).Time
	}
	attempt, err = s.newRun(c, call).run(ctx)
	if err != nil {
		return nil, err
	}
	attempt.Rerun = true
	if attempt.Verdict == problem.TimeLimit {
		s.ExpectSlow()
	}
	return attempt, nil
}

// needsRerun reports whether a TLE might be the work of other programs that ran meanwhile, or of
// a slow interactor. Such a case is run again, alone.
func (s *Submission) needsRerun(a *Attempt) bool {
	facts := a.Facts
	finishedInOvertime := !facts.Over.CPU && !facts.Over.Wall
	switch {
	case a.Verdict != problem.TimeLimit:
		return false
	case a.waitedForInteractor():
		return true
	case finishedInOvertime:
		const mostSlowdown = 1.5 // Other programs are taken to slow a run by no more than this.
		return facts.CPU.Seconds() < mostSlowdown*s.Limits.Time.Seconds()
	case facts.Over.Wall && wasIdle(facts.CPU, facts.Wall):
		return false
	}
	return s.Prepared.Engine.Sandbox.Jobs() > 1 && !s.KnownSlow()
}

// Judge is Try for a caller that wants only the result. A *Fault becomes the verdict JE.
func (s *Submission) Judge(ctx context.Context, c problem.Case) (Result, error) {
	return s.judgeAndExplain(ctx, c, RunOptions{}, func() int { return 0 })
}

// judgeAndExplain is Judge with the explanations that the options ask for. The number of details that are
// still wanted is asked only after the run, by when earlier cases may have used them up.
func (s *Submission) judgeAndExplain(ctx context.Context, c problem.Case, options RunOptions, detailsLeft func() int) (Result, error) {
	attempt, err := s.Try(ctx, c)
	if fault, ok := errors.AsType[*Fault](err); ok {
		return faultResult(c.Name, fault, options.Explainer), nil
	}
	if err != nil {
		return Result{}, err
	}
	defer attempt.Close()

	return attempt.explainedResult(ctx, options, attempt.Verdict.Failed() && detailsLeft() > 0)
}

func (s *Submission) newRun(c problem.Case, call invocation) *caseRun {
	run := newCaseRun(s.Prepared, c, call)
	run.attempt.Submission = s
	run.attempt.Unanswered = !s.Unchecked && s.Prepared.Problem.LacksAnswer(c)
	run.unchecked = s.Unchecked
	return run
}
