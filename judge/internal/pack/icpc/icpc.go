// Package icpc loads ICPC and Kattis problem packages: the legacy format, the 2023-07 drafts
// and 2025-09, with the dialects of DOMjudge and BAPCtools.
package icpc

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// The most that is searched of one package.
const (
	maxEntries = 500_000
	maxDepth   = 16
)

// Detect reports whether a folder is a package.
func Detect(dir string) bool {
	return has(dir, "data/secret", "data/sample", "domjudge-problem.ini") || has(dir, "problem.yaml") && (HasStatement(dir) || has(dir, "submissions"))
}

// HasStatement reports whether a folder has the parts that only a package has, such as the statement's folder.
func HasStatement(dir string) bool {
	return has(dir, "problem_statement", "statement", "input_validators", "input_format_validators", "domjudge-problem.ini")
}

func has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// loader gathers a problem, and every fault on the way.
type loader struct {
	*problem.Problem
	config
	realPath  string
	languages program.Languages
	grader    *program.Source
	documents []yamlnode.Node
	errs      []error
	entries   int
	// incomplete has the input validators that lack a file, since a link of theirs cannot be followed.
	incomplete map[string]string
}

// Load reads the package in dir, which is absolute. It writes nothing.
func Load(dir string) (*problem.Problem, error) {
	l := &loader{Problem: problem.New(dir, filepath.Base(dir)), incomplete: map[string]string{}}
	var err error
	if l.realPath, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, diag.FileError(dir, err)
	}
	if l.languages, err = program.LoadLanguages(); err != nil {
		return nil, err
	}
	if l.checkLinks(); l.errs != nil {
		return nil, yamlnode.Join(l.errs)
	}
	l.Submissions.PreferPyPy = true
	l.readConfig()
	l.readPrograms()
	l.readData()
	l.readSubmissions()
	l.findStatement()
	for _, document := range l.documents {
		if err := document.Err(); err != nil {
			l.errs = append(l.errs, err)
		}
	}
	if l.errs != nil {
		return nil, yamlnode.Join(l.errs)
	}
	return l.Problem, nil
}

func (l *loader) path(names ...string) string { return filepath.Join(l.Path, filepath.Join(names...)) }

func (l *loader) fail(pos diag.Pos, hint, format string, args ...any) {
	l.errs = append(l.errs, diag.Errorf(pos, format, args...).WithHint(hint))
}

func (l *loader) warn(pos diag.Pos, hint, format string, args ...any) {
	warning := diag.Warningf(pos, format, args...)
	if warning.Hint = hint; !slices.Contains(l.Warnings, warning) {
		l.Warnings = append(l.Warnings, warning)
	}
}

func (l *loader) skip(path, format string, args ...any) {
	l.warn(diag.Pos{File: path}, "", "skipped: "+format, args...)
}

// checkLinks refuses a package that would show a program, or a report, files from outside it.
func (l *loader) checkLinks() {
	seen := 0
	for _, part := range judgedParts() {
		_ = filepath.WalkDir(filepath.Join(l.realPath, part), func(path string, entry fs.DirEntry, err error) error {
			if seen++; seen > maxEntries {
				l.fail(diag.Pos{File: l.Path}, "", "the package holds more than %d files", maxEntries)
				return filepath.SkipAll
			}
			if err != nil || entry.Type()&fs.ModeSymlink == 0 {
				return nil //nolint:nilerr // what cannot be read is reported where it is needed
			}
			validator, link, nested := strings.Cut(strings.TrimPrefix(path, filepath.Join(l.realPath, part)+"/"), "/")
			switch {
			case l.holds(path):
			case nested && validator != "" && strings.HasPrefix(part, "input_"): // contests share one header among their problems
				l.incomplete[l.path(part, validator)] = link
			case has("", path):
				l.refuseLink(path)
			}
			return nil
		})
	}
}

func (l *loader) refuseLink(path string) {
	l.fail(diag.Pos{File: path}, "put a copy in its place", "this link leads out of the package")
}

func judgedParts() []string {
	return []string{
		"problem.yaml", "domjudge-problem.ini", ".timelimit", "submissions.json", "data", "submissions", "include", "graders",
		"input_validators", "input_format_validators", "output_validator", "output_validators",
	}
}

// entry is a file or a folder, or a link to one.
type entry struct {
	name, path    string
	isDir, isLink bool
}

