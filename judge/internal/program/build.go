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

	mu         sync.Mutex
	toolchains map[*Language]*Toolchain
}

// NewBuilder returns a Builder with generous limits.
func NewBuilder(languages Languages, box *sandbox.Sandbox, cache *store.Cache) *Builder {
	return &Builder{
		Languages: languages,
		Limits: sandbox.Limits{
			CPU: time.Minute, Wall: 3 * time.Minute, Memory: 2 * units.GiB, Output: 16 * units.MiB, Disk: units.GiB,
		},
		sandbox:      box,
		cache:        cache,
		builderState: &builderState{toolchains: map[*Language]*Toolchain{}},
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
	if bundle == nil {
		return b.Languages.commandProgram(ctx, source, b.hidden(private))
	}
	return b.Compile(ctx, bundle, private)
}

// Compile builds a bundle, unless the cache has it.
func (b *Builder) Compile(ctx context.Context, bundle *Bundle, private []string) (*Program, error) {
	p, err := b.compile(ctx, bundle, private)
	if err != nil {
		return nil, err
	}
	if p.Failure == nil || p.Failure.Reason != notCompiled || !bundle.anyStandard || bundle.Language.ID != "cpp" {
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
		if retried.Failure == nil {
			return retried, nil
		}
	}
	return p, nil
}

// programWork is what the behaviour of a compiled program depends on. Its key is the program's Digest.
type programWork struct {
	build store.Digest // The key of the buildWork covers the language, and so its command to run.
	entry string
}

func (b *Builder) compile(ctx context.Context, bundle *Bundle, private []string) (*Program, error) {
	language := bundle.Language
	toolchain, err := b.Toolchain(ctx, language)
	if err != nil {
		return nil, err
	}
	staged := *bundle
	staged.Files = slices.Clone(bundle.Files)
	placeholders, err := staged.stage()
	if err != nil {
		return nil, err
	}
	maps.Copy(placeholders, toolchain.values)
	p := &Program{
		Name:      bundle.Name,
		Language:  language,
		Bundle:    bundle,
		Toolchain: toolchain.Version,
		Entry:     strings.Join(placeholders["entry"], ""),
		Warnings:  bundle.warnings,
		env:       withOneThread(slices.Concat(language.env, toolchain.env())),
		values:    maps.Clone(placeholders),
		hide:      b.hidden(private),
		maxStack:  b.sandbox.Enforced().MaxStack,
	}
	if language.isJVM() && p.Entry == "" {
		p.Failure = &Failure{Reason: "no class has a main method"}
		return p, nil
	}
	if !slices.Contains(slices.Concat(language.build...).placeholders(), "entry") {
		delete(placeholders, "entry") // One build then serves every main class.
	}
	work := buildWork{
		bundle:      &Bundle{Language: language, Files: staged.Files, Flags: staged.Flags},
		toolchain:   toolchain,
		values:      placeholders,
		env:         p.env,
		isContained: b.sandbox.Enforced().Files(),
	}
	key := keyOf(work)
	p.Digest = keyOf(programWork{build: key, entry: p.Entry})
	dir, err := b.cache.Folder(ctx, key, func(dir string) error { return b.newJob(work, dir, p.hide).build(ctx) })
	if failure, ok := errors.AsType[*Failure](err); ok {
		p.Failure = &Failure{Reason: failure.Reason, Log: failure.Log, Hints: failureHints(bundle, failure.Log)}
		return p, nil
	}
	if err != nil {
		return nil, err
	}
	p.values.set("dir", dir)
	p.show = append(slices.Clone(toolchain.show), dir)
	return p, nil
}

// hidden adds the cache and the user's home to what a program must not see.
func (b *Builder) hidden(private []string) []string {
	hide := append(slices.Clone(private), b.cache.Dir())
	if home, err := os.UserHomeDir(); err == nil {
		hide = append(hide, home)
	}
	return hide
}
