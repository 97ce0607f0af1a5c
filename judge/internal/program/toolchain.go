package program

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// MissingToolError means that the host lacks a language's toolchain. It is no fault of the program.
type MissingToolError struct {
	Language string
	Names    []string
	Cause    string // It is empty when the tool was not found at all.
}

func (e *MissingToolError) Error() string {
	names := strings.Join(e.Names, " or ")
	if e.Cause != "" {
		return fmt.Sprintf("%s needs %s, which does not work: %s", e.Language, names, e.Cause)
	}
	return fmt.Sprintf("%s needs %s, which is not installed or not on PATH", e.Language, names)
}

// Toolchain is a language's tools as found on this host. All of it is part of a build's cache key.
type Toolchain struct {
	// Path and Version are those of the first tool.
	Path    string
	Version string

	tools []installedTool
	// values has the placeholders of the tools.
	values values
	// show lists what the sandbox must let the tools see.
	show []string
	// bins lists the folders that the tools really lie in.
	bins []string
	// compilers are those that a Makefile may call, by their names. Only a build by make has them.
	compilers map[string]fileStamp
	// condaPrefix is the conda environment of the first tool that is in one, or "".
	condaPrefix string
}

// installedTool changes when a tool is replaced.
type installedTool struct {
	file    fileStamp
	version string
}

// env puts the tools first on PATH.
func (c *Toolchain) env() template {
	folders := slices.Concat(c.bins, []string{"/usr/local/bin", "/usr/bin", "/bin"})
	return append(condaEnv(c.condaPrefix), "PATH="+strings.Join(folders, ":"))
}

// Toolchain finds a language's tools, once.
func (b *Builder) Toolchain(ctx context.Context, l *Language) (*Toolchain, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if known, ok := b.toolchains[l]; ok {
		return known, nil
	}
	toolchain := &Toolchain{values: values{}}
	for _, t := range l.tools {
		if err := b.addTool(ctx, toolchain, l, t); err != nil {
			return nil, err
		}
	}
	b.toolchains[l] = toolchain
	return toolchain, nil
}

// Installed reports whether a language's tools are on PATH, without running them.
func (l *Language) Installed() bool {
	return lists.All(l.tools, func(t tool) bool { return lookPath(t.find) != "" })
}

func (b *Builder) addTool(ctx context.Context, toolchain *Toolchain, l *Language, t tool) error {
	path := lookPath(t.find)
	if path == "" {
		return &MissingToolError{Language: l.Name, Names: t.find}
	}
	if !slices.Contains(t.find, path) {
		path = preferRealGCC(runtime.GOOS, path, compilersOnPath)
	}
	installed, err := t.inspect(ctx, b.cache, path)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return &MissingToolError{Language: l.Name, Names: t.find, Cause: err.Error()}
	}
	file := installed.file
	if len(toolchain.tools) == 0 {
		toolchain.Path = file.path
		toolchain.Version = installed.version
	}
	toolchain.tools = append(toolchain.tools, installed)
	toolchain.values.set(t.name, file.path)
	toolchain.values.set(t.name+".bin", filepath.Dir(file.target))
	toolchain.bins = append(toolchain.bins, filepath.Dir(file.target))
	toolchain.condaPrefix = cmp.Or(toolchain.condaPrefix, condaPrefixOf(file.target))
	toolchain.show = append(toolchain.show, t.neededPaths(file.path, file.target)...)
	return nil
}

// inspect finds the real program behind a path, and its version.
func (t tool) inspect(ctx context.Context, cache *store.Cache, path string) (installedTool, error) {
	path, err := t.locate.resolve(ctx, path)
	if err != nil {
		return installedTool{}, err
	}
	file, err := stampFile(path)
	if err != nil {
		return installedTool{}, err
	}
	version, err := versionQuery{file: file, args: t.version, env: condaEnv(condaPrefixOf(file.target))}.answer(ctx, cache)
	return installedTool{file: file, version: version}, err
}

// lookPath returns the absolute path of the first of the programs that is installed, or "".
func lookPath(names []string) string {
	for _, name := range names {
		for _, candidate := range searchPaths(name) {
			if _, err := exec.LookPath(candidate); err == nil {
				return candidate
			}
		}
	}
	return ""
}