// list returns what counts in a folder, by name. One that is absent is empty.
func (l *loader) list(dir string) (found []entry) {
	all, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.errs = append(l.errs, diag.FileError(dir, err))
	}
	if l.entries += len(all); l.entries > maxEntries { // links to folders can multiply them
		if len(l.errs) == 0 {
			l.fail(diag.Pos{File: l.Path}, "", "the package holds more than %d files", maxEntries)
		}
		return nil
	}
	for _, one := range all {
		e, mode := entry{name: one.Name(), path: filepath.Join(dir, one.Name())}, one.Type()
		if strings.HasPrefix(e.name, ".") || strings.HasPrefix(e.name, "#") || strings.HasSuffix(e.name, "~") || e.name == "__pycache__" || e.name == "__MACOSX" {
			continue
		}
		if e.isLink = mode&fs.ModeSymlink != 0; e.isLink {
			info, err := os.Stat(e.path)
			if err != nil {
				l.skip(e.path, "the link leads nowhere")
				continue
			}
			if mode = info.Mode(); !l.holds(e.path) {
				l.refuseLink(e.path)
				continue
			}
		}
		if e.isDir = mode.IsDir(); e.isDir || mode.IsRegular() {
			found = append(found, e)
		} else {
			l.skip(e.path, "not a regular file")
		}
	}
	return found
}

// holds reports whether a path ends up inside the package.
func (l *loader) holds(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	inner, _ := filepath.Rel(l.realPath, target)
	return err == nil && filepath.IsLocal(inner)
}

// read returns a small text file with the constants filled in, or nil if there is none.
func (l *loader) read(path string) []byte {
	const most = 16 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, err := store.TextFile(path).Head(most)
	if err != nil {
		l.errs = append(l.errs, err)
	}
	return program.Substitute(data, l.Submissions.Constants)
}

// mapping reads a YAML file, which need not exist.
func (l *loader) mapping(path string) []yamlnode.Pair {
	data := l.read(path)
	if data == nil {
		return nil
	}
	root, err := yamlnode.Parse(path, data)
	if err != nil {
		l.errs = append(l.errs, err)
		return nil
	}
	l.documents = append(l.documents, root)
	return root.Pairs()
}

// fields holds the keys of a mapping that have a value.
type fields map[string]yamlnode.Node

// known sorts out a mapping. Packages bend the format, so an unknown key is only a warning.
func (l *loader) known(pairs []yamlnode.Pair, keys string) fields {
	found, names := fields{}, strings.Fields(keys)
	for _, pair := range pairs {
		if !slices.Contains(names, pair.Name) {
			l.warn(pair.Key.Pos(), diag.Suggest(pair.Name, names), "the unknown key %q has no effect", pair.Name)
		} else if !pair.Value.IsNull() {
			found[pair.Name] = pair.Value
		}
	}
	return found
}

// first returns the value of the first of some spellings of a key.
func (f fields) first(keys ...string) (yamlnode.Node, bool) {
	for _, key := range keys {
		if n, ok := f[key]; ok {
			return n, true
		}
	}
	return yamlnode.Node{}, false
}

func (f fields) text(key string) string {
	if n, ok := f[key]; ok {
		return n.Text()
	}
	return ""
}

// within reads the mapping under a key.
func (l *loader) within(f fields, key, keys string) fields {
	if n, ok := f[key]; ok {
		return l.known(n.Pairs(), keys)
	}
	return fields{}
}

// words reads a list, or a string with spaces between the items.
func words(n yamlnode.Node) []string {
	if !n.IsList() {
		return strings.Fields(n.Text())
	}
	all := []string{}
	for _, item := range n.List() {
		all = append(all, item.Text())
	}
	return all
}

// isFalse knows the spellings of YAML 1.1, which the format's own tools read.
func isFalse(word string) bool {
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(word))
}

func (l *loader) findStatement() {
	for _, name := range []string{"problem.en.md", "problem.md", "problem.*.md", "problem.en.tex", "problem.tex", "problem.*.tex", "problem*.pdf"} {
		for _, folder := range []string{"statement", "problem_statement", "."} {
			found, _ := fs.Glob(os.DirFS(l.Path), filepath.Join(folder, name))
			if len(found) > 0 && l.holds(l.path(found[0])) {
				l.Statement = l.path(found[0])
				return
			}
		}
	}
}
