// Package inference proposes a format for a problem that declares none.
//
// [Propose] prefers the translation of a checktestdata validator (scripts.go), which has the true bounds, to what package
// infer makes of the cases. It tries the format on all of the problem's validators, with a few probe inputs (agreement.go).
package inference

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// maxGenerated is the most cases that are generated only to be learned from. Each may take seconds.
const maxGenerated = 8

// Result is a proposed format, and what the problem's validators make of its inputs.
type Result struct {
	Proposal  *infer.Proposal
	Agreement Agreement
}

// Propose returns a format for the cases of a problem, and for some more. If none fits, the error is an
// *infer.NoFormatError.
func Propose(ctx context.Context, prepared *engine.Prepared, more ...problem.Case) (Result, error) {
	cases, err := ReadCases(ctx, prepared)
	if err != nil {
		return Result{}, err
	}
	withoutInput := lists.Count(prepared.Problem.Cases, func(c problem.Case) bool { return c.HasNoInput })
	if withoutInput > 0 && len(cases)+len(more) == 0 {
		return Result{}, &infer.NoFormatError{Reason: "the cases have only arguments and files"}
	}
	best, err := bestProposal(ctx, prepared, lists.Map(slices.Concat(cases, more), toInferCase))
	if err != nil {
		return Result{}, err
	}
	if unread := len(prepared.Problem.Cases) - withoutInput - len(cases); unread > 0 {
		guess := fmt.Sprintf("Only %d of the %d generated cases were read.", maxGenerated, maxGenerated+unread)
		best.Proposal.Guesses = append(best.Proposal.Guesses, guess)
	}
	return best, nil
}

// ReadCases returns the cases that Propose learns from, with their inputs. It refuses those of a whole workspace.
func ReadCases(ctx context.Context, prepared *engine.Prepared) ([]problem.Case, error) {
	const mostNamed = 20
	if ids := prepared.Problem.Storage.PooledProblems; len(ids) > 0 {
		const message = "a format is inferred for one problem, and this folder holds those of a workspace: %s"
		return nil, diag.Errorf(diag.Pos{}, message, text.ListSome(ids, mostNamed)).
			WithHint("in place of the folder, give the id of one, or a source file that is named after it")
	}
	return prepared.Inputs().GenerateCases(ctx, casesToRead(prepared.Problem.Cases))
}

// casesToRead returns all cases that have a stored input, and an evenly spread few of those that do not have them yet.
func casesToRead(cases []problem.Case) []problem.Case {
	isPending := func(c problem.Case) bool { return c.Recipe != nil && c.Input.Size() == 0 }
	pending := lists.Count(cases, isPending)
	seen := 0
	return lists.Filter(cases, func(c problem.Case) bool {
		if !isPending(c) {
			return !c.HasNoInput
		}
		// The quotient grows maxGenerated times at most, at even intervals, and each time one case is kept.
		seen++
		return seen*maxGenerated/pending > (seen-1)*maxGenerated/pending
	})
}

func toInferCase(c problem.Case) infer.Case {
	return infer.Case{Name: c.Name, Input: c.Input, Answer: c.Answer}
}

// bestProposal returns the translation of a script if the validators accept most of its inputs. Otherwise it infers a
// format from the cases, and returns that unless it does no better.
func bestProposal(ctx context.Context, prepared *engine.Prepared, cases []infer.Case) (Result, error) {
	translated, refusals, err := scriptsOf(prepared).bestTranslation(ctx, cases)
	if err != nil {
		return Result{}, err
	}
	hasTranslation := translated.Proposal != nil
	if hasTranslation {
		translated, err = tryOnValidators(ctx, prepared, translated.Proposal)
		if err != nil {
			return Result{}, err
		}
		if translated.Agreement.Accepted > probeInputs/2 {
			return translated, nil
		}
	}

	proposal, err := infer.FromCases(ctx, cases)
	if _, noFormat := errors.AsType[*infer.NoFormatError](err); noFormat && hasTranslation {
		return translated, nil
	}
	if err != nil {
		return Result{}, err
	}
	inferred, err := tryOnValidators(ctx, prepared, proposal)
	if err != nil {
		return Result{}, err
	}
	if hasTranslation {
		if inferred.Agreement.Accepted <= translated.Agreement.Accepted {
			return translated, nil
		}
		refusals = append(refusals, "few inputs made from the translation of "+translated.Proposal.Source+" are valid")
	}
	for _, reason := range refusals {
		proposal.Unexplained = append(proposal.Unexplained, "A validator is not used as the format, because "+reason+".")
	}
	return inferred, nil
}
