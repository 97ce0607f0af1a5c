package validate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// NewCaseReport is the result of checking a case that is about to be added.
type NewCaseReport struct {
	Findings []diag.Finding
	// Checked means that the problem has a format or a validator, and Valid that none of them rejects the input.
	Checked, Valid bool
	// DuplicateOf names the case that has the same input, or is "".
	DuplicateOf string
	// Answer is nil if the case needs one, and neither has one nor can get one from a reference.
	Answer *store.Blob
	// Settings are those of the case, with the exit status and the output files that the reference gave.
	Settings  problem.Settings
	Solutions []SolutionResult // the reference first
}

// SolutionResult is a known solution's result on the new case.
type SolutionResult struct {
	engine.Result        // its Name is that of the solution
	MustPass      bool   // the solution is the reference or an accepted one
	Skipped       string // why the solution was not run
}

// Agreed reports whether none of the solutions that must pass failed.
func (r *NewCaseReport) Agreed() bool {
	return !slices.ContainsFunc(r.Solutions, func(s SolutionResult) bool { return s.MustPass && s.Verdict.Failed() })
}

// OK reports whether the case is fit to be saved.
func (r *NewCaseReport) OK() bool { return r.Valid && r.DuplicateOf == "" && r.Agreed() }

// NewCase checks that a case is valid and new. If it is both, NewCase finds its answer and runs every known
// solution on it.
func NewCase(ctx context.Context, prepared *engine.Prepared, candidate problem.Case) (*NewCaseReport, error) {
	p := prepared.Problem
	findings, err := checkInput(ctx, prepared, &candidate, nil)
	if err != nil {
		return nil, err
	}
	result := &NewCaseReport{Findings: findings, Checked: p.CanValidate(), Valid: !hasError(findings)}
	if !result.Valid {
		return result, nil
	}

	result.DuplicateOf, err = FindCase(ctx, prepared, candidate)
	if err != nil {
		return nil, err
	}
	if result.DuplicateOf != "" {
		return result, nil
	}

	solutions := p.Solutions
	if p.Reference != nil {
		candidate, err = prepared.Reference().Complete(ctx, candidate)
		if err != nil {
			return nil, err
		}
		solutions = append([]problem.Solution{p.ReferenceSolution()}, solutions...)
	}
	if p.LacksAnswer(candidate) {
		result.Findings = append(result.Findings, unansweredNote())
	} else {
		result.Answer = cmp.Or(candidate.Answer, &store.Blob{})
	}
	result.Settings = candidate.Settings

	result.Solutions = make([]SolutionResult, len(solutions))
	stepDone := prepared.Engine.StartStage("trying the solutions", len(solutions))
	_, err = prepared.Engine.Each(ctx, len(solutions), func(ctx context.Context, i int) (stop bool, err error) {
		defer stepDone()
		result.Solutions[i], err = runSolution(ctx, prepared, solutions[i], candidate)
		return false, err
	})
	return result, err
}

func unansweredNote() diag.Finding {
	return diag.Finding{
		Severity: diag.SeverityNote,
		Message:  "the case has no answer, so run shows its output and never counts it as passed",
		Hint:     "grade, verify and export refuse the problem until the case has an answer, or the problem a reference",
	}
}

// FindCase returns the name of the problem's first case that has the input, the arguments and the files of a candidate, or "".
// Once ctx has ended, it compares only the inputs that are stored, so that a search that was stopped can still save its case.
func FindCase(ctx context.Context, prepared *engine.Prepared, candidate problem.Case) (string, error) {
	wanted, err := keyOfGiven(candidate)
	if err != nil {
		return "", err
	}
	cases, err := prepared.Inputs().GenerateCases(ctx, prepared.Problem.Cases)
	if ctx.Err() != nil {
		cases = lists.Filter(prepared.Problem.Cases, func(c problem.Case) bool { return c.Recipe == nil })
	} else if err != nil {
		return "", err
	}
	for _, c := range cases {
		digest, err := keyOfGiven(c)
		if err != nil {
			return "", err
		}
		if digest == wanted {
			return c.Name, nil
		}
	}
	return "", nil
}

// runSolution builds a solution and runs it on one case. A solution whose compiler is missing is skipped.
func runSolution(ctx context.Context, prepared *engine.Prepared, solution problem.Solution, c problem.Case) (SolutionResult, error) {
	result := SolutionResult{Result: engine.Result{Name: solution.Name}, MustPass: solution.Accepted()}
	built, err := prepared.Builder.Build(ctx, solution.Source)
	if missing, ok := errors.AsType[*program.MissingToolError](err); ok {
		result.Verdict = problem.Skipped
		result.Skipped = missing.Error()
		return result, nil
	}
	if err != nil {
		return SolutionResult{}, err
	}
	if built.Failure != nil {
		result.Verdict = problem.CompileError
		result.Message = built.Failure.Reason
		return result, nil
	}
	attempt, err := prepared.NewSubmission(built).Try(ctx, c)
	if err != nil {
		return SolutionResult{}, err
	}
	defer attempt.Close()
	result.Result = attempt.Result().WithOwnNames(built.OwnNames())
	result.Name = solution.Name
	return result, nil
}
