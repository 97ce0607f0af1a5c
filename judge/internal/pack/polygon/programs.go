package polygon

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

// programFinder finds the programs that problem.xml names, and says how each is built.
type programFinder struct {
	languages program.Languages
	// resources are the paths of the headers and modules that any program may use.
	resources []string
	files     packageFiles
	report    *findings
}

// source describes a program whose file has been found.
func (f programFinder) source(path, sourceType string) *program.Source {
	source := &program.Source{Path: path, Resources: f.resources, AnyStandard: true}
	language := languageOf(sourceType, f.languages)
	if language == nil {
		return source
	}
	if language != f.languages.ForFile(path) {
		source.Language = language.ID
	}
	if language.ID == "python" && strings.Contains(sourceType, "pypy") {
		f.report.warn("%s is written for PyPy, which is not installed, so Python runs it", filepath.Base(path))
	}
	return source
}

// optional finds a program that judging can do without. If it cannot be used, optional warns and returns nil.
func (f programFinder) optional(role string, named file) *program.Source {
	path := f.files.find(named.Path)
	if path == "" {
		f.report.warn("skipped the %s %s: it is not in the package", role, named.Path)
		return nil
	}
	if err := f.checkLanguage(named); err != nil {
		f.report.warn("skipped the %s %s: %v", role, named.Path, err)
		return nil
	}
	return f.source(path, named.Type)
}

// checkLanguage returns an error if neither the type nor the extension of a file is of a known language.
func (f programFinder) checkLanguage(named file) error {
	if languageOf(named.Type, f.languages) == nil && f.languages.ForFile(named.Path) == nil {
		return fmt.Errorf("gavel has no language for %s", cmp.Or(named.Type, named.Path))
	}
	return nil
}

// languageOf returns the language of a source type, such as "cpp.g++17" or "java11", or nil if it is unknown.
func languageOf(sourceType string, languages program.Languages) *program.Language {
	named := func(name string) *program.Language {
		language, _ := languages.Named(name) // The callers word their own messages about an unknown one.
		return language
	}
	family, dialect, _ := strings.Cut(sourceType, ".")
	if family == "python" {
		version, wantsPyPy := strings.CutPrefix(dialect, "pypy")
		pypy := named("pypy")
		switch {
		case strings.HasPrefix(version, "2"):
			return named(program.Python2)
		case wantsPyPy && pypy != nil && pypy.Installed():
			return pypy
		}
	}
	return named(strings.TrimRight(family, "0123456789*"))
}
