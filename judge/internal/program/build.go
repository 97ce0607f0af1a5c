package program

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Builder builds programs. It is safe for concurrent use.
type Builder struct {
	Languages Languages
	// Limits are those of each step of a build.
	Limits sandbox.Limits

	sandbox *sandbox.Sandbox
	cache   *store.Cache

	*builderState
}

// builderState is what the builders that WithCache makes have in common.
type builderState struct {
	// expectsHeaderUsers means that ExpectBuilds has seen enough builds to make the precompiled header worth its time.
	expectsHeaderUsers atomic.Bool
	// installedCompilers calls findCompilers once.
	installedCompilers func() map[string]fileStamp

	mu         sync.Mutex
	toolchains map[*Language]*Toolchain
	// soundFlags says, by its digest, whether a bundle on which checkFlags has tried the flags has passed.
	soundFlags map[store.Digest]bool
}

// NewBuilder returns a Builder with generous limits.
func NewBuilder(languages Languages, box *sandbox.Sandbox, cache *store.Cache) *Builder {
	return &Builder{
		Languages: languages,
		Limits: sandbox.Limits{
			CPU: time.Minute, Wall: 3 * time.Minute, Memory: 2 * units.GiB, Output: 16 * units.MiB, Disk: units.GiB,
		},
		sandbox: box,
		cache:   cache,
		builderState: &builderState{
			installedCompilers: sync.OnceValue(findCompilers),
			toolchains:         map[*Language]*Toolchain{},
			soundFlags:         map[store.Digest]bool{},
		},
	}
}

// WithCache returns a builder that keeps its builds through another cache handle.
// It shares the toolchains that b has found, so none is looked for twice.
func (b *Builder) WithCache(cache *store.Cache) *Builder {
	other := *b
	other.cache = cache
	return &other
}

// Build makes a program of any source. Neither the build nor the program can see
// the private paths. A source that does not compile is no error: see Program.Failure.
func (b *Builder) Build(ctx context.Context, source Source, private []string) (*Program, error) {
	bundle, err := b.Languages.Read(source, private)
	if err != nil {
		return nil, err
	}
	if bundle != nil {
		return b.Compile(ctx, bundle, private)
	}
	p, err := b.Languages.commandProgram(ctx, source, b.hidden(private))
	if err != nil {
		return nil, err
	}
	return p, b.keepNodeOutput(ctx, p)
}

// Compile builds a bundle, unless the cache has it. If the build fails
// because of the toolchain or the host, the error is a *BrokenToolchainError.
func (b *Builder) Compile(ctx context.Context, bundle *Bundle, private []string) (*Program, error) {
	switch {
	case bundle.builtUnder != nil:
		changed := *bundle
		changed.Rules = *bundle.builtUnder
		return b.compileSource(ctx, &changed, private)
	case !bundle.Rules.Any() || bundle.Language.isForDebugging:
		return b.compileSource(ctx, bundle, private)
	}
	if err := b.checkFlags(ctx, bundle.withoutInstrumentation(), private); err != nil {
		return nil, err
	}
	if bundle.Rules.IsReference {
		return b.compileReference(ctx, bundle, private)
	}
	// The ordinary build decides whether the rules take a source, since a build with checks tolerates warnings.
	if bundle.isInstrumented() {
		ordinary, err := b.compileSource(ctx, bundle.withoutInstrumentation(), private)
		if err != nil || ordinary.Failure != nil {
			return ordinary, err
		}
	}
	return b.compileSource(ctx, bundle, private)
}

// compileSource is Compile once the rules are settled.
func (b *Builder) compileSource(ctx context.Context, bundle *Bundle, private []string) (*Program, error) {
	if bundle.wantsDebug && bundle.Language.CanDebug() {
		return b.compileForDebugging(ctx, bundle, private)
	}
	p, err := b.compile(ctx, bundle, private)
	if err != nil || p.Failure == nil || p.Failure.Reason == noMainClass || p.Failure.Reason == noMakefile {
		return p, err
	}
	if p.Failure.IsForbiddenUse() {
		return p, nil
	}
	if err := b.checkCompiler(ctx, p, private); err != nil {
		return nil, err
	}
	if !p.Failure.IsInSource() || !bundle.anyStandard || bundle.Language.ID != "cpp" || bundle.Rules.ReplacesFlags {
		return p, nil
	}
	// Older libraries brought these headers along with others.
	const headers = "-include array -include cstdint -include limits -include functional -include numeric"
	for _, flags := range []string{"-std=gnu++17", headers, "-std=gnu++11", "-std=gnu++23"} {
		other := *bundle
		other.Flags = slices.Concat(bundle.Flags, strings.Fields(flags))
		retried, err := b.compile(ctx, &other, private)
		if err != nil {
			return nil, err
		}
		if retried.Failure == nil || retried.Failure.IsForbiddenUse() {
			return retried, nil
		}
	}
	return p, nil
}

