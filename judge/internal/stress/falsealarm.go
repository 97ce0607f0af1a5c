package stress

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// IsFalseAlarm reports whether a program's failure on the input of a reply is to be dropped, because the input was guessed
// and seems to be invalid. The program may be nil if it is none of the problem's own.
func (a *Answerer) IsFalseAlarm(ctx context.Context, reply Reply, tested *program.Program) (bool, error) {
	objects, err := a.referenceObjects(ctx, &reply, tested)
	if objects || err != nil || !a.prepared.Problem.GuessesInputs() {
		return objects, err
	}
	disputed, err := a.accepted.dispute(ctx, reply, tested)
	if disputed {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.tally.Disputed++
	}
	return disputed, err
}

// referenceObjects reports whether the reference crashes on a guessed input, or does not end although that is not large.
// It completes a reply that the reference has not seen.
func (a *Answerer) referenceObjects(ctx context.Context, reply *Reply, tested *program.Program) (bool, error) {
	p := a.prepared.Problem
	if !p.GuessesInputs() || reply.Answer != nil || p.Reference == nil {
		return false, nil
	}
	reference, err := a.prepared.Builder.Own(ctx, problem.ReferenceRole, p.Reference)
	if err != nil || isSameProgram(reference, tested) {
		return false, err
	}
	if reply.Failure == nil {
		*reply, err = a.run(ctx, a.unasked(ctx, reply.Input), a.shortLimit())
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

// isSameProgram reports whether a program of the problem is the one under test, which may be nil.
func isSameProgram(own, tested *program.Program) bool {
	if tested == nil {
		return false
	}
	if own.Bundle == nil || tested.Bundle == nil {
		return own.Digest == tested.Digest
	}
	// The digests would differ if only one of the two was built for debugging.
	return slices.EqualFunc(own.Bundle.Files, tested.Bundle.Files, func(a, b program.File) bool { return bytes.Equal(a.Data, b.Data) })
}

// acceptedSolutions are a problem's accepted solutions other than its reference. They are built when they are first needed.
type acceptedSolutions struct {
	prepared *engine.Prepared

	mu      sync.Mutex
	unbuilt []problem.Solution
	built   []*program.Program
}

func newAcceptedSolutions(prepared *engine.Prepared) *acceptedSolutions {
	p := prepared.Problem
	others := lists.Filter(p.Solutions, func(s problem.Solution) bool {
		return s.Accepted() && (p.Reference == nil || s.Source.Path != p.Reference.Path)
	})
	return &acceptedSolutions{prepared: prepared, unbuilt: others}
}

// dispute reports whether a solution other than the program under test crashes on an input or gives another answer.
// To go over a limit says nothing of the input.
func (s *acceptedSolutions) dispute(ctx context.Context, reply Reply, tested *program.Program) (bool, error) {
	solutions, err := s.build(ctx)
	if err != nil {
		return false, err
	}
	for _, solution := range solutions {
		if isSameProgram(solution, tested) {
			continue
		}
		submission := s.prepared.NewSubmission(solution)
		submission.Overtime = 0
		submission.NoRetry = true
		judged, err := judgeReply(ctx, submission, reply)
		if err != nil {
			return false, err
		}
		if judged.Verdict == problem.WrongAnswer || judged.Verdict == problem.RuntimeError {
			return true, nil
		}
	}
	return false, nil
}

// build returns the solutions that can be built on this host.
func (s *acceptedSolutions) build(ctx context.Context) ([]*program.Program, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.unbuilt) > 0 {
		built, err := s.prepared.Builder.Build(ctx, s.unbuilt[0].Source)
		if err != nil && !engine.IsUnusable(err) {
			return nil, err
		}
		if err == nil && built.Failure == nil {
			s.built = append(s.built, built)
		}
		s.unbuilt = s.unbuilt[1:]
	}
	return s.built, nil
}

// isCheckerUpset reports whether an error is the failure of a checker or an interactor on a guessed input. Those may
// rely on the input being valid, so the input is dropped.
func isCheckerUpset(p *problem.Problem, err error) bool {
	fault, isFault := errors.AsType[*engine.Fault](err)
	return isFault && fault.Input != nil && fault.Verdict == "" && p.MayMakeInvalidInputs()
}
