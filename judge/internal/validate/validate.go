// Package validate checks inputs, whole case sets, and cases about to be added.
package validate

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Report is the outcome of validating some inputs.
type Report struct {
	Inputs, Invalid int
	Findings        []diag.Finding
	// JudgeError means that one of the problem's own programs failed.
	JudgeError bool
	// Cases are the valid ones, generated if need be, with every answer that could be confirmed.
	Cases []problem.Case
	// Unreached lists the bounds that no case reaches.
	Unreached []check.Bound
}

// Valid reports whether no finding is an error.
func (r *Report) Valid() bool { return diag.Count(r.Findings, diag.SeverityError) == 0 }

// Require fails for a problem that does not say which inputs are valid.
func Require(p *problem.Problem) error {
	if p.CanValidate() {
		return nil
	}
	return diag.Errorf(diag.Pos{File: p.Path}, "the problem does not say which inputs are valid").
		WithHint(`declare the format under "input:" in the spec, or name a "validator:"`)
}

// Inputs checks each input by itself. Their Pos is where faults are reported.
func Inputs(ctx context.Context, judge *grade.Judge, cases []problem.Case, progress func(done, total int)) (*Report, error) {
	report := &Report{Inputs: len(cases)}
	cases = slices.Clone(cases)
	findings := make([][]diag.Finding, len(cases))
	var all *check.Coverage
	if judge.Problem.Format != nil {
		all = check.NewCoverage(judge.Problem.Format)
	}
	var mu sync.Mutex
	_, err := judge.Each(ctx, len(cases), func(ctx context.Context, i int) (_ bool, err error) {
		progress(i, len(cases))
		var cover *check.Coverage
		if all != nil {
			cover = check.NewCoverage(judge.Problem.Format)
		}
		findings[i], err = checkInput(ctx, judge, &cases[i], cover)
		mu.Lock()
		defer mu.Unlock()
		if fault, ok := errors.AsType[*grade.Fault](err); ok {
			report.JudgeError, findings[i] = true, []diag.Finding{FaultFinding(cases[i], fault)}
			return true, nil
		}
		if all != nil && diag.Count(findings[i], diag.SeverityError) == 0 {
			all.Merge(cover)
		}
		return false, err
	})
	for i, found := range findings {
		if report.Findings = append(report.Findings, found...); diag.Count(found, diag.SeverityError) > 0 {
			report.Invalid++
		} else if !report.JudgeError {
			report.Cases = append(report.Cases, cases[i])
		}
	}
	if all != nil && report.Invalid < report.Inputs {
		report.Unreached = all.Missing()
	}
	return report, err
}

func checkInput(ctx context.Context, judge *grade.Judge, c *problem.Case, cover *check.Coverage) ([]diag.Finding, error) {
	if err := judge.MaterialiseCase(ctx, c); err != nil {
		return nil, err
	}
	findings, err := savedForm(judge.Problem, c.Input, c.Pos)
	if err != nil {
		return nil, err
	}
	fault, err := judge.ValidateCase(ctx, *c, cover)
	if fault != nil {
		findings = append(findings, c.Locate(*fault))
	}
	return findings, err
}

const savedFormHint = "gavel reads it as plain UTF-8 with LF, but other judges may not"

// savedForm warns of what gavel forgives and other judges may not.
func savedForm(p *problem.Problem, input store.Blob, pos diag.Pos) ([]diag.Finding, error) {
	head, err := input.Raw().Head(64 << 10)
	saved := text.Inspect(head)
	var forms []string
	if saved.UTF16 {
		forms = append(forms, "UTF-16")
	} else if saved.BOM {
		forms = append(forms, "a byte-order mark (BOM)")
	}
	if saved.CRLF {
		forms = append(forms, "CRLF line endings")
	}
	if len(forms) == 0 || p.Raw {
		return nil, err
	}
	pos.Line, pos.Column = max(pos.Line, 1), max(pos.Column, 1)
	warning := diag.Warningf(pos, "saved with %s", strings.Join(forms, " and "))
	warning.Hint = savedFormHint
	return []diag.Finding{warning}, err
}

// foldSavedForms keeps one warning for each way of saving, since a whole case set is usually saved alike.
func (r *Report) foldSavedForms() {
	alike := map[string]int{}
	r.Findings = slices.DeleteFunc(r.Findings, func(f diag.Finding) bool {
		if f.Hint == savedFormHint {
			alike[f.Message]++
		}
		return alike[f.Message] > 1
	})
	for i, f := range r.Findings {
		if n := alike[f.Message]; n > 1 {
			r.Findings[i].Message += ", like " + text.Count(n-1, "other input")
		}
	}
}

// FaultFinding places the failure of one of the problem's programs at the case that it arose on.
func FaultFinding(c problem.Case, fault *grade.Fault) diag.Finding {
	return c.Locate(diag.Finding{Severity: diag.SeverityError, Message: fault.Message, Hint: fault.Gist()})
}