// programWork is what the behaviour of a compiled program depends on. Its key is the program's Digest.
type programWork struct {
	build        store.Digest // The key of the buildWork covers the language, and so its command to run.
	dependencies store.Digest
	packages     store.Digest
	entry        string
}

// compile is Compile for one attempt, without asking why it failed.
func (b *Builder) compile(ctx context.Context, bundle *Bundle, private []string) (*Program, error) {
	p, work, err := b.plan(ctx, bundle, private)
	if err != nil || p.Failure != nil {
		return p, err
	}
	key := keyOf(work)
	build := func(dir string) error { return b.newJob(work, dir, p.hide).build(ctx) }
	dir, dependencies, err := b.currentFolder(ctx, key, work.view(p.hide), build)
	packages := installedPackagesStamp(bundle, work.toolchain)
	p.Digest = keyOf(programWork{build: key, dependencies: digestOf(dependencies), packages: packages, entry: p.Entry})
	p.UsesLibraries = usesLibraries(work.libraries, dependencies)
	if failure, ok := errors.AsType[*Failure](err); ok {
		hints := failureHints(bundle, work.libraries, failure.Log)
		p.Failure = &Failure{Reason: failure.Reason, Log: p.ownErrors(failure.Log), Hints: slices.Concat(failure.Hints, hints)}
		return p, nil
	}
	if err != nil {
		return nil, err
	}
	p.values.set("dir", dir)
	if err := p.loadRecord(); err != nil {
		return nil, err
	}
	p.show = slices.Concat(work.toolchain.show, work.libraries.shownToRun(), []string{dir})
	p.runtimeCheck = &runtimeCheck{}
	p.checked = &checkedBuilds{}
	return p, b.keepNodeOutput(ctx, p)
}

// plan describes the build of a bundle, and returns the program without what the build makes.
func (b *Builder) plan(ctx context.Context, bundle *Bundle, private []string) (*Program, buildWork, error) {
	language := bundle.Language
	toolchain, err := b.toolchainOf(ctx, bundle)
	if err != nil {
		return nil, buildWork{}, err
	}
	staged := *bundle
	staged.Files = slices.Clone(bundle.Files)
	placeholders, err := staged.stageByRules()
	if err != nil {
		return nil, buildWork{}, err
	}
	libraries, env := b.findLibraries(bundle, private)
	maps.Copy(placeholders, toolchain.values)
	bundle.setFlags(placeholders, toolchain.Version)
	if bundle.wantsBriefLog {
		placeholders["log_flags"] = briefLogFlags(language, toolchain.Version)
	}
	placeholders.set("class_path", libraries.classPathSuffix())
	p := &Program{
		Name:      bundle.Name,
		Language:  language,
		Bundle:    bundle,
		Toolchain: toolchain.Version,
		Entry:     strings.Join(placeholders["entry"], ""),
		Warnings:  slices.Concat(bundle.warnings, libraries.warnings()),
		env:       withOneThread(slices.Concat(env, toolchain.env())),
		run:       language.run,
		values:    maps.Clone(placeholders),
		staged:    staged.Files,
		private:   private,
		hide:      b.hidden(private),
		maxStack:  b.sandbox.Enforced().MaxStack,
	}
	needsEntry := slices.Contains(slices.Concat(language.build...).placeholders(), "entry") || len(bundle.Rules.Forbidden) > 0
	if !needsEntry {
		delete(placeholders, "entry") // One build then serves every main class.
	}
	work := buildWork{
		bundle:      &Bundle{Language: language, Files: staged.Files, Flags: staged.Flags, Rules: staged.Rules},
		toolchain:   toolchain,
		libraries:   libraries,
		values:      placeholders,
		env:         p.env,
		isContained: b.sandbox.Enforced().Files(),
	}
	work.bundle.Rules.IsReference = false // It has chosen the other rules, and makes no other difference to the build.
	if bundle.isAltered() {
		work.bundle.Rules.Forbidden = nil // The ordinary build has been checked, and this one has code that the judge never runs.
	}
	switch {
	case bundle.Rules.Make != nil:
		// The compilers that a Makefile calls do not report what they read.
		work.libraries.versions = b.LibraryStamp(bundle, private)
		p.useMake()
	case language.isJVM() && p.Entry == "":
		p.Failure = &Failure{Reason: noMainClass}
	}
	return p, work, nil
}

// stageByRules is stage, unless make builds the bundle.
func (b *Bundle) stageByRules() (values, error) {
	if b.Rules.Make != nil {
		return b.stageForMake(), nil
	}
	return b.stage()
}

// hidden adds the cache and the user's home to what a program must not see.
func (b *Builder) hidden(private []string) []string {
	hide := append(slices.Clone(private), b.cache.Dir())
	if home, err := os.UserHomeDir(); err == nil {
		hide = append(hide, home)
	}
	return hide
}
