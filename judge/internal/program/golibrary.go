package program

import (
	"context"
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

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Go ships its standard library as source. A build with an empty cache of its own
// takes many seconds, and a cache shared between builds could be poisoned. So the
// packages are compiled once, with no submission in reach, and each build gets
// them read-only.

func commonGoPackages() []string {
	return []string{"bufio", "bytes", "cmp", "errors", "fmt", "io", "math", "math/bits", "os", "runtime", "sort", "strconv", "strings"}
}

// goImports lists the standard packages that a bundle needs, padded with the
// common ones so that most programs share a list.
func goImports(b *Bundle, goroot string) []string {
	imports := commonGoPackages()
	for _, file := range b.Files {
		if !b.IsSource(file) {
			continue
		}
		parsed, _ := parser.ParseFile(token.NewFileSet(), "", file.Data, parser.ImportsOnly) // the compiler reports the errors
		for _, spec := range parsed.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			imports = append(imports, path)
		}
	}
	slices.Sort(imports)
	return slices.DeleteFunc(slices.Compact(imports), func(path string) bool {
		if !fs.ValidPath(path) || strings.ContainsAny(path, ".*?[\\") || strings.HasPrefix(path, "cmd/") || strings.Contains(path, "internal") {
			return true
		}
		sources, _ := filepath.Glob(filepath.Join(goroot, "src", path, "*.go"))
		return len(sources) == 0
	})
}

// prepareGo tells the compiler where the standard packages are, and where the program's own will be.
func (b *Builder) prepareGo(ctx context.Context, job *buildJob, own []goPackage) error {
	goroot := filepath.Dir(job.chain.bins[0])
	imports := goImports(job.bundle, goroot)
	dir, err := b.cache.Folder(ctx, store.Key("go library", job.chain.identity, strings.Join(imports, " ")), func(dir string) error {
		return b.exportGoPackages(ctx, job.chain.Path, imports, dir)
	})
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
		return &MissingToolError{Language: job.bundle.Language.Name, Names: []string{"go"}, Cause: "no compiler under " + goroot}
	}
	job.values.set("gotools", filepath.Dir(compilers[0]))
	job.values.set("importcfg", ".importcfg")
	job.show = append(job.show, dir)
	return store.Bytes([]byte(config.String())).Save(filepath.Join(job.dir, ".importcfg"))
}

// exportGoPackages puts the compiled packages, and all that they import, in dir.
func (b *Builder) exportGoPackages(ctx context.Context, goTool string, imports []string, dir string) error {
	command := exec.CommandContext(ctx, goTool, append([]string{"list", "-e", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}", "--"}, imports...)...)
	command.Dir, command.WaitDelay = dir, time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.Env = []string{"GOTOOLCHAIN=local", "GOENV=off", "GO111MODULE=off", "GOPROXY=off", "CGO_ENABLED=0", "TMPDIR=" + os.TempDir()}
	// The user's own build cache most likely has them already.
	shared := os.Getenv("GOCACHE")
	if userCache, err := os.UserCacheDir(); err == nil && shared == "" {
		shared = filepath.Join(userCache, "go-build")
	}
	if !filepath.IsAbs(shared) || os.MkdirAll(shared, 0o755) != nil {
		var err error
		if shared, err = b.cache.Scratch(); err != nil {
			return err
		}
		defer store.RemoveAll(shared)
	}
	command.Env = append(command.Env, "GOCACHE="+shared)
	var complaint strings.Builder
	command.Stderr = &complaint
	listing, err := command.Output()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil || !strings.Contains(string(listing), "\nruntime=/") {
		return &MissingToolError{Language: "Go", Names: []string{"go"}, Cause: "it cannot compile its standard library: " + complaint.String()}
	}
	for line := range strings.Lines(string(listing)) {
		name, archive, _ := strings.Cut(strings.TrimSpace(line), "=")
		copied := filepath.Join(dir, strings.ReplaceAll(name, "/", "+"))
		if archive != "" && os.Link(archive, copied) != nil {
			if err := store.File(archive).Save(copied); err != nil {
				return err
			}
		}
	}
	return nil
}
