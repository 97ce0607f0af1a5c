// Package verify finds out whether a problem is ready for a contest.
//
// [Run] takes these steps, and gathers what they find in a [Report]:
//
//  1. It builds the known solutions and the problem's own programs (build.go).
//  2. It prepares the cases: inputs are generated, missing answers are computed,
//     and the time limit is inferred if the problem states none.
//  3. It tests the cases, the validators, the checker and the generators (checks.go).
//     The checker is also given junk outputs, which it must reject (junk.go), and answers
//     with small corruptions, which show whether it is weak (weakchecker.go, corruptions.go).
//  4. It runs each known solution (solutions.go, plan.go), and compares the results
//     with what the problem expects of that solution (expect.go).
//  5. It works out where the time limit lies between the fast and the slow solutions (timing.go).
//  6. It remarks on weak cases and on doubtful scores (remarks.go), and finds the cases that are in no group (ungrouped.go).
//
// Only build.go, checks.go, weakchecker.go, solutions.go and ungrouped.go run programs.
// The decisions are plain functions of their results.
package verify

import (
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Options says how to verify.
type Options struct {
	// Sanitize builds the C and C++ programs that must be right with sanitizers.
	Sanitize bool
	// AllCases runs every case, even for a solution that keeps running out of time.
	AllCases bool
}

// Run verifies one problem. Whatever is wrong with the problem is in the report:
// an error means that gavel itself failed or was cancelled.
func Run(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options) (*Report, error) {
	e.Emit(engine.ProblemStarted{ID: p.ID})
	p = p.With(problem.Overrides{SanitizeHelpers: options.Sanitize})
	report := &Report{ID: p.ID, Problem: p}
	for _, s := range p.KnownSolutions() {
		// A solution counts as skipped until it has run.
		report.Solutions = append(report.Solutions, Solution{Solution: s, Skipped: "the problem could not be prepared"})
	}
	err := runSteps(ctx, e, options, report)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		outcome, findings := classifyError(p, err)
		if findings == nil {
			return nil, err
		}
		report.add(findings...)
		report.worsen(outcome)
	}
	// The problem's warnings are read last, because preparing it may add to them.
	report.Findings = slices.Concat(report.Problem.Warnings, report.Findings)
	report.conclude()
	return report, nil
}

// runSteps fills in the report. It stops at the first step that leaves nothing for the later ones to work on.
func runSteps(ctx context.Context, e *engine.Engine, options Options, report *Report) error {
	p := report.Problem
	cases, err := p.Select(nil)
	if err != nil {
		return err
	}
	for _, c := range cases {
		report.Cases = append(report.Cases, c.Name)
	}

	if err := buildSolutions(ctx, e, p, options, report.Solutions); err != nil {
		return err
	}

	refusal, err := referenceRefusal(ctx, e, p)
	if err != nil {
		return err
	}
	report.add(refusal...)

	prepared, err := e.Prepare(ctx, p, engine.PrepareOptions{Cases: cases, TimeLimit: engine.MeasuredTimeLimit, Remember: true})
	if err != nil {
		return err
	}
	p = prepared.Problem
	report.Problem = p

	report.Checks, err = checkRunner{prepared}.run(ctx)
	if err == nil {
		report.addCheckFindings()
	}
	if prepared.Fault != nil {
		report.addCaseFault(prepared.Cases[prepared.FaultyCase], prepared.Fault)
		return err
	}
	if err != nil {
		return err
	}

	if err := (solutionRunner{prepared, options}).runAll(ctx, report.Solutions); err != nil {
		return err
	}
	report.add(skippedSolutions(p, report.Solutions)...)

	report.Timing = measureTiming(p, report.Solutions)
	report.add(timingWarnings(p, report.Timing)...)
	report.add(singleCaseFailures(report.Solutions)...)
	report.add(scoreWarnings(p, report.Solutions)...)
	ungrouped, err := ungroupedCases(ctx, prepared)
	report.add(ungrouped...)
	return err
}

// classifyError turns an error that the problem's author can mend into findings.
// It returns no findings for a failure of gavel itself.
func classifyError(p *problem.Problem, err error) (Outcome, []diag.Finding) {
	if fault, ok := errors.AsType[*engine.Fault](err); ok {
		finding := errorAt(diag.Pos{File: p.Path}, fault.Message)
		finding.Hint = fault.LogSummary()
		return JudgeError, []diag.Finding{finding}
	}
	if _, ok := errors.AsType[*program.MissingToolError](err); ok {
		return JudgeError, diag.Findings(err)
	}
	if _, ok := errors.AsType[*diag.Error](err); ok {
		return BadSpec, diag.Findings(err)
	}
	return JudgeError, nil
}
