package engine

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// RunOptions say which cases of a run may be skipped, and which failures are explained.
type RunOptions struct {
	// Label, if set, has the run emit a CaseJudged event with this label for each case.
	Label string

	// FailFast ends the run at the first failure, and StopAtTimeout at the first TLE. A judge error always ends it.
	FailFast, StopAtTimeout bool
	// MostTimeouts, if set, is the number of TLEs after which later cases are skipped, unless they
	// could change a group's score. A case that has already started keeps its result.
	MostTimeouts int
	// SkipDiscounted skips the cases that an earlier failure keeps from counting.
	SkipDiscounted bool
	// Serial runs one case at a time, so that no case is started which would have been skipped.
	Serial bool

	// Explainer must be set if any of the fields after it is.
	Explainer Explainer
	// Details is how many failures, from the first on, get a Detail.
	Details int
	// VisibleDetails is how many failures on visible cases get a Detail, however many other failures come before them.
	VisibleDetails int
	// NearMisses gives every wrong answer its NearMiss.
	NearMisses bool
	// Dialogues gives a Detail to each case of an interactive problem that does not fail.
	Dialogues bool
	// KeptOutput, if set, gives each case without an answer a Detail, unless it fails, and an Output of up to this size.
	KeptOutput units.Size
}

// Run judges a submission on the cases, and scores it.
func (p *Prepared) Run(ctx context.Context, s *Submission, options RunOptions) (*Report, error) {
	l := newLoop(p, s, options)
	l.rules = score.New(p.Problem.RootGroup, p.Cases)
	if err := l.run(ctx); err != nil {
		return nil, err
	}
	if l.built.Failure != nil {
		return p.Engine.NotBuilt(p.Problem, p.Cases, l.built), nil
	}
	report := p.Engine.newReport(p.Problem, l.built, l.results.inOrder)
	report.Limits = s.Limits
	report.Warnings = append(report.Warnings, p.answerSizeWarning(report.Cases)...)
	report.Warnings = append(report.Warnings, withoutDebugWarning(report.Cases)...)
	err := p.scoreReport(ctx, l.rules, report)
	return report, err
}

// RunCases is Run for a caller that needs no score, and whose program is known to build. It
// returns one result for each case.
func (p *Prepared) RunCases(ctx context.Context, s *Submission, options RunOptions) ([]Result, error) {
	l := newLoop(p, s, options)
	err := l.run(ctx)
	return l.results.inOrder, err
}

// Explain runs a submission again on the case at an index, for the Detail of its failure.
func (p *Prepared) Explain(ctx context.Context, s *Submission, index int, explainer Explainer) (*Detail, error) {
	detail, err := newLoop(p, s, RunOptions{Explainer: explainer}).explainAgain(ctx, index)
	return detail.withFileNames(s.Program.OwnNames().Replace), err
}

// NotBuilt is the report of a program that has a Failure. The problem need not be prepared for it.
func (e *Engine) NotBuilt(p *problem.Problem, cases []problem.Case, failed *program.Program) *Report {
	report := e.newReport(p, failed, skippedResults(cases))
	report.Total = score.New(p.RootGroup, cases).NotBuilt()
	report.Message = report.Program.Failure.Reason
	return report
}

func (e *Engine) newReport(p *problem.Problem, built *program.Program, results []Result) *Report {
	report := &Report{
		Problem:  p,
		Program:  built,
		Limits:   LimitsOf(p, built),
		Sandbox:  e.Sandbox.Enforced(),
		Warnings: slices.Concat(e.Warnings, p.Warnings, built.Warnings, forbidWarnings(p, built), memcheckWarnings(results)),
		Cases:    results,
	}
	if stack := report.Sandbox.MaxStack; stack < p.Limits.Memory {
		warning := diag.Warningf(diag.Pos{}, "this host limits the stack to %s, below the memory limit, so deep recursion may crash", stack)
		report.Warnings = append(report.Warnings, warning)
	}
	return report.WithOwnNames(built.OwnNames())
}

// answerSizeWarning warns if the first OLE is on a case whose own answer is over the output limit.
func (p *Prepared) answerSizeWarning(results []Result) []diag.Finding {
	i := slices.IndexFunc(results, func(r Result) bool { return r.Verdict == problem.OutputLimit })
	if i < 0 || p.Cases[i].Answer == nil {
		return nil
	}
	c, limit := p.Cases[i], p.Problem.Limits.Output
	size := units.Size(c.Answer.Size())
	if size <= limit {
		return nil
	}
	warning := diag.Warningf(c.Pos, "the answer to %s is %s, so no program can meet the output limit of %s", c.Name, size, limit)
	warning.Hint = `raise "output" under "limits" in the spec`
	return []diag.Finding{warning}
}
