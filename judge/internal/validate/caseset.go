package validate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// CaseSet checks each of a problem's inputs, its stored answers, and the set as a whole.
// The findings begin with the warnings from loading the problem.
func CaseSet(ctx context.Context, prepared *engine.Prepared) (*Report, error) {
	cases, err := prepared.Problem.Matching(nil)
	if err != nil {
		return nil, err
	}
	report, err := Cases(ctx, prepared, cases, true)
	if err != nil {
		return nil, err
	}
	ungrouped, err := Ungrouped(ctx, prepared, report.Cases)
	if err != nil {
		return nil, err
	}
	report.Findings = slices.Concat(prepared.Problem.Warnings, unansweredWarning(prepared.Problem), report.Findings, ungrouped)
	return report, nil
}

// unansweredWarning warns if some cases have no answer and can get none.
func unansweredWarning(p *problem.Problem) []diag.Finding {
	err := p.RequireAnswers(p.Cases)
	if err == nil {
		return nil
	}
	warning := diag.Findings(err)[0]
	warning.Severity = diag.SeverityWarning
	return []diag.Finding{warning}
}

// Cases checks the given cases as CaseSet does, but leaves it to the caller to look for [Ungrouped] ones.
// If confirm is false, the reference is not run,
// and every case must already have its answer.
func Cases(ctx context.Context, prepared *engine.Prepared, cases []problem.Case, confirm bool) (*Report, error) {
	p := prepared.Problem
	report, err := Inputs(ctx, prepared, cases)
	if err != nil {
		return nil, err
	}
	report.Findings = foldEncodingWarnings(report.Findings)
	if report.JudgeError {
		return report, nil
	}

	warnings, err := duplicateWarnings(ctx, report.Cases)
	if err != nil {
		return nil, err
	}
	report.add(warnings...)

	if confirm && p.CanAnswer() {
		if err := confirmAnswers(ctx, prepared, report); err != nil {
			return nil, err
		}
	}

	warnings, err = commonAnswerWarnings(ctx, p, report.Cases)
	if err != nil {
		return nil, err
	}
	report.add(warnings...)

	report.Unreached = unreachedBounds(p, report.reached)
	for _, bound := range report.Unreached {
		report.add(unreachedWarning(bound, commandLineName(p)))
	}

	notes, err := missedCaseNotes(ctx, prepared, report.Cases)
	if err != nil {
		return nil, err
	}
	report.add(notes...)
	return report, nil
}

// duplicateWarnings warns of each case whose input, arguments and files an earlier case has too. A link is a duplicate on purpose.
func duplicateWarnings(ctx context.Context, cases []problem.Case) ([]diag.Finding, error) {
	var warnings []diag.Finding
	firstWith := map[store.Digest]string{}
	for _, c := range cases {
		if c.Linked {
			continue
		}
		digest, err := keyOfGiven(c.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		if name, ok := firstWith[digest]; ok {
			warnings = append(warnings, c.Locate(diag.Warningf(diag.Pos{}, "a duplicate: the same input as %s", name)))
		} else {
			firstWith[digest] = c.Name
		}
	}
	return warnings, nil
}

// keyOfGiven identifies all that a program is given on a case.
func keyOfGiven(c problem.Case) (store.Digest, error) {
	if len(c.Args) == 0 && len(c.Files) == 0 {
		return c.Input.Digest()
	}
	type given struct {
		Input store.Blob
		Args  []string
		Files map[string]store.Blob
	}
	all := given{Input: c.Input, Args: append([]string{}, c.Args...), Files: map[string]store.Blob{}}
	for _, file := range c.Files {
		all.Files[file.Name] = file.Content
	}
	return store.KeyOf(all)
}

// confirmAnswers gives each of the report's cases the reference's answer. Where the reference fails
// or disagrees with the stored answer, it adds a finding and takes the case out of the report.
func confirmAnswers(ctx context.Context, prepared *engine.Prepared, report *Report) error {
	cases := report.Cases
	faults := make([]*engine.Fault, len(cases))
	stepDone := prepared.Engine.StartStage("validating", len(cases))
	tried, err := prepared.Engine.Each(ctx, len(cases), func(ctx context.Context, i int) (stop bool, err error) {
		defer stepDone()
		completed, err := prepared.Reference().Complete(ctx, cases[i])
		if fault, ok := errors.AsType[*engine.Fault](err); ok {
			faults[i] = fault
			return !fault.IsDispute(), nil // A disagreement concerns one case, but a broken program would fail on the rest too.
		}
		if err != nil {
			return false, err
		}
		cases[i] = completed
		return false, nil
	})
	allAnswered := !slices.ContainsFunc(cases, func(c problem.Case) bool { return c.Answer == nil })
	missing, toolIsMissing := errors.AsType[*program.MissingToolError](err)
	if toolIsMissing && allAnswered {
		report.add(diag.Warningf(diag.Pos{File: prepared.Problem.Reference.Path}, "the stored answers were not checked: %v", missing))
		return nil
	}
	if err != nil {
		return err
	}
	report.Cases = nil
	for i, c := range cases[:tried] {
		if faults[i] == nil {
			report.Cases = append(report.Cases, c)
			continue
		}
		report.add(FaultFinding(c, faults[i]))
		if !faults[i].IsDispute() {
			report.JudgeError = true
		}
	}
	return nil
}

// commandLineName is what a user in the working folder types to name a problem.
func commandLineName(p *problem.Problem) string {
	if spec.KnownByID(p, ".") {
		return p.ID
	}
	return shellQuote(diag.Path(p.Path))
}

func shellQuote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
