// Package polygon reads a Polygon package, full or standard, into the problem model.
package polygon

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Name is what Storage.Label calls the format.
const Name = "polygon"

const (
	descriptorName = "problem.xml"
	downloadHint   = "download the package from Polygon again"
	mostErrors     = 10
)

// Detect reports whether dir is the root of a package.
func Detect(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, descriptorName))
	return err == nil && info.Mode().IsRegular()
}

// loader fills a problem, and gathers every fault on the way.
type loader struct {
	*descriptor
	problem   *problem.Problem
	dir, real string // the root, and that with its links resolved
	pos       diag.Pos
	languages program.Languages
	resources []string // that any program may use
	errs      []error

	generators map[string]*program.Source
	// awardsPoints means that an output can be accepted with part of the points.
	awardsPoints bool
}

// Load reads the package in dir.
func Load(dir string) (*problem.Problem, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	l := loader{dir: dir, pos: diag.Pos{File: filepath.Join(dir, descriptorName)}, generators: map[string]*program.Source{}}
	if l.real, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, diag.FileError(dir, err)
	}
	if l.need(descriptorName, "the descriptor") == "" {
		return nil, errors.Join(l.errs...)
	}
	if l.descriptor, err = readDescriptor(l.pos.File); err != nil {
		return nil, err
	}
	if l.languages, err = program.LoadLanguages(); err != nil {
		return nil, err
	}
	l.problem = problem.New(dir, cmp.Or(l.ShortName, filepath.Base(dir)))
	l.problem.Storage.Label = Name
	l.problem.Storage.Surroundings = spec.WorkspaceFolders(dir)
	if set := l.mainTestset(); set != nil {
		l.readTitle()
		l.readLimits(set)
		l.readResources()
		l.readJury(set.Name)
		l.readJudging()
		l.readTests(set)
		l.readScoring(set)
		l.readSolutions()
	}
	if l.errs != nil {
		return nil, errors.Join(l.errs...)
	}
	return l.problem, nil
}

func (l *loader) fail(hint, format string, args ...any) {
	if len(l.errs) < mostErrors {
		l.errs = append(l.errs, diag.Errorf(l.pos, format, args...).WithHint(hint))
	}
}

func (l *loader) warn(format string, args ...any) {
	l.problem.Warnings = append(l.problem.Warnings, diag.Warningf(l.pos, format, args...))
}

// find gives the path of a file that the XML names, or "" if there is none. One outside the package is a fault.
func (l *loader) find(written string) string {
	if written == "" {
		return ""
	}
	local := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if !filepath.IsLocal(local) {
		l.fail("", "the path %q leads outside the package", written)
		return ""
	}
	path := filepath.Join(l.dir, local)
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			l.fail("", "%q: %s", written, diag.FileError(path, err).Message)
		}
		return ""
	}
	if rel, err := filepath.Rel(l.real, target); err != nil || !filepath.IsLocal(rel) {
		l.fail("put the file itself there", "%q is a link that leads outside the package", written)
		return ""
	}
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		l.fail("", "%q is not a regular file", written)
		return ""
	}
	return path
}

// need is find for a file without which nothing can be judged.
func (l *loader) need(written, what string) string {
	before := len(l.errs)
	path := l.find(written)
	if path == "" && len(l.errs) == before {
		l.fail(downloadHint, "%s, %q, is not in the package", what, written)
	}
	return path
}

func (l *loader) number(what, written string, least, most int64) int64 {
	n, err := strconv.ParseInt(strings.TrimSpace(written), 10, 64)
	if err != nil || n < least || n > most {
		l.fail("", "%s must be a whole number from %d to %d, not %q", what, least, most, written)
		return least
	}
	return n
}

func (l *loader) mainTestset() *testset {
	sets := l.Judging.Testsets
	if len(sets) == 0 {
		l.fail(downloadHint, "there is no <testset> under <judging>")
		return nil
	}
	main := max(slices.IndexFunc(sets, func(s testset) bool { return s.Name == "tests" }), 0)
	for i, set := range sets {
		if i != main {
			l.warn("skipped the testset %q: only %q is judged", set.Name, sets[main].Name)
		}
	}
	return &sets[main]
}

// readTitle takes the name and the statement in English, or else the first.
func (l *loader) readTitle() {
	const preferred = "english"
	for i, name := range l.Names {
		if i == 0 || name.Language == preferred {
			l.problem.Name = cmp.Or(strings.TrimSpace(name.Value), l.problem.Name)
		}
	}
	language := ""
	for _, s := range l.Statements {
		if l.problem.Statement == "" || s.Language == preferred && language != preferred {
			if path := l.find(s.Path); path != "" {
				l.problem.Statement, language = path, s.Language
			}
		}
	}
}

func (l *loader) readLimits(set *testset) {
	limits := &l.problem.Limits
	limits.Time = time.Duration(l.number("<time-limit>", set.TimeLimit, 1, units.MaxDuration.Milliseconds())) * time.Millisecond
	limits.Memory = units.Size(l.number("<memory-limit>", set.MemoryLimit, int64(units.MiB), int64(1024*units.GiB)))
}

func (l *loader) readJudging() {
	const mostPasses = 100
	p := l.problem
	if passes := l.number("run-count", cmp.Or(l.Judging.RunCount, "1"), 1, mostPasses); passes > 1 && l.Interactor == nil {
		l.fail("", "run-count is %d, and there is no interactor to make the input of the next run", passes)
	} else if passes > 1 {
		p.Passes, p.InteractsOnce = int(passes), len(l.Interactor.Runs) < 2
	}
	files := problem.Files{Input: l.fileName(l.Judging.InputFile, "stdin"), Output: l.fileName(l.Judging.OutputFile, "stdout")}
	switch {
	case files == problem.Files{}:
	case l.Interactor != nil:
		l.warn("skipped input-file and output-file: an interactive problem uses the standard streams")
	case files.Input == files.Output:
		l.fail("", "input-file and output-file are both %q", files.Input)
	default:
		p.Files = files
	}
}

func (l *loader) fileName(name, stream string) string {
	if name == "" || name == stream {
		return ""
	}
	if name != filepath.Base(name) || !filepath.IsLocal(name) || name == "." {
		l.fail("", "%q, in place of %s, is not the plain name of a file", name, stream)
	}
	return name
}
