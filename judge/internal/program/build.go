package program

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// preparation is work before a build that commands alone cannot describe.
type preparation string

const (
	precompiledHeader preparation = "precompiled-header"
	goLibrary         preparation = "go-library"
	javaClasses       preparation = "java-classes"
	kotlinClasses     preparation = "kotlin-classes"
)

func preparations() []string {
	return []string{string(precompiledHeader), string(goLibrary), string(javaClasses), string(kotlinClasses)}
}

// Builder builds programs. It is safe for concurrent use.
type Builder struct {
	Languages Languages
	Limits    sandbox.Limits // of each step of a build

	sandbox *sandbox.Sandbox
	cache   *store.Cache

	*builderState
}

// builderState is what the builders that WithCache makes have in common.
type builderState struct {
	headerDue atomic.Bool // see ExpectBuilds

	mu         sync.Mutex
	toolchains map[*Language]*Toolchain
}

// NewBuilder returns a Builder with generous limits.
func NewBuilder(languages Languages, box *sandbox.Sandbox, cache *store.Cache) *Builder {
	return &Builder{
		Languages: languages, sandbox: box, cache: cache, builderState: &builderState{toolchains: map[*Language]*Toolchain{}},
		Limits: sandbox.Limits{CPU: time.Minute, Wall: 3 * time.Minute, Memory: 2 * units.GiB, Output: 16 * units.MiB, Disk: units.GiB},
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
		return b.adopt(ctx, source, private)
	}
	return b.Compile(ctx, bundle, private)
}

// buildJob is a bundle on its way through the steps of its language.
type buildJob struct {
	bundle     *Bundle
	chain      *Toolchain
	values     values
	show, hide []string
	dir        string
}

// Compile builds a bundle, unless the cache has it.
func (b *Builder) Compile(ctx context.Context, bundle *Bundle, private []string) (*Program, error) {
	p, err := b.compile(ctx, bundle, private)
	if err != nil || p.Failure == nil || p.Failure.Reason != notCompiled || !bundle.anyStandard || bundle.Language.ID != "cpp" {
		return p, err
	}
	// Older libraries brought these headers along with others.
	const headers = "-include array -include cstdint -include limits -include functional -include numeric"
	for _, flags := range []string{"-std=gnu++17", headers, "-std=gnu++11", "-std=gnu++23"} {
		other := *bundle
		other.Flags = slices.Concat(bundle.Flags, strings.Fields(flags))
		if built, err := b.compile(ctx, &other, private); err != nil || built.Failure == nil {
			return built, err
		}
	}
	return p, nil
}

func (b *Builder) compile(ctx context.Context, bundle *Bundle, private []string) (*Program, error) {
	l := bundle.Language
	chain, err := b.Toolchain(ctx, l)
	if err != nil {
		return nil, err
	}
	p := &Program{
		Name: bundle.Name, Language: l, Toolchain: chain.Version, Bundle: bundle,
		run: l.run, env: slices.Concat(l.env, chain.env()), hide: b.hidden(private), maxStack: b.sandbox.Enforced().MaxStack,
	}
	staged := *bundle
	staged.Files = slices.Clone(bundle.Files)
	if p.values, err = staged.stage(chain); err != nil {
		return nil, err
	}
	if p.Entry = strings.Join(p.values["entry"], ""); p.Entry == "" && (l.prepare == javaClasses || l.prepare == kotlinClasses) {
		p.Failure = &Failure{Reason: "no class has a main method"}
		return p, nil
	}
	built := staged.key(chain, p.values, b.sandbox.Enforced().Files())
	p.Digest = store.Key(built.String(), fmt.Sprint(l.run, l.env, l.overhead, l.outOfMemory, p.values["entry"]))
	dir, err := b.cache.Folder(ctx, built, func(dir string) error {
		return b.fill(ctx, &buildJob{bundle: &staged, chain: chain, values: maps.Clone(p.values), show: slices.Clone(chain.show), hide: p.hide, dir: dir})
	})
	if failure, ok := errors.AsType[*Failure](err); ok {
		p.Failure = &Failure{Reason: failure.Reason, Log: failure.Log, Hints: sourceHints(bundle, failure.Log)}
		return p, nil
	} else if err != nil {
		return nil, err
	}
	p.values.set("dir", dir)
	p.show = append(slices.Clone(chain.show), dir)
	return p, nil
}

