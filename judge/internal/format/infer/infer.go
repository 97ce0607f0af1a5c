// Package infer works out a format from the inputs of some cases.
//
// [FromCases] takes four steps, of which the first three have a package each:
//
//	layout   finds the lines, and the numbers that count other things
//	observe  gathers facts about the values in each place of that layout
//	declare  decides which facts are rules, and writes the format as YAML
//
// Last, it parses that YAML as any other format, checks the cases against it and generates a few inputs from it.
// If that fails, it declares the format again with fewer rules.
package infer

import (
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/declare"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// FromCases proposes a format that the cases follow. If none fits, the error is a *NoFormatError.
func FromCases(ctx context.Context, cases []Case) (_ *Proposal, err error) {
	defer interrupt.Catch(&err)
	if len(cases) == 0 {
		return nil, &NoFormatError{Reason: "there are no cases"}
	}
	inputs, err := readInputs(ctx, cases)
	if err != nil {
		return nil, err
	}
	poller := interrupt.NewPoller(ctx)
	found, fitting, err := findLayout(inputs, poller)
	if err != nil {
		return nil, err
	}
	evidence := gatherEvidence(found, fitting, poller)
	if hasNoPattern(evidence) {
		return nil, &NoFormatError{Reason: "the inputs are text with no pattern"}
	}
	proposal, err := firstThatWorks(ctx, evidence, fitting)
	if err != nil {
		return nil, err
	}
	return proposal, noteMisfits(ctx, proposal, cases, fitting)
}

// findLayout returns the layout of some inputs, and those of them that have it.
func findLayout(inputs []input, poller *interrupt.Poller) (*layout.Layout, []input, error) {
	if lists.All(inputs, input.isBlank) {
		return nil, nil, &NoFormatError{Reason: "no input has anything in it"}
	}
	inputs = slices.DeleteFunc(inputs, input.isCutOff)
	if len(inputs) == 0 {
		return nil, nil, &NoFormatError{Reason: `every input ends in "...", as one does that a judge has cut off`}
	}
	found, misfits := layout.Find(lists.Map(inputs, func(in input) layout.Input { return in.Input }), poller)
	if found == nil {
		return nil, nil, &NoFormatError{Reason: "the inputs have no layout in common"}
	}
	for _, misfit := range slices.Backward(misfits) {
		inputs = slices.Delete(inputs, misfit, misfit+1)
	}
	return found, inputs, nil
}

func gatherEvidence(found *layout.Layout, inputs []input, poller *interrupt.Poller) declare.Evidence {
	observer := observe.New(found, poller)
	last := observer.Items[len(observer.Items)-1].Repeat
	evidence := declare.Evidence{Layout: found, Items: observer.Items, Names: observer.Names, Cases: len(inputs)}
	for _, in := range inputs {
		found.Walk(in.Text, observer, poller)
		if last != nil && in.AnswerLines > 0 {
			evidence.Answers = evidence.Answers.With(in.AnswerLines, last.LastTimes)
		}
	}
	return evidence
}

// firstThatWorks returns the most detailed format that the inputs fit, and from which new ones can be generated.
func firstThatWorks(ctx context.Context, evidence declare.Evidence, inputs []input) (*Proposal, error) {
	var flaws []string
	for _, detail := range []declare.Detail{declare.AllRules, declare.OnlyRelations, declare.OnlyBounds} {
		declared, err := declare.Write(evidence, detail)
		if err != nil {
			return nil, err
		}
		proposal, flaw := NewProposal(declared.Text, text.Count(len(inputs), "case"))
		if flaw == nil {
			flaw = tryOut(ctx, proposal.Format, inputs)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if flaw != nil {
			flaws = append(flaws, firstMessage(flaw))
			continue
		}
		proposal.Guesses = lists.Unique(declared.Guesses)
		proposal.Unexplained = lists.Unique(declared.Unexplained)
		if len(flaws) > 0 {
			sentence := fmt.Sprintf("Some rules that hold in every case are left out, since no format could have them all (%s).", flaws[0])
			proposal.Unexplained = append(proposal.Unexplained, sentence)
		}
		return proposal, nil
	}
	return nil, &NoFormatError{Reason: fmt.Sprintf("a format cannot say what the inputs hold (%s)", flaws[len(flaws)-1])}
}
