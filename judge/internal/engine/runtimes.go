package engine

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// checkRuntimes returns an error if a verdict may be the work of a runtime that cannot run
// anything. That of a checker or an interactor counts too, since its crash can look like a rejection.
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
		helper := p.Builder.alreadyBuilt(own.Source)
		if helper == nil || own.Role != problem.CheckerRole && own.Role != problem.InteractorRole {
			continue
		}
		if err := programs.CheckRuntime(ctx, helper, helperLimits(p.Problem).Memory); err != nil {
			return err
		}
	}
	return nil
}
