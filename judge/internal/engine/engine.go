// Package engine judges programs on problems. Every command and every worker goes through it, so
// the same files get the same verdict everywhere.
//
// One run takes these steps:
//
//  1. [Open] starts an [Engine], which holds the sandbox and the cache.
//  2. A [Builder] builds the program. That needs no prepared problem, so a compile error comes at once.
//  3. [Engine.Prepare] turns a problem into a [Prepared] one, whose time limit is known and whose
//     cases have their inputs and answers.
//  4. [Prepared.NewSubmission] gives the program its limits.
//  5. [Prepared.Run] judges the [Submission] on the cases and returns a [Report]. Its loop, in
//     loop.go, hands each case to a [Runner], which works on this machine or on others.
//
// A search that makes its inputs one by one needs no loop, and calls [Submission.Try] on each.
// Nor does [Submission.RunInput], for one input of the user's, or [Submission.RunByHand], in which the user answers the program.
//
// A case's verdict is decided in caserun.go. It first asks verdict.go what the sandbox's facts
// mean, and then the comparer or a helper program, whose reply protocol.go reads. The package
// score gives the overall verdict, and the package explain says why a case failed.
//
// What a submission does wrong is a verdict. An error means that gavel failed or was cancelled,
// unless it is a [*Fault], which is the failure of one of the problem's own programs.
package engine

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// MaxJobs is the most programs that may run at once.
const MaxJobs = 256

// Options configure an Engine.
type Options struct {
	// Jobs is how many programs run at once. Zero stands for DefaultJobs.
	Jobs    int
	Sandbox sandbox.Mode
	NoCache bool
	// Secrets are files that no program may see.
	Secrets []string
	// Listener, if set, is given every event. It is called concurrently.
	Listener func(Event)
}

// DefaultJobs leaves half the cores of a large machine free, because cores that share hardware
// would slow each other's programs.
func DefaultJobs() int {
	cores := runtime.GOMAXPROCS(0)
	return min(max(cores/2, min(cores, 2)), 16)
}

// Engine holds what all judging shares. It is safe for concurrent use.
type Engine struct {
	Sandbox  *sandbox.Sandbox
	Cache    *store.Cache
	Programs *program.Builder
	// Warnings are about the host, and belong in every report.
	Warnings []diag.Finding
	// Remote, if set before any judging, builds and runs what Builder.CompileForRunner makes.
	Remote Runner

	options Options
}

// Open probes the host for a sandbox, and opens the cache.
func Open(options Options) (*Engine, error) {
	if options.Jobs == 0 {
		options.Jobs = DefaultJobs()
	}
	if options.Jobs < 1 || options.Jobs > MaxJobs {
		return nil, diag.Errorf(diag.Pos{}, "the number of jobs must be from 1 to %d, not %d", MaxJobs, options.Jobs)
	}
	disabled, err := sandbox.ParseLayers(os.Getenv("GAVEL_SANDBOX_DISABLE"))
	if err != nil {
		return nil, fmt.Errorf("GAVEL_SANDBOX_DISABLE: %w", err)
	}
	e := &Engine{options: options}
	// Most of the time of a short command is spent waiting for the sandbox, so the rest is opened meanwhile.
	var sandboxErr error
	var opening sync.WaitGroup
	opening.Go(func() {
		e.Sandbox, sandboxErr = sandbox.Open(sandbox.Options{Mode: options.Sandbox, Jobs: options.Jobs, Disable: disabled})
	})
	languages, languagesErr := program.LoadLanguages()
	cacheErr := e.openCache()
	opening.Wait()
	if err := cmp.Or(languagesErr, cacheErr, sandboxErr); err != nil {
		e.Close()
		return nil, err
	}
	e.Programs = program.NewBuilder(languages, e.Sandbox, e.Cache)
	return e, nil
}

// openCache opens the user's cache. If that is not wanted or not possible, a temporary one serves.
func (e *Engine) openCache() error {
	bound, err := store.ConfiguredBound()
	if err != nil {
		return err
	}
	if !e.options.NoCache {
		e.Cache, err = store.OpenDefaultCache(bound)
		if err == nil {
			return nil
		}
		warning := diag.Warningf(diag.Pos{}, "working without a cache: %v", err)
		warning.Hint = "set GAVEL_CACHE to a folder that you can write in"
		e.Warnings = append(e.Warnings, warning)
	}
	e.Cache, err = store.TemporaryCache()
	return err
}

// Scope returns an engine for one job of a long-lived process. The cache entries that it uses
// are pinned only until release is called, so that the cache can be trimmed between jobs.
func (e *Engine) Scope() (scoped *Engine, release func()) {
	scoped = new(*e)
	scoped.Cache = e.Cache.Scope()
	scoped.Programs = e.Programs.WithCache(scoped.Cache)
	return scoped, scoped.closeCache
}

// Close ends the sandbox's supervisors and closes the cache.
func (e *Engine) Close() {
	if e.Sandbox != nil {
		e.Sandbox.Close()
	}
	if e.Cache != nil {
		e.closeCache()
	}
}

func (e *Engine) closeCache() {
	_ = e.Cache.Close() // A cache that could not be trimmed changes no result.
}
