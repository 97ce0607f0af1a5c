package engine

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// checkBuild returns an error if the cache's copy of a program was damaged or deleted after it
// was built or found. What the program has done since then must be neither reported nor kept.
func (e *Engine) checkBuild(ctx context.Context, built *program.Program) error {
	if built.Unbuilt || !e.Sandbox.Enforced().Files() {
		return nil // A program that is not contained may have written in its own folder.
	}
	// A program whose files are gone has an error here, but its folders are listed all the same.
	process, _ := built.Process(sandbox.Limits{Memory: units.GiB})
	for _, dir := range process.Show {
		if err := e.Cache.CheckFolder(ctx, dir); err != nil {
			return err
		}
	}
	return nil
}

// saveResults remembers the loop's results, unless the submission, a checker or the interactor
// was damaged while it ran. That is then the error.
func (l *loop) saveResults(ctx context.Context) error {
	// An interrupted run keeps the results that it has, so that it can be resumed.
	ctx = context.WithoutCancel(ctx)
	p := l.prepared
	helpers, err := p.Builder.BuildOwn(ctx, problem.CheckerRole, problem.InteractorRole)
	if err != nil {
		return err
	}
	for _, helper := range helpers {
		if err := p.Engine.checkBuild(ctx, helper); err != nil {
			return err
		}
	}
	// Damage cannot make a submission pass. So the check is skipped, for speed, if all passed and nothing new is to be saved.
	anyFailed := slices.ContainsFunc(l.results.inOrder, func(r Result) bool { return r.Verdict.Failed() })
	if anyFailed || l.cache.changed {
		if err := p.Engine.checkBuild(ctx, l.submission.Program); err != nil {
			return err
		}
	}
	l.cache.save()
	return nil
}
