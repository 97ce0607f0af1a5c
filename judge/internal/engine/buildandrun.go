package engine

import (
	"context"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// failedBuild is a compile error that is remembered.
type failedBuild struct {
	Failure   program.Failure
	Toolchain string
	// Libraries is the LibraryStamp of the source when it failed.
	Libraries store.Digest
	At        time.Time
}

// failedBuildLasts is long enough to resume a grading, and not so long that a compiler which was
// mended since goes unnoticed.
const failedBuildLasts = time.Hour

// BuildAndRun builds a source and runs it on the cases, here or on the engine's Remote. If results
// are remembered, so is a compile error, for a while.
func (p *Prepared) BuildAndRun(ctx context.Context, bundle *program.Bundle, options RunOptions) (*Report, error) {
	bundle = p.Builder.InProblemLanguage(bundle)
	complete, refused, err := p.Builder.applyRules(bundle)
	if err != nil {
		return nil, err
	}
	if refused != nil {
		return p.Engine.NotBuilt(p.Problem, p.Cases, refused), nil
	}
	key, err := p.Builder.buildKey(ctx, complete)
	if err != nil {
		return nil, err
	}
	var failed failedBuild
	failedBefore := p.remember && p.Engine.Cache.Recall(key, &failed)
	failedRecently := failedBefore && time.Since(failed.At).Abs() < failedBuildLasts
	if failedRecently && failed.Libraries == p.libraryStamp(complete) {
		known := &program.Program{Name: bundle.Name, Language: bundle.Language, Toolchain: failed.Toolchain, Failure: &failed.Failure}
		return p.Engine.NotBuilt(p.Problem, p.Cases, known), nil
	}

	built, err := p.Builder.CompileForRunner(ctx, bundle)
	if err != nil {
		return nil, err
	}
	report, err := p.Run(ctx, p.NewSubmission(built), options)
	if err != nil {
		return nil, err
	}
	if p.remember && built.Unbuilt {
		p.rememberWarnings(report)
	}
	if p.remember && hasLastingFailure(report.Program) {
		p.Engine.Cache.Keep(key, failedBuild{
			Failure:   *report.Program.Failure,
			Toolchain: report.Program.Toolchain,
			Libraries: p.libraryStamp(complete),
			At:        time.Now(),
		})
	}
	return report, nil
}

// remoteWarnings names the cache entry with the compiler's warnings for a program that a worker has built.
type remoteWarnings struct{ Program *program.Program }

// rememberWarnings keeps the warnings that came from a worker. If every result was remembered, so that no
// worker built the program, it gives the report the warnings that were kept.
func (p *Prepared) rememberWarnings(report *Report) {
	built := report.Program
	key, err := store.KeyOf(remoteWarnings{built})
	if err != nil || built.Failure != nil {
		return
	}
	if built.CompilerWarnings != "" {
		p.Engine.Cache.Keep(key, built.CompilerWarnings)
		return
	}
	wasRun := func(r Result) bool { return !r.Remembered && r.Verdict != problem.Skipped }
	if !slices.ContainsFunc(report.Cases, wasRun) {
		p.Engine.Cache.Recall(key, &built.CompilerWarnings)
	}
}

func (p *Prepared) libraryStamp(bundle *program.Bundle) store.Digest {
	return p.Engine.Programs.LibraryStamp(bundle, p.Builder.private)
}

// hasLastingFailure reports whether a program has a compile error that another build would repeat.
func hasLastingFailure(built *program.Program) bool {
	failure := built.Failure
	return failure != nil && failure.IsInSource() && !failure.MayBeMended() && !dependsOnWorker(built)
}

// dependsOnWorker reports whether a program was built with a worker's own libraries.
// Nothing about it may be remembered, since this machine cannot tell when they change.
func dependsOnWorker(built *program.Program) bool { return built.Unbuilt && built.UsesLibraries }
