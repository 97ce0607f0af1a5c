package harden

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// isProvedWrongBy reports whether a verdict shows that a suspect is wrong. A mutant that only goes over a limit is
// not, because it may just have lost an optimisation.
func (s suspect) isProvedWrongBy(verdict problem.Verdict) bool {
	if s.isMutant() {
		return verdict == problem.WrongAnswer || verdict == problem.RuntimeError
	}
	return verdict.Failed() && verdict != problem.JudgeError
}

// findWitness looks for an input on which a suspect is wrong. It tries the explorer's proposals, then the inputs
// of a stress search and, for a suspect that is expected to be slow, a search for a slow input.
func (t *tester) findWitness(ctx context.Context, o *outcome) error {
	if err := t.tryProposals(ctx, o, slices.All(t.explored), 0); err != nil {
		return err
	}
	// A large witness closes the gap, but the report needs one that a person can read.
	if o.witness.exists() && isSmall(o.witness.Input) {
		return nil
	}
	if err := t.tryRounds(ctx, o, t.inputs.first); err != nil {
		return err
	}
	if o.witness.exists() || !o.expectSlow {
		return nil
	}

	slow, err := stress.SearchSlow(ctx, t.prepared, o.program, t.slowSearch)
	if errors.Is(err, stress.ErrNothingTried) {
		return nil // Only this search's share of the time is up, so the run goes on.
	}
	if err != nil {
		return err
	}
	if slow.Found() {
		o.witness = SolvedInput{Input: slow.Example.Input, Answer: slow.Example.Expected}
		o.failure = slow.Example.Result
	}
	return nil
}

// searchLonger carries on the stress search from where findWitness left it.
func (t *tester) searchLonger(ctx context.Context, o *outcome) (*outcome, error) {
	return o, t.tryRounds(ctx, o, t.inputs.longer)
}

// tryProposals runs a suspect on some proposals until one of them closes its gap. The proposal that comes
// with index i is the one at firstIndex+i in the Result.
func (t *tester) tryProposals(ctx context.Context, o *outcome, proposals iter.Seq2[int, Proposal], firstIndex int) error {
	for i, proposal := range proposals {
		if o.closedBy != noProposal {
			break
		}
		verdict, err := t.tryInput(ctx, o, proposal.SolvedInput)
		if err != nil {
			return err
		}
		if o.isProvedWrongBy(verdict) {
			o.closedBy = firstIndex + i
		}
	}
	return nil
}

// tryRounds runs a suspect on the stress inputs of some rounds, until one is a witness. It gives up on a mutant
// that keeps running out of time, since those runs are slow and prove nothing.
func (t *tester) tryRounds(ctx context.Context, o *outcome, rounds []stressInput) error {
	const maxTimeouts = 3
	timeouts := 0
	for _, inputOfRound := range rounds {
		input, err := inputOfRound()
		if err != nil {
			return err
		}
		if !input.exists() {
			continue
		}
		verdict, err := t.tryInput(ctx, o, input)
		if err != nil {
			return err
		}
		if verdict == problem.TimeLimit {
			timeouts++
		}
		if o.isProvedWrongBy(verdict) || timeouts == maxTimeouts {
			break
		}
	}
	return nil
}

// tryInput runs a suspect on an input, and makes that input the witness if it proves the suspect wrong.
func (t *tester) tryInput(ctx context.Context, o *outcome, solved SolvedInput) (problem.Verdict, error) {
	submission := t.prepared.NewSubmission(o.program)
	cutoff := o.cutoffOnInput(solved.Input)
	if cutoff != noCutoff {
		stopEarly(submission, cutoff)
	}
	result, err := submission.Judge(ctx, solved.asCase(t.prepared.Problem))
	if err != nil {
		return "", err
	}
	if o.isProvedWrongBy(result.Verdict) {
		o.witness = solved
		o.failure = result
	}
	return result.Verdict, nil
}

// shrinkWitness replaces the witness with a smaller one, if the problem can tell which smaller inputs are valid.
func (t *tester) shrinkWitness(ctx context.Context, o *outcome) error {
	if !t.prepared.Problem.CanValidate() {
		return nil
	}
	shrinker := stress.NewShrinker(t.prepared, o.program, o.failure)
	shrinker.StepsLeft = 60
	if o.isMutant() {
		stopEarly(shrinker.Submission, 4*o.failure.Time+timingNoise)
	}
	input, err := shrinker.Shrink(ctx, o.witness.Input)
	if err != nil {
		return err
	}
	smaller, err := solve(ctx, t.prepared, input)
	if err != nil {
		return err
	}
	_, err = t.tryInput(ctx, o, smaller)
	return err
}
