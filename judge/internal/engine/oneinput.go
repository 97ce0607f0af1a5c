package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// RunInput runs the submission on one input that is not among the problem's cases, and judges it if
// the problem can. Whatever the verdict, the result has its dialogue, or else its output up to
// a size. An input that breaks the problem's rules gets a warning.
//
// If the reference or the checker fails, the program is still run, without being judged. The *Fault
// is then returned beside the report, unless the input is invalid and so may be to blame.
func (s *Submission) RunInput(ctx context.Context, c problem.Case, explainer Explainer, keptOutput units.Size) (*Report, error) {
	if s.Prepared.requireStoredPatterns(c) != nil {
		s = s.withoutReference() // The output is shown, and not judged.
	}
	warnings, invalid := s.Prepared.Inputs().warnOfRules(ctx, c)
	result, err := s.judgeInput(ctx, c, explainer, keptOutput)
	checkFault, _ := errors.AsType[*Fault](err)
	usesReference := s.Prepared.Problem.Reference != nil && s.Prepared.Problem.NeedsAnswers()
	if checkFault != nil && usesReference {
		result, err = s.withoutReference().judgeInput(ctx, c, explainer, keptOutput)
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		return s.ReportAlone(faultResult(c.Name, fault, explainer), warnings...), nil
	}
	switch {
	case err != nil:
		return nil, err
	case checkFault == nil:
		return s.ReportAlone(result, warnings...), nil
	case invalid:
		warnings = append(warnings, diag.Warningf(diag.Pos{}, "not judged: %s", checkFault.Message))
		return s.ReportAlone(result, warnings...), nil
	}
	return s.ReportAlone(result, warnings...), checkFault
}

// judgeInput gets the answer through the cache, so that a slow reference runs once however often the program is changed.
func (s *Submission) judgeInput(ctx context.Context, c problem.Case, explainer Explainer, keptOutput units.Size) (Result, error) {
	if s.Prepared.Problem.CanAnswer() {
		completed, err := s.Prepared.Reference().Complete(ctx, c)
		if err != nil {
			return Result{}, err
		}
		c = completed
	}
	attempt, err := s.Try(ctx, c)
	if err != nil {
		return Result{}, err
	}
	defer attempt.Close()
	result, err := attempt.explainedResult(ctx, RunOptions{Explainer: explainer, Dialogues: true}, true)
	if err != nil {
		return Result{}, err
	}
	if result.Detail != nil {
		result.Detail, err = explainer.NarrowToTest(ctx, s, attempt.Case, result.Detail)
		if err != nil {
			return Result{}, err
		}
	}
	result.Stderr = attempt.Facts.Stderr
	result.Output, err = attempt.keepOutput(keptOutput)
	return result, err
}

// withoutReference returns the submission on a copy of its problem that cannot answer a new input.
func (s *Submission) withoutReference() *Submission {
	changed := *s.Prepared.Problem
	changed.Reference = nil
	prepared := s.Prepared.WithCases(nil).WithProblem(&changed)
	return &Submission{Prepared: prepared, Program: s.Program, Policy: s.Policy}
}

// ReportAlone is the report of a run on one input that is not among the problem's cases.
func (s *Submission) ReportAlone(result Result, warnings ...diag.Finding) *Report {
	report := s.Prepared.Engine.newReport(s.Prepared.Problem, s.Program, []Result{result})
	report.Limits = s.Limits
	report.Warnings = slices.Concat(report.Warnings, warnings, withoutDebugWarning(report.Cases))
	report.Total = score.Alone(result.forScoring())
	if result.Verdict != problem.Accepted {
		report.Message = report.Cases[0].Message
	}
	return report
}

// warnOfRules returns a warning if an input is invalid, or if that cannot be found out.
func (in Inputs) warnOfRules(ctx context.Context, c problem.Case) (warnings []diag.Finding, invalid bool) {
	rejection, err := in.Validate(ctx, c, nil)
	if err != nil {
		return []diag.Finding{diag.Warningf(c.Pos, "not validated: %s", diag.Findings(err)[0].Message)}, false
	}
	if rejection == nil {
		return nil, false
	}
	warning := c.Locate(*rejection)
	warning.Severity = diag.SeverityWarning
	warning.Message = "the input is not valid: " + warning.Message
	return []diag.Finding{warning}, true
}
