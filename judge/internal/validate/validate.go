// Package validate checks a problem's cases. It has three entry points:
//
//   - [Inputs] checks each input by itself: it generates the input if need be, warns if it is saved in an unusual
//     encoding (encoding.go), and gives it to the problem's format and validators (inputs.go).
//   - [CaseSet] does that for all of a problem's cases, and then checks them as a set (caseset.go). It looks for
//     duplicate inputs, for stored answers that the reference disagrees with, for one answer that would
//     pass most cases (answers.go), for bounds that no case reaches (bounds.go), and for cases
//     that are missing from groups (groups.go).
//   - [NewCase] checks a case that is about to be added, and runs the known solutions on it (newcase.go).
package validate

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Report is the result of validating some inputs.
type Report struct {
	// Inputs counts all the inputs, and Invalid those that have an error.
	Inputs, Invalid int
	Findings        []diag.Finding
	// JudgeError means that one of the problem's own programs failed.
	JudgeError bool
	// Cases holds the valid cases, with their generated inputs and every answer that could be confirmed.
	Cases []problem.Case
	// Unreached lists the bounds that no valid case reaches. It is set only where the cases are checked as a set.
	Unreached []UnreachedBound

	// reached has the bounds that the valid inputs reach.
	reached engine.Coverages
}

// Valid reports whether no finding is an error.
func (r *Report) Valid() bool { return !hasError(r.Findings) }

func (r *Report) add(findings ...diag.Finding) { r.Findings = append(r.Findings, findings...) }

func hasError(findings []diag.Finding) bool { return diag.Count(findings, diag.SeverityError) > 0 }

// Require returns an error if a problem does not say which inputs are valid.
func Require(p *problem.Problem) error {
	hasNoInputs := len(p.Cases) > 0 && lists.All(p.Cases, func(c problem.Case) bool { return c.HasNoInput })
	if p.CanValidate() || hasNoInputs {
		return nil
	}
	return diag.Errorf(diag.Pos{File: p.Path}, "the problem does not say which inputs are valid").
		WithHint(`declare the format under "input:" in the spec, or name a "validator:"`)
}

// FaultFinding reports the failure of one of the problem's programs at the case on which it failed.
func FaultFinding(c problem.Case, fault *engine.Fault) diag.Finding {
	return c.Locate(diag.Finding{Severity: diag.SeverityError, Message: fault.Message, Hint: cmp.Or(fault.Hint, fault.LogSummary())})
}
