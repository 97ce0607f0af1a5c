package program

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// goLibraryWork describes the compiling of Go's standard packages.
//
// Go ships its standard library as source. A build with an empty cache of its own
// takes many seconds, and a cache shared between builds could be poisoned. So the
// packages are compiled once, with no submission in reach, and each build gets
// them read-only.
type goLibraryWork struct {
	toolchain *Toolchain
	imports   []string
}

// commonGoPackages are part of every library, so that most programs share one.
func commonGoPackages() []string {
	return strings.Fields("bufio bytes cmp errors fmt io math math/bits os runtime sort strconv strings")
}

// goImports lists the standard packages that a bundle needs, together with the common ones.
func goImports(b *Bundle, goroot string) []string {
	imports := commonGoPackages()
	for _, file := range lists.Filter(b.Files, b.IsSource) {
		parsed, _ := parser.ParseFile(token.NewFileSet(), "", file.Data, parser.ImportsOnly) // The compiler reports the errors.
		for _, spec := range parsed.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			imports = append(imports, path)
		}
	}
	slices.Sort(imports)
	return lists.Filter(slices.Compact(imports), func(path string) bool { return isStandardGoPackage(path, goroot) })
}

// isStandardGoPackage is strict, because the path comes from a submission and "go list" runs outside the sandbox.
func isStandardGoPackage(path, goroot string) bool {
	isPrivate := strings.HasPrefix(path, "cmd/") || strings.Contains(path, "internal")
	if isPrivate || !fs.ValidPath(path) || strings.ContainsAny(path, ".*?[\\") {
		return false
	}
	sources, _ := filepath.Glob(filepath.Join(goroot, "src", path, "*.go"))
	return len(sources) > 0
}

// useGoLibrary tells the compiler where the standard packages are, and where the program's own will be.
func (j *buildJob) useGoLibrary(ctx context.Context, own []goPackage) error {
	cache := j.builder.cache
	goroot := filepath.Dir(j.toolchain.bins[0])
	work := goLibraryWork{toolchain: j.toolchain, imports: goImports(j.bundle, goroot)}
	dir, err := cache.Folder(ctx, keyOf(work), func(dir string) error { return work.compile(ctx, cache, dir) })
	if err != nil {
		return err
	}
	packages, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var config strings.Builder
	for _, entry := range packages {
		fmt.Fprintf(&config, "packagefile %s=%s\n", strings.ReplaceAll(entry.Name(), "+", "/"), filepath.Join(dir, entry.Name()))
	}
	for i, p := range own {
		fmt.Fprintf(&config, "packagefile %s=%s\n", p.ImportPath, goArchive(i))
	}
	compilers, _ := filepath.Glob(filepath.Join(goroot, "pkg", "tool", "*", "compile"))
	if len(compilers) == 0 {
		return &MissingToolError{Language: j.bundle.Language.Name, Names: []string{"go"}, Cause: "no compiler under " + goroot}
	}
	j.values.set("gotools", filepath.Dir(compilers[0]))
	j.values.set("importcfg", ".importcfg")
	j.show = append(j.show, dir)
	return store.Bytes([]byte(config.String())).Save(filepath.Join(j.dir, ".importcfg"))
}

// compile puts the compiled packages, and all that they import, in dir. A "+" stands for each "/" of an import path.
func (w goLibraryWork) compile(ctx context.Context, cache *store.Cache, dir string) error {
	archives, err := w.export(ctx, userGoCache(), dir)
	if ctx.Err() == nil && (err != nil || !areSoundArchives(archives)) {
		// The user's build cache is missing or damaged, and is not gavel's to mend.
		var scratch string
		scratch, err = cache.Scratch()
		if err != nil {
			return err
		}
		defer store.RemoveAll(scratch)
		archives, err = w.export(ctx, scratch, dir)
	}
	if err != nil {
		return err
	}
	for name, archive := range archives {
		// A hard link would share any later damage with the file from which the library is made again.
		if err := store.File(archive).Save(filepath.Join(dir, strings.ReplaceAll(name, "/", "+"))); err != nil {
			return err
		}
	}
	return nil
}

// areSoundArchives checks files of Go's build cache against the digests in their names. Go itself checks only their sizes.
func areSoundArchives(archives map[string]string) bool {
	for _, archive := range archives {
		digest, err := store.File(archive).Digest()
		if err != nil || !strings.HasPrefix(filepath.Base(archive), digest.String()) {
			return false
		}
	}
	return true
}

// export compiles the packages into a build cache of Go's, and returns their files by import path.
func (w goLibraryWork) export(ctx context.Context, goCache, dir string) (map[string]string, error) {
	if goCache == "" {
		return nil, errors.New("there is no build cache")
	}
	args := append([]string{"list", "-e", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", "--"}, w.imports...)
	command := exec.CommandContext(ctx, w.toolchain.Path, args...)
	command.Dir = dir
	command.WaitDelay = time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.Env = []string{
		"GOTOOLCHAIN=local", "GOENV=off", "GO111MODULE=off", "GOPROXY=off", "CGO_ENABLED=0",
		"TMPDIR=" + os.TempDir(), "GOCACHE=" + goCache,
	}
	var stderr strings.Builder
	command.Stderr = &stderr
	listing, err := command.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil || !strings.Contains(string(listing), "\nruntime=/") {
		cause := "it cannot compile its standard library: " + stderr.String()
		return nil, &MissingToolError{Language: "Go", Names: []string{"go"}, Cause: cause}
	}
	archives := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		name, archive, _ := strings.Cut(strings.TrimSpace(line), "=")
		if archive != "" {
			archives[name] = archive
		}
	}
	return archives, nil
}

// userGoCache is the user's own build cache, which most likely has the packages already. It is "" if there can be none.
func userGoCache() string {
	dir := os.Getenv("GOCACHE")
	if dir == "" {
		userCache, _ := os.UserCacheDir() // Without one, the path is relative and is refused below.
		dir = filepath.Join(userCache, "go-build")
	}
	if !filepath.IsAbs(dir) {
		return ""
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return ""
	}
	return dir
}