// stage gives the files the names that the compiler needs, and works out the placeholders.
func (b *Bundle) stage(chain *Toolchain) (values, error) {
	l, v := b.Language, maps.Clone(chain.values)
	for i, file := range b.Files {
		if extension := filepath.Ext(file.Name); b.IsSource(file) && !slices.Contains(l.Extensions, extension) {
			b.rename(i, strings.TrimSuffix(file.Name, extension)+strings.ToLower(extension))
		}
	}
	if l.prepare == goLibrary {
		if err := b.stageGo(v); err != nil {
			return nil, err
		}
	}
	if l.prepare == javaClasses || l.prepare == kotlinClasses {
		b.Files = slices.DeleteFunc(b.Files, describesJavaPackages)
		v.set("entry", b.findMainClass(l.prepare == kotlinClasses))
	} else if slices.Contains(slices.Concat(append(slices.Clone(l.build), l.run)...).placeholders(), "main") {
		main, err := b.mainFile()
		if err != nil {
			return nil, err
		}
		v.set("main", main)
	}
	for _, file := range b.Files {
		if b.IsSource(file) && !b.isIncluded(file) {
			v["sources"] = append(v["sources"], "./"+file.Name) // never an option, whatever it starts with
		}
	}
	v["flags"] = slices.Concat(l.flags, b.Flags)
	return v, nil
}

// key names a build by all that it depends on. A build that could read the
// host's files is kept apart from those that could not.
func (b *Bundle) key(chain *Toolchain, v values, contained bool) store.Digest {
	l := b.Language
	parts := []string{"build", chain.identity, fmt.Sprintf("%q", []template{v["flags"], v["main"], v["package"], l.env}), fmt.Sprintf("%q %q %v", b.steps(), l.prepare, contained)}
	for _, file := range b.Files {
		parts = append(parts, file.Name, string(file.Data))
	}
	return store.Key(parts...)
}

// isProject reports whether the sources come with a file for the language's build tool.
func (b *Bundle) isProject() bool {
	return slices.ContainsFunc(b.Files, func(f File) bool { return f.Name == b.Language.projectFile })
}

func (b *Bundle) steps() []template {
	if b.isProject() {
		return b.Language.project
	}
	return b.Language.build
}

// fill builds in job.dir. A source that does not compile is a *Failure, which is
// never cached: installing a missing library must be enough to mend it.
func (b *Builder) fill(ctx context.Context, job *buildJob) error {
	for _, file := range job.bundle.Files {
		if err := store.Bytes(file.Data).Save(filepath.Join(job.dir, file.Name)); err != nil {
			return err
		}
	}
	if job.bundle.Language.ID == Scripts { // they run each other
		if err := sealBuild(job.dir); err != nil {
			return err
		}
	}
	job.values.set("dir", job.dir)
	job.values = job.values.withMemory(b.Limits.Memory, b.Limits.Memory)
	steps, err := b.plan(ctx, job)
	if err != nil {
		return err
	}
	for _, args := range steps {
		if _, err := b.step(ctx, job, args); err != nil {
			return err
		}
	}
	return sealBuild(job.dir)
}

// plan does the language's preparation, and returns the commands that are left to run.
func (b *Builder) plan(ctx context.Context, job *buildJob) (steps [][]string, err error) {
	switch prepare := job.bundle.Language.prepare; {
	case prepare == precompiledHeader:
		err = b.precompileHeader(ctx, job)
	case prepare == goLibrary && job.bundle.isProject():
		steps, err = b.planGoModule(ctx, job)
	case prepare == goLibrary:
		err = b.prepareGo(ctx, job, nil)
	}
	if err != nil || steps != nil {
		return steps, err
	}
	for _, step := range job.bundle.steps() {
		steps = append(steps, step.expand(job.values))
	}
	return steps, nil
}

// step runs one command of a build, and returns the start of its standard output.
// If it does not succeed, the error is a *Failure.
func (b *Builder) step(ctx context.Context, job *buildJob, args []string) ([]byte, error) {
	const mostRead, mostLogged = 4 << 20, 16 << 10
	if err := absoluteCommand(args, job.dir); err != nil {
		return nil, err
	}
	var output store.Spool
	defer output.Close()
	env := slices.Concat(job.bundle.Language.env, job.chain.env()).expand(job.values)
	facts, err := b.sandbox.Run(ctx, sandbox.Command{
		Process: sandbox.Process{Args: args, Env: env, Dir: job.dir, Show: job.show, Hide: job.hide, Limits: b.Limits},
		Stdout:  &output,
	})
	if err != nil {
		return nil, err
	}
	printed, err := output.Blob().Head(mostRead)
	if err != nil || facts.Succeeded() {
		return printed, err
	}
	log := strings.ReplaceAll(string(printed[:min(len(printed), mostLogged)])+facts.Stderr, job.dir+"/", "")
	return nil, buildFailure(facts, b.Limits, log)
}

// sealBuild leaves only plain files and folders that anyone in the sandbox can
// use: a build cannot always set modes, and must not leave links to follow.
func sealBuild(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir() && !entry.Type().IsRegular():
			return os.Remove(path)
		}
		return os.Chmod(path, 0o755)
	})
}

func (c *Toolchain) env() template {
	return template{"PATH=" + strings.Join(append(slices.Clone(c.bins), "/usr/local/bin", "/usr/bin", "/bin"), ":")}
}

// hidden adds the cache and the user's home to what a program must not see.
func (b *Builder) hidden(private []string) []string {
	hide := append(slices.Clone(private), b.cache.Dir())
	if home, err := os.UserHomeDir(); err == nil {
		hide = append(hide, home)
	}
	return hide
}
