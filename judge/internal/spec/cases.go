package spec

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	maxFolderDepth = 16
	maxEntries     = 500_000 // files and folders searched for one problem
)

// batch is what is sorted as one: a case set, or a single case in files.
type batch struct {
	name  string
	cases []problem.Case
}

// collector gathers the cases of one problem, and every fault on the way.
type collector struct {
	problem *loader
	bare    bool // there is no spec, so a YAML file may be another tool's
	batches []batch
	errs    []error
	entries int
}

func (c *collector) fail(file, hint, format string, args ...any) {
	c.errs = append(c.errs, diag.Errorf(diag.Pos{File: file}, format, args...).WithHint(hint))
}

// loadCases reads the cases in the given folders, case sets and .in files.
func (p *loader) loadCases(paths []string) error {
	p.Storage.CaseRoots, p.Storage.Paths = paths, slices.Clone(paths)
	p.SelfTests.InvalidInputs, p.SelfTests.Outputs = nil, nil
	c := collector{problem: p, bare: isDir(p.Path)}
	inputs := map[string][]string{} // by folder, so that each is listed once
	var inputDirs []string
	for _, path := range paths {
		dir, name := filepath.Dir(path), filepath.Base(path)
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist): // cases/ID need not exist yet
		case err != nil:
			c.errs = append(c.errs, diag.FileError(path, err))
		case info.IsDir() && len(paths) == 1:
			c.walk(path, "", nil)
		case info.IsDir():
			c.walk(path, name, nil)
		case isYAML(name):
			c.readSet(path, stem(name))
		default:
			if inputs[dir] == nil {
				inputDirs = append(inputDirs, dir)
			}
			inputs[dir] = append(inputs[dir], name)
		}
	}
	for _, dir := range inputDirs {
		c.pairListed(dir, inputs[dir])
	}
	if c.entries > maxEntries {
		return diag.Errorf(diag.Pos{File: p.Path}, "the case folders hold more than %s files", text.Number(maxEntries)).
			WithHint("name the folder that has just this problem's cases")
	}
	p.Cases = c.ordered()
	return yamlnode.Join(c.errs)
}

// walk searches dir, whose cases are named from prefix on. It asks the system
// about folders and links only, so that ten thousand files cost one listing.
func (c *collector) walk(dir, prefix string, parents []fs.FileInfo) {
	info, err := os.Stat(dir)
	var entries []fs.DirEntry
	if err == nil {
		entries, err = os.ReadDir(dir)
	}
	switch c.entries += len(entries); {
	case c.entries > maxEntries:
		return
	case err != nil:
		c.errs = append(c.errs, diag.FileError(dir, err))
		return
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		c.fail(dir, "remove the link", "this link leads back to a folder that holds it")
		return
	case len(parents) > maxFolderDepth:
		c.fail(dir, "", "case folders are nested more than %d deep", maxFolderDepth)
		return
	}
	var files []string
	for _, entry := range entries {
		name := entry.Name()
		full := filepath.Join(dir, name)
		if isLitter(name) || full == c.problem.Path {
			continue
		}
		switch mode := c.follow(full, entry.Type()); {
		case mode.IsDir():
			c.walk(full, path.Join(prefix, name), append(parents, info))
		case !isYAML(name) && !isInput(name) && !isAnswer(name):
			if meant := meantName(name); meant != "" {
				c.problem.skip(full, "to use it, rename it to "+meant, "not an .in, .ans, .out or .yaml file")
			}
		case !mode.IsRegular():
			c.fail(full, "", "not a regular file, nor a link to one")
		case isYAML(name):
			c.readSet(full, path.Join(prefix, stem(name)))
		default:
			files = append(files, name)
		}
	}
	c.pair(dir, prefix, files)
}

// follow gives the type of what a link leads to, and notes that it is private too.
func (c *collector) follow(path string, mode fs.FileMode) fs.FileMode {
	if mode&fs.ModeSymlink == 0 {
		return mode
	}
	info, err := os.Stat(path)
	if err != nil {
		return mode
	}
	if info.IsDir() || isYAML(path) || isInput(path) || isAnswer(path) {
		c.problem.Storage.Paths = append(c.problem.Storage.Paths, path)
	}
	return info.Mode()
}

// ordered lays the batches out in judging order and reports names used twice.
func (c *collector) ordered() []problem.Case {
	slices.SortStableFunc(c.batches, func(a, b batch) int { return compareNames(a.name, b.name) })
	cases := make([]problem.Case, 0, len(c.batches))
	seen := make(map[string]diag.Pos, len(c.batches))
	for _, batch := range c.batches {
		for _, one := range batch.cases {
			if first, used := seen[one.Name]; used {
				c.errs = append(c.errs, diag.Errorf(one.Pos, "there is already a case named %q, at %s", one.Name, first).
					WithHint("rename one of them"))
				continue
			}
			seen[one.Name] = one.Pos
			cases = append(cases, one)
		}
	}
	return cases
}

// compareNames orders names one element at a time: samples first, then naturally.
func compareNames(a, b string) int {
	rank := func(element string) int {
		if problem.IsSampleName(element) {
			return 0
		}
		return 1
	}
	for a != "" && b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, "/")
		y, b, _ = strings.Cut(b, "/")
		if x != y {
			return cmp.Or(rank(x)-rank(y), text.NaturalCompare(x, y))
		}
	}
	return len(a) - len(b)
}
