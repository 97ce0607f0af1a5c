package verify

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// buildSolutions builds all the solutions in parallel. The problem's own programs are built
// beside them, so that the later steps find those in the cache.
func buildSolutions(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options, solutions []Solution) error {
	builder := e.NewBuilder(p)
	bundles := make([]*program.Bundle, len(solutions))
	for i, s := range solutions {
		bundles[i], _ = builder.Read(s.Source) // buildSolution reports any error.
	}
	e.Programs.ExpectBuilds(bundles)

	stepDone := e.StartStage("building", len(solutions))
	_, err := e.Each(ctx, 1+len(solutions), func(ctx context.Context, i int) (bool, error) {
		if i == 0 {
			_, _ = builder.BuildOwn(ctx) // A program that does not build is reported by the step that needs it.
			return false, nil
		}
		defer stepDone()
		s := &solutions[i-1]
		err := buildSolution(ctx, builder, s, options.Sanitize)
		if engine.IsUnusable(err) {
			s.Skipped = diag.Findings(err)[0].Message
			return false, nil
		}
		return false, err
	})
	return err
}

// buildSolution sets s.built. A compile error is not an error here, but part of the built program.
func buildSolution(ctx context.Context, builder *engine.Builder, s *Solution, sanitize bool) error {
	bundle, err := builder.Read(s.Source)
	if err != nil {
		return err
	}
	if bundle == nil { // The solution is an executable, not source.
		s.built, err = builder.Build(ctx, s.Source)
		return err
	}
	// A sanitizer would change how a wrong solution fails, so only the right ones get it.
	if sanitize && mustPass(s.Solution) {
		s.sanitized = bundle.Sanitize()
	}
	s.built, err = builder.CompileForRunner(ctx, bundle)
	return err
}

// referenceRefusal notes that the reference would be refused as a submission, if it would. That is no fault, since the
// rules do not bind it, but it may show that they refuse more than was meant.
func referenceRefusal(ctx context.Context, e *engine.Engine, p *problem.Problem) ([]diag.Finding, error) {
	isExempt := slices.ContainsFunc(p.KnownSolutions(), func(s problem.Solution) bool { return s.Source.IsReference })
	if !isExempt || !p.Submissions.MayRefuse() {
		return nil, nil
	}
	builder := e.NewBuilder(p)
	bundle, err := builder.Read(p.ReferenceSolution().Source)
	if bundle == nil || err != nil {
		return nil, nil //nolint:nilerr // The step that needs the reference reports one that cannot be read.
	}
	bundle.Rules.IsReference = false
	built, err := builder.Compile(ctx, bundle)
	if engine.IsUnusable(err) {
		return nil, nil
	}
	if err != nil || built.Failure == nil {
		return nil, err
	}
	if _, err := builder.Own(ctx, problem.ReferenceRole, p.Reference); err != nil {
		return nil, nil //nolint:nilerr // It does not build at all, which the step that needs it reports.
	}
	note := diag.Finding{
		Severity: diag.SeverityNote,
		Pos:      diag.Pos{File: p.Reference.Path},
		Message:  "as a submission, the reference would get CE: " + built.Failure.Reason,
		Hint:     (&engine.Fault{Log: built.Failure.Log}).LogSummary(),
	}
	return []diag.Finding{note}, nil
}
