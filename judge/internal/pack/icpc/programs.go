package icpc

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// programFinder finds the programs in a package's folders, and says how each is built. A program
// is one file or one folder.
type programFinder struct {
	files     *packageFiles
	languages program.Languages
	// legacy means that a .py file may be Python 2, which is that format's default.
	legacy bool
}

// list returns the programs in a folder.
func (f programFinder) list(dir string) []entry {
	all := f.files.list(dir)
	var programs []entry
	for _, e := range all {
		if e.isDir || !isSupportFile(e.name) && !isCompilerOutput(e.name, all) {
			programs = append(programs, e)
		}
	}
	return programs
}

// isSupportFile reports whether a file is of a kind that lies beside programs without being one.
func isSupportFile(name string) bool {
	extensions := strings.Fields(".h .hpp .o .exe .class .pyc .md .txt .yaml .yml .json .in .ans .out .log .bak .orig")
	return name == "README" || name == "Makefile" || slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// isCompilerOutput reports whether a file was built from one of its siblings, as "check" is from check.cpp.
func isCompilerOutput(name string, siblings []entry) bool {
	isItsSource := func(sibling entry) bool { return strings.HasPrefix(sibling.name, name+".") }
	return filepath.Ext(name) == "" && slices.ContainsFunc(siblings, isItsSource)
}

// source describes a program.
func (f programFinder) source(e entry) program.Source {
	source := program.Source{Path: e.path, Constants: f.files.constants, AllFiles: true, AnyStandard: true}
	if slices.ContainsFunc(f.files.topFiles(e), f.isPython2) {
		source.Language = program.Python2
	}
	return source
}

// helper describes one of the problem's own programs. Unlike a submission, it may be a folder with
// the scripts "build" and "run".
func (f programFinder) helper(e entry) problem.Helper {
	source := f.source(e)
	isScript := func(file entry) bool { return file.name == "build" || file.name == "run" }
	if e.isDir && slices.ContainsFunc(f.files.topFiles(e), isScript) {
		source.Language = program.Scripts
	}
	return problem.Helper{Source: &source, Protocol: problem.ICPC}
}

// isPython2 decides by a file's extension, then by its "#!" line, and last by its code.
func (f programFinder) isPython2(file entry) bool {
	extension := filepath.Ext(file.name)
	if extension != ".py" {
		return extension == ".py2"
	}
	code := f.files.readText(file.path)
	version := pythonInShebang(code)
	if version != 0 {
		return version == 2
	}
	return f.legacy && needsPython2(code)
}
