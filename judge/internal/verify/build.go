package verify

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// buildSolutions builds all the solutions in parallel, and the problem's own programs beside them.
func buildSolutions(ctx context.Context, judge *grade.Judge, options Options, solutions []Solution) error {
	bundles := make([]*program.Bundle, len(solutions))
	for i, s := range solutions {
		bundles[i], _ = judge.Read(s.Source) // buildSolution reports any error.
	}
	judge.Builder.ExpectBuilds(bundles)

	var done atomic.Int64
	options.Watcher.Count("building", 0, len(solutions))
	_, err := judge.Each(ctx, 1+len(solutions), func(ctx context.Context, i int) (bool, error) {
		if i == 0 {
			_ = judge.BuildJury(ctx) // A program that does not build is reported by the step that needs it.
			return false, nil
		}
		s := &solutions[i-1]
		err := buildSolution(ctx, judge, s, options.Sanitize)
		options.Watcher.Count("building", int(done.Add(1)), len(solutions))
		if reason := reasonToSkip(err); reason != "" {
			s.Skipped = reason
			return false, nil
		}
		return false, err
	})
	return err
}

// buildSolution sets s.built. A compile error is not an error here, but part of the built program.
func buildSolution(ctx context.Context, judge *grade.Judge, s *Solution, sanitize bool) error {
	bundle, err := judge.Read(s.Source)
	if err != nil {
		return err
	}
	if bundle == nil { // The solution is an executable, not source.
		s.built, err = judge.Build(ctx, s.Source)
		return err
	}
	// A sanitizer would change how a wrong solution fails, so only the right ones get it.
	if sanitize && mustPass(s.Solution) {
		s.sanitized = bundle.Sanitize()
	}
	s.built, err = judge.Submission(ctx, bundle)
	return err
}

// reasonToSkip returns the message of an error that rules out one solution and lets the others run.
// For any other error it returns "".
func reasonToSkip(err error) string {
	if missing, ok := errors.AsType[*program.MissingToolError](err); ok {
		return missing.Error()
	}
	// An error about a file as a whole means that it is not a program that gavel can run.
	if invalid, ok := errors.AsType[*diag.Error](err); ok && invalid.Pos.Line == 0 {
		return invalid.Message
	}
	return ""
}
