package polygon

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// language finds what a type such as "cpp.g++17" or "java11" is written in, or returns nil.
func (l *loader) language(sourceType string) *program.Language {
	family, dialect, _ := strings.Cut(sourceType, ".")
	if family == "python" && strings.HasPrefix(strings.TrimPrefix(dialect, "pypy"), "2") {
		language, _ := l.languages.Named(program.Python2) // it is built in
		return language
	}
	if pypy, err := l.languages.Named("pypy"); err == nil && family == "python" && strings.HasPrefix(dialect, "pypy") && pypy.Installed() {
		return pypy
	}
	language, _ := l.languages.Named(strings.TrimRight(family, "0123456789*")) // the caller deals with an unknown one
	return language
}

// source describes the program in a file that exists.
func (l *loader) source(path, sourceType string) *program.Source {
	source := &program.Source{Path: path, Resources: l.resources, AnyStandard: true}
	language := l.language(sourceType)
	if language != nil && language != l.languages.ForFile(path) {
		source.Language = language.ID
	}
	if language != nil && language.ID == "python" && strings.Contains(sourceType, "pypy") {
		l.warn("%s is written for PyPy, which is not installed, so Python runs it", filepath.Base(path))
	}
	return source
}

// unusable says why a program cannot be built on any host, or returns "".
func (l *loader) unusable(f file) string {
	if l.language(f.Type) == nil && l.languages.ForFile(f.Path) == nil {
		return "gavel has no language for " + cmp.Or(f.Type, f.Path)
	}
	return ""
}

func has(names []named, name string) bool {
	return slices.ContainsFunc(names, func(n named) bool { return strings.EqualFold(n.Name, name) })
}

func (l *loader) readResources() {
	for _, r := range l.Resources {
		if has(r.Assets, "solution") {
			l.readGrader(r)
		}
		// Packages are often passed on without the styles of their statements, and a compiler names a header that it misses.
		if path := l.find(r.Path); path != "" {
			l.resources = append(l.resources, path)
		}
	}
}

// readGrader reads a resource that is built with every solution of some types.
func (l *loader) readGrader(r resource) {
	p := l.problem
	if len(r.Stages) > 0 && !has(r.Stages, "compile") {
		l.warn("skipped the resource %s: a solution is given no files when it runs", r.Path)
		return
	}
	path := l.need(r.Path, "a resource of the solutions")
	if p.Submissions.Include == nil {
		p.Submissions.Include = map[string]problem.Include{}
	}
	for _, pattern := range strings.FieldsFunc(cmp.Or(r.ForTypes, r.Type, "*"), func(c rune) bool { return strings.ContainsRune(";, ", c) }) {
		family, _, _ := strings.Cut(pattern, ".")
		id := problem.AnyLanguage
		if language := l.language(family); language != nil {
			id = language.ID
		} else if family != "*" {
			l.warn("skipped the resource %s for %s: gavel has no such language", r.Path, pattern)
			continue
		}
		include := p.Submissions.Include[id]
		if !slices.Contains(include.Paths, path) {
			include.Paths = append(include.Paths, path)
		}
		if id == "python" && (isTrue(r.Main) || strings.EqualFold(filepath.Base(path), "grader.py")) {
			include.Entry, include.Submission = filepath.Base(path), "solution.py"
		}
		p.Submissions.Include[id] = include
	}
}

func (l *loader) readJury(testset string) {
	p := l.problem
	if l.Checker == nil {
		l.warn("the package has no checker, so tokens are compared")
	} else if p.Checker.Program = l.judging("checker", l.Checker); cmp.Or(l.Checker.Type, "testlib") != "testlib" {
		l.fail("", "the checker's type is %q, and only testlib's protocol is known", l.Checker.Type)
	} else {
		l.readCheckerTests(&l.Checker.SelfTests)
	}
	if l.Interactor != nil {
		p.Interactor, p.ChecksResult = l.judging("interactor", l.Interactor), l.Checker != nil
	}
	if l.Scorer != nil {
		l.warn("skipped the scorer %s: scores follow from the points of the tests and groups", l.Scorer.Source.Path)
	}
	for _, v := range slices.Concat(l.Validators, l.Validator) {
		if source := l.optional("the validator", v.Source); source != nil {
			p.Validators = append(p.Validators, problem.Helper{Source: source, Protocol: problem.Testlib, Args: []string{"--testset", testset}})
			l.readValidatorTests(&v.SelfTests)
		}
	}
}

// optional reads a program that judging can do without.
func (l *loader) optional(role string, f file) *program.Source {
	path, reason := l.find(f.Path), l.unusable(f)
	if path == "" {
		reason = "it is not in the package"
	}
	if reason != "" {
		l.warn("skipped %s %s: %s", role, f.Path, reason)
		return nil
	}
	return l.source(path, f.Type)
}

// judging reads the checker or the interactor.
func (l *loader) judging(role string, a *asset) *problem.Helper {
	path := l.find(a.Source.Path)
	if path == "" {
		path = l.find(a.Copy.Path)
	}
	if path == "" {
		l.need(a.Source.Path, "the "+role)
	} else if reason := l.unusable(a.Source); reason != "" {
		l.fail("add the language to "+program.LanguagesFile(), "the %s cannot be built: %s", role, reason)
	}
	helper := &problem.Helper{Source: l.source(path, a.Source.Type), Protocol: problem.Testlib, Scale: problem.Points}
	if isTrue(l.Judging.Percent) {
		helper.Scale = problem.Percent
	}
	// The XML does not say whether points are awarded. An unreadable source is reported when it is built.
	code, _ := store.TextFile(path).Head(int64(maxDescriptorSize))
	l.awardsPoints = l.awardsPoints || regexp.MustCompile(`\bquitp\s*\(|\b_pc\s*\(|\b_points\b|["']points |exit\(7\)`).Match(code)
	return helper
}

// generator finds the executable that a command starts with. If there is none to use, it says why.
func (l *loader) generator(name string) (_ *program.Source, reason string) {
	if source, ok := l.generators[name]; ok {
		return source, ""
	}
	for _, e := range l.Executables {
		base := filepath.Base(strings.ReplaceAll(e.Source.Path, `\`, "/"))
		if stem := strings.TrimSuffix(base, filepath.Ext(base)); name != base && strings.TrimSuffix(name, ".exe") != stem {
			continue
		}
		path := l.find(e.Source.Path)
		if path == "" {
			return nil, e.Source.Path + " is not in the package"
		} else if reason := l.unusable(e.Source); reason != "" {
			return nil, reason
		}
		l.generators[name] = l.source(path, e.Source.Type)
		return l.generators[name], ""
	}
	return nil, "no executable is named " + name
}
