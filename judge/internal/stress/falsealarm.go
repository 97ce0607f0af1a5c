package stress

import (
	"context"
	"errors"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// This file decides which failures on guessed inputs are dropped, because the input seems to be invalid.

// IsFalseAlarm reports whether a program's failure on the input of a reply is to be dropped, because the input was guessed
// and seems to be invalid. The program may be nil if it is none of the problem's own.
func (a *Answerer) IsFalseAlarm(ctx context.Context, reply Reply, tested *program.Program) (bool, error) {
	if !a.prepared.Problem.GuessesInputs() {
		return false, nil
	}
	seemsInvalid, err := a.referenceSuggestsInvalid(ctx, &reply, tested)
	if seemsInvalid || err != nil {
		return seemsInvalid, err
	}
	disputed, err := a.accepted.dispute(ctx, reply, tested)
	if disputed {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.tally.Disputed++
	}
	return disputed, err
}

// referenceSuggestsInvalid reports whether the reference crashes on a guessed input, or does not end although that is not large.
// If the reference has not seen the input, it is run, and the reply gets the outcome.
func (a *Answerer) referenceSuggestsInvalid(ctx context.Context, reply *Reply, tested *program.Program) (bool, error) {
	p := a.prepared.Problem
	if !p.GuessesInputs() || reply.Answer != nil || p.Reference == nil {
		return false, nil
	}
	reference, err := a.prepared.Builder.Own(ctx, problem.ReferenceRole, p.Reference)
	if err != nil || isSameProgram(reference, tested) {
		return false, err
	}
	if reply.Failure == nil {
		*reply, err = a.run(ctx, a.newReply(ctx, reply.Input), a.shortLimit())
	}
	if err != nil || reply.Failure == nil {
		return false, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	isStuck := !reply.Crashed() && !p.CanValidate() && !a.reach.isLarger(reply.size)
	if isStuck {
		a.tally.Stuck++
	}
	return reply.Crashed() || isStuck, nil
}

// isCheckerFaultOnGuess reports whether an error is the failure of a checker or an interactor on an input that may be invalid.
// They may rely on a valid input, so this one is dropped.
func isCheckerFaultOnGuess(p *problem.Problem, err error) bool {
	fault, isFault := errors.AsType[*engine.Fault](err)
	return isFault && fault.Input != nil && fault.Verdict == "" && p.MayMakeInvalidInputs()
}
