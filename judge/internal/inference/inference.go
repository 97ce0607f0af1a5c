// Package inference proposes a format for a problem that declares none.
//
// Propose prefers the translation of a checktestdata validator, which has the true bounds, to what package infer makes
// of the cases. MeasureAgreement says how well a proposal suits all of the problem's validators.
package inference

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// maxGenerated is the most cases that are generated only to be learned from. Each may take seconds.
const maxGenerated = 8

// Propose returns a format for the cases of a problem, and for some more. If none fits, the error is an
// *infer.NoFormatError.
func Propose(ctx context.Context, prepared *engine.Prepared, more ...problem.Case) (*infer.Proposal, error) {
	chosen := casesToRead(prepared.Problem.Cases)
	cases, err := prepared.Inputs().GenerateCases(ctx, chosen)
	if err != nil {
		return nil, err
	}
	examples := lists.Map(slices.Concat(cases, more), asExample)
	proposal, err := bestProposal(ctx, prepared, examples)
	if err != nil {
		return nil, err
	}
	if unread := len(prepared.Problem.Cases) - len(chosen); unread > 0 {
		guess := fmt.Sprintf("Only %d of the %d generated cases were read.", maxGenerated, maxGenerated+unread)
		proposal.Guesses = append(proposal.Guesses, guess)
	}
	return proposal, nil
}

// casesToRead returns all cases that have their inputs, and an evenly spread few of those that do not have them yet.
func casesToRead(cases []problem.Case) []problem.Case {
	isPending := func(c problem.Case) bool { return c.Recipe != nil && c.Input.Size() == 0 }
	pending := lists.Count(cases, isPending)
	seen := 0
	return lists.Filter(cases, func(c problem.Case) bool {
		if !isPending(c) {
			return true
		}
		seen++
		return seen*maxGenerated/pending > (seen-1)*maxGenerated/pending
	})
}

func asExample(c problem.Case) infer.Case {
	return infer.Case{Name: c.Name, Input: c.Input, Answer: c.Answer}
}

// bestProposal returns the translation of a script if the validators accept most of its inputs. Otherwise it infers a
// format from the cases, and returns that unless it does no better.
func bestProposal(ctx context.Context, prepared *engine.Prepared, cases []infer.Case) (*infer.Proposal, error) {
	translated, refusals, err := scriptsOf(prepared).bestTranslation(ctx, cases)
	if err != nil {
		return nil, err
	}
	if translated.proposal != nil {
		translated, err = tryOnAllValidators(ctx, prepared, translated.proposal)
	}
	if err != nil {
		return nil, err
	}
	if translated.accepted > trialInputs/2 {
		return translated.proposal, nil
	}

	inferred, err := infer.FromCases(ctx, cases)
	if _, noFormat := errors.AsType[*infer.NoFormatError](err); noFormat && translated.proposal != nil {
		return translated.proposal, nil
	}
	if err != nil {
		return nil, err
	}
	if translated.proposal != nil {
		tried, err := tryOnAllValidators(ctx, prepared, inferred)
		if err != nil {
			return nil, err
		}
		if tried.accepted <= translated.accepted {
			return translated.proposal, nil
		}
		refusals = append(refusals, "few inputs made from the translation of "+translated.proposal.Source+" are valid")
	}
	for _, reason := range refusals {
		inferred.Unexplained = append(inferred.Unexplained, "A validator is not used as the format, because "+reason+".")
	}
	return inferred, nil
}

// tryOnAllValidators counts the trial inputs of a proposal that are valid. If a validator breaks down, none is: the
// command that uses the format reports that when it next needs the validator.
func tryOnAllValidators(ctx context.Context, prepared *engine.Prepared, proposal *infer.Proposal) (trial, error) {
	agreement, err := MeasureAgreement(ctx, prepared, proposal)
	if _, isFault := errors.AsType[*engine.Fault](err); isFault {
		return trial{proposal: proposal}, nil
	}
	return trial{proposal: proposal, accepted: agreement.Accepted}, err
}
