package harden

import (
	"context"
	"errors"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// findWitnesses tries a suspect on some candidates in each scope that has no witness yet, and returns its outcome. The witness
// of a program that a person wrote is shrunk at once. If ctx ends after a witness was found, that is no error.
func (o *outcome) findWitnesses(ctx context.Context, candidatesOf func(*outcome, *scope) []*Proposal) (*outcome, error) {
	for _, t := range o.openTrials() {
		witness, err := o.firstWitness(ctx, t.scope, candidatesOf(o, t.scope))
		if witness != nil {
			t.setWitness(witness, o.failures[witness])
		}
		if witness != nil && !o.isMutant() {
			err = o.shrink(ctx, t)
		}
		if err != nil && ctx.Err() != nil && o.hasWitness() {
			return o, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return o, nil
}

func (t *trial) setWitness(witness *Proposal, failure engine.Result) {
	t.witness = witness
	t.shown = witness.Input
	t.failure = failure
}

// maxTimeouts is how often a mutant may run out of time before the search gives up on it. Those runs are slow and
// prove nothing.
const maxTimeouts = 3

// firstWitness returns the first of some candidates that proves a suspect wrong in a scope, or nil.
func (o *outcome) firstWitness(ctx context.Context, s *scope, candidates []*Proposal) (*Proposal, error) {
	for _, candidate := range candidates {
		failure, failed := o.failures[candidate]
		if failed && s.isLostBy(failure) {
			return candidate, nil
		}
		if failed || o.passed[candidate] || o.timeouts >= maxTimeouts {
			continue
		}
		result, err := o.judge(ctx, candidate.scope, candidate.SolvedInput)
		if err != nil {
			return nil, err
		}
		isWitness := o.isProvedWrongBy(result.Verdict)
		if isWitness {
			isWitness, err = candidate.isValid(ctx)
		}
		if isWitness {
			isWitness, err = candidate.isUndisputed(ctx)
		}
		if err != nil {
			return nil, err
		}
		if !isWitness {
			o.passed[candidate] = true
			continue
		}
		o.failures[candidate] = result
		if s.isLostBy(result) {
			return candidate, nil
		}
	}
	return nil, nil
}

// isLostBy reports whether a failure costs the points of the scope. One of the memory check alone does so only where that is asked for.
func (s *scope) isLostBy(failure engine.Result) bool {
	return s.group == nil || failure.SeenBy(s.group).Verdict.Failed()
}

// judge runs a suspect on a new input.
func (o *outcome) judge(ctx context.Context, s *scope, solved SolvedInput) (engine.Result, error) {
	submission := s.prepared.NewSubmission(o.program)
	cutoff := o.cutoffOnInput(solved)
	if cutoff != noCutoff {
		stopEarly(submission, cutoff)
	}
	c := solved.asCase(s.prepared.Problem)
	c.Memcheck = c.Memcheck && !o.isMutant() // A checked run takes ten times as long, and mutants are tried on thousands of inputs.
	result, err := submission.Judge(ctx, c)
	if o.isMutant() && result.Verdict == problem.TimeLimit {
		o.timeouts++
	}
	return result, err
}

// shrink makes the input that a trial shows smaller, if the problem can tell which smaller inputs are valid. That of a
// TLE stays as it is, because every step would take the whole time limit. So does an input on whose way down one of the
// problem's own programs fails, and the trial then keeps that fault.
func (o *outcome) shrink(ctx context.Context, t *trial) error {
	if !t.scope.prepared.Problem.CanShrink() || t.failure.Verdict == problem.TimeLimit {
		return nil
	}
	err := o.shrinkWithinScope(ctx, t)
	if errors.As(err, &t.fault) {
		return nil
	}
	return err
}

func (o *outcome) shrinkWithinScope(ctx context.Context, t *trial) error {
	const stepsForMutants, stepsForOthers = 150, 400
	prepared := t.scope.prepared
	// A witness from a group that this one requires need not be within this one's bounds.
	rejection, err := prepared.Inputs().Validate(ctx, prepared.Problem.CaseFor(store.Bytes(t.shown)), nil)
	if err != nil || rejection != nil {
		return err
	}
	shrinker := stress.NewShrinker(t.scope.answerer, o.program, t.failure)
	shrinker.StepsLeft = stepsForOthers
	if o.isMutant() {
		shrinker.StepsLeft = stepsForMutants
		stopEarly(shrinker.Submission, 4*t.failure.Time+timingNoise)
	}
	input, err := shrinker.Shrink(ctx, t.shown)
	if err != nil {
		return err
	}
	smaller, _, err := t.scope.solve(ctx, input)
	if err != nil || !smaller.exists() {
		return err
	}
	result, err := o.judge(ctx, t.scope, smaller)
	if err != nil || !o.isProvedWrongBy(result.Verdict) {
		return err
	}
	t.shown = input
	t.failure = result
	t.smaller = t.scope.newProposal(Witness, "", smaller)
	return nil
}
