package program

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// SourceFile is a decoded source, header or project file, among which Find looks for a program.
type SourceFile struct {
	File
	// Language is nil for a header, a project file or a NamedFile.
	Language *Language
	Reading  Reading

	// These scan the code when they are first called. A program of one source needs none of them.
	hasMain func() bool
	named   func() namedSet
	outline func() outline
}

// ReadSource decodes a file of code for the language that its name and its "#!" line suggest.
func (all Languages) ReadSource(file File, encoding text.Encoding) *SourceFile {
	language := all.forSource(file.Name, text.Clean(file.Data))
	needs := takesBytes
	if language != nil {
		needs = language.encoding
	}
	data, reading := needs.decode(file, encoding)
	file.Data = data
	source := newSourceFile(file, language)
	source.Reading = reading
	return source
}

// NamedFile makes a SourceFile of a file that is no source by its name, but that a source names. Its bytes are kept.
func NamedFile(file File) *SourceFile {
	named := newSourceFile(file, nil)
	named.Reading.Text = bytes.ToValidUTF8(text.Clean(file.Data), []byte("\uFFFD"))
	return named
}

func newSourceFile(file File, language *Language) *SourceFile {
	s := &SourceFile{File: file, Language: language}
	syntax := syntaxOf(language)
	s.hasMain = sync.OnceValue(func() bool { return syntax.hasMain(file.Data) })
	s.named = sync.OnceValue(func() namedSet { return namedBy(language, file) })
	s.outline = sync.OnceValue(func() outline { return syntax.outline(file) })
	return s
}

// sourceFiles prepares files that are decoded already for Find. It passes over
// data files, and over the libraries of a package manager, which may be very many.
func (all Languages) sourceFiles(files []File) []*SourceFile {
	var sources []*SourceFile
	for _, file := range files {
		folders := strings.Split(path.Dir(file.Name), "/")
		isLibrary := slices.Contains(folders, "node_modules") || slices.Contains(folders, "site-packages") ||
			folders[0] == "vendor" && path.Ext(file.Name) == ".go"
		if all.IsCode(file.Name) && !isLibrary {
			sources = append(sources, newSourceFile(file, all.forSource(file.Name, file.Data)))
		}
	}
	return sources
}

// JavaPackage is the package that a Java source declares, or "".
func (s *SourceFile) JavaPackage() string {
	if s.Language == nil || s.Language.ID != "java" || !bytes.Contains(s.Data, []byte("package")) {
		return ""
	}
	return parseJVMSource(string(s.Data), false).pkg
}

// isSpareName reports whether a name is that of a test or of a spare copy.
func isSpareName(name string) bool {
	// In "BSTTest" no change of case sets the last word apart.
	return hasWord(name, "test", "tests", "tester", "old", "backup", "copy") || strings.HasSuffix(stem(name), "Test")
}

// hasWord reports whether a file's name or folder has one of the words.
func hasWord(name string, words ...string) bool {
	own := text.Words(strings.TrimSuffix(name, path.Ext(name)))
	return slices.ContainsFunc(own, func(word string) bool { return slices.Contains(words, word) })
}

// isMainName reports whether a file has a name that some language starts from by convention.
func isMainName(name string) bool {
	return slices.Contains([]string{"main", "__main__", "index"}, strings.ToLower(stem(name)))
}

// isNamedMain reports whether the file, or a class in it, has the conventional name of a program's start.
func (s *SourceFile) isNamedMain() bool {
	return isMainName(s.Name) || s.Language.isJVM() && slices.Contains(s.outline().defines, "Main")
}

// canStart reports whether the source has a main function, or is in a language that needs none.
func (s *SourceFile) canStart() bool {
	return s.Language != nil && (syntaxOf(s.Language).main == nil || s.hasMain())
}

// isProgram reports whether the source does something when it is started, unlike a library.
func (s *SourceFile) isProgram() bool { return s.hasMain() || s.canStart() && s.runsCode() }

// runsCode reports whether the main function is not empty, or a script has statements outside its functions.
func (s *SourceFile) runsCode() bool {
	syntax := syntaxOf(s.Language)
	return syntax.runsCode.MatchString(syntax.code(s.Data))
}

// uses reports whether s includes or imports another source, or names something that the other defines.
func (s *SourceFile) uses(other *SourceFile) bool {
	return s.RefersTo(other.Name) || s.canLink(other) && slices.ContainsFunc(other.outline().defines, s.mentions)
}

// RefersTo reports whether the source asks for the file with a name, as an #include does.
func (s *SourceFile) RefersTo(name string) bool { return s.named().has(name) }

// canLink reports whether another source could be built together with s.
func (s *SourceFile) canLink(other *SourceFile) bool {
	if s.Language == nil || other.Language == nil {
		return false
	}
	// Python and PyPy are two languages with the same sources.
	return slices.Equal(s.Language.Extensions, other.Language.Extensions) && !other.outline().mainConflicts
}

// mentions reports whether the source has a name that it does not define.
// Python loads a package's __init__.py without being told to.
func (s *SourceFile) mentions(name string) bool {
	return name == "__init__" || s.outline().mentions[name]
}