// searchPaths lists the absolute paths where a program may be. It passes
// over compiler caches, which need a folder that a build does not get.
func searchPaths(name string) []string {
	if strings.Contains(name, "/") {
		path, _ := filepath.Abs(name) // After an error the path is empty, and no program is there.
		return []string{path}
	}
	var paths []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) && !strings.Contains(dir, "ccache") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// resolve returns path itself unless it only stands for a program, as the shims
// of pyenv and rustup do. What a shim picks depends on more than can be watched,
// so the answer is not kept beyond this process.
func (l locator) resolve(ctx context.Context, path string) (string, error) {
	if len(l.args) == 0 || !isShim(path) {
		return path, nil
	}
	output, err := runTool(ctx, path, l.args...)
	if err != nil {
		return "", err
	}
	lines := strings.Split(strings.TrimSpace(output), "\n")
	for _, line := range slices.Backward(lines) {
		_, rest, found := strings.Cut(line, l.after)
		if found && filepath.IsAbs(rest) {
			return filepath.Join(strings.TrimSpace(rest), l.then), nil
		}
	}
	return "", fmt.Errorf("%s did not say where it is installed", path)
}

// isShim reports whether a program only stands for the real one, which a version manager picks.
func isShim(path string) bool {
	target, _ := filepath.EvalSymlinks(path) // A dangling link is reported when it is run.
	head, _ := store.File(path).Head(2)
	isScript := bytes.Equal(head, []byte("#!"))
	isRustup := filepath.Base(path) == "rustc" && isRegular(filepath.Join(filepath.Dir(target), "rustup"))
	isManager := slices.Contains([]string{"mise", "volta-shim", "snap"}, filepath.Base(target))
	return isScript || isRustup || isManager || filepath.Base(filepath.Dir(path)) == "shims" || isAppleStub(path)
}

// isAppleStub is true of the programs in /usr/bin on macOS that only find the real ones.
func isAppleStub(path string) bool {
	_, err := os.Stat("/usr/bin/xcrun")
	return err == nil && filepath.Dir(path) == "/usr/bin"
}

// fileStamp identifies an installed file without reading it.
type fileStamp struct {
	path     string
	target   string // the path with its links followed
	size     int64
	modified time.Time
}

func stampFile(path string) (fileStamp, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return fileStamp{}, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return fileStamp{}, err
	}
	return fileStamp{path: path, target: target, size: info.Size(), modified: info.ModTime()}, nil
}

// versionQuery describes the command that makes a tool print its version.
type versionQuery struct {
	file fileStamp
	args []string
	env  template // what runTool adds for this tool
}

// answer returns the line with the version. The tool is run only once for as long as its file stays the same.
func (q versionQuery) answer(ctx context.Context, cache *store.Cache) (string, error) {
	key := keyOf(q)
	if known, ok := cache.Get(key); ok {
		line, err := known.Head(1024)
		return string(line), err
	}
	// Some tools, such as dash, cannot print a version, so a failure is no error.
	output, _ := runTool(ctx, q.file.path, q.args...)
	if err := ctx.Err(); err != nil {
		return "", err
	}
	var version string
	for line := range strings.Lines(output) {
		hasNumber := strings.ContainsAny(line, "0123456789") && strings.Contains(line, ".")
		if hasNumber && !strings.Contains(strings.ToLower(line), "warning") {
			version = strings.TrimSpace(strings.TrimPrefix(line, "info:"))
			break
		}
	}
	_ = cache.Put(key, store.Bytes([]byte(version))) // A full cache must not pass for a tool that does not work.
	return version, nil
}

// runTool runs one of the user's tools outside the sandbox, with no untrusted input.
func runTool(ctx context.Context, path string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, path, args...)
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local", "RUSTUP_AUTO_INSTALL=0")
	command.Env = append(command.Env, condaEnv(condaPrefixOf(realPath(path)))...)
	command.WaitDelay = time.Second
	output, err := command.CombinedOutput()
	if err != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
		return "", fmt.Errorf("%w: %s", err, first)
	}
	return string(output), nil
}
