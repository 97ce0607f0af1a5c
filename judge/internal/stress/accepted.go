package stress

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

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
