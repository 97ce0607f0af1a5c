package engine

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// checkRuntimes returns an error if a failing verdict may come from a broken runtime, such as a JVM that
// cannot start. It tries the runtimes of the checkers and the interactor too, since their crash can look like a rejection.
func (s *Submission) checkRuntimes(ctx context.Context, verdict problem.Verdict) error {
	if !verdict.Failed() || verdict == problem.JudgeError {
		return nil
	}
	p := s.Prepared
	programs := p.Engine.Programs
	if verdict == problem.RuntimeError {
		if err := programs.CheckRuntime(ctx, s.Program, s.Limits.Memory); err != nil {
			return err
		}
	}
	for _, own := range p.Problem.OwnPrograms() {
		if own.Role != problem.CheckerRole && own.Role != problem.InteractorRole {
			continue
		}
		helper := p.Builder.alreadyBuilt(own.Source)
		if helper == nil {
			continue
		}
		if err := programs.CheckRuntime(ctx, helper, helperLimits(p.Problem).Memory); err != nil {
			return err
		}
	}
	return nil
}
