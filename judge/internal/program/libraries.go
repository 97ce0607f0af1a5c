package program

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// These are where a compiler finds the user's libraries without being told.
const (
	localIncludeFolder = "/usr/local/include"
	localLibraryFolder = "/usr/local/lib"
)

// pathKind says what a path in a language's settings is for.
type pathKind int

const (
	headerPath pathKind = iota // The compiler says which of its files it read.
	linkerPath                 // a folder in which the linker looks for libraries
	inputPath                  // a file that is given to the compiler
	modulePath                 // The running program loads code from it.
	classPath                  // a modulePath of the JVM
)

// libraryPath is a file or a folder with the user's own libraries.
type libraryPath struct {
	path string
	kind pathKind
}

// pathSetting is an option or a variable that holds paths.
type pathSetting struct {
	name string
	kind pathKind
}

func pathOptions() []pathSetting {
	return []pathSetting{
		{"-I", headerPath}, {"-isystem", headerPath}, {"-iquote", headerPath}, {"-idirafter", headerPath},
		{"-include", headerPath}, {"-imacros", headerPath}, {"-L", linkerPath},
		{"-cp", classPath}, {"-classpath", classPath}, {"--class-path", classPath},
	}
}

// pathVariables goes by the extensions, so that it also serves a language that the user adds for another standard.
func (l *Language) pathVariables() []pathSetting {
	switch {
	case l.hasExtension(".cpp", ".cc"):
		return []pathSetting{{"CPATH", headerPath}, {"CPLUS_INCLUDE_PATH", headerPath}, {"LIBRARY_PATH", linkerPath}}
	case l.hasExtension(".c"):
		return []pathSetting{{"CPATH", headerPath}, {"C_INCLUDE_PATH", headerPath}, {"LIBRARY_PATH", linkerPath}}
	case l.hasExtension(".py") && l.ID != Python2:
		return []pathSetting{{"PYTHONPATH", modulePath}}
	case l.hasExtension(".js"):
		return []pathSetting{{"NODE_PATH", modulePath}}
	case l.hasExtension(".java"):
		return []pathSetting{{"CLASSPATH", classPath}}
	}
	return nil
}

func isCFamily(l *Language) bool { return l != nil && l.hasExtension(".c", ".cpp", ".cc") }

// writtenPaths lists the paths in the language's flags, commands and variables, as they are written.
// A bundle's flags do not count, because they may come from another machine.
func (l *Language) writtenPaths() []libraryPath {
	var paths []libraryPath
	add := func(list string, kind pathKind) {
		for _, path := range filepath.SplitList(list) {
			if path != "" && !strings.Contains(path, "{") {
				paths = append(paths, libraryPath{path: path, kind: kind})
			}
		}
	}
	words := slices.Concat(l.flags, slices.Concat(l.build...))
	for i, word := range slices.Concat(words, l.run) {
		_, value, _ := strings.Cut(word, "=")
		for _, file := range lists.Filter([]string{word, value}, filepath.IsAbs) {
			if isRegular(file) && i < len(words) && !strings.Contains(filepath.Base(file), ".so") {
				add(file, inputPath)
			} else if isRegular(file) {
				add(file, modulePath)
			}
		}
	}
	for _, option := range pathOptions() {
		for _, value := range optionValues(slices.Concat(words, l.run), option.name) {
			add(value, option.kind)
		}
	}
	for _, variable := range l.pathVariables() {
		add(l.env.valueOf(variable.name), variable.kind)
	}
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-l") && word != "-lm" }) {
		add(localLibraryFolder, linkerPath)
	}
	return paths
}

// optionValues lists the values of an option, whether they are words of their own or joined to it.
func optionValues(words []string, option string) []string {
	var found []string
	for i, word := range words {
		value, isOption := strings.CutPrefix(word, option)
		if isOption && value == "" && i+1 < len(words) {
			value = words[i+1]
		}
		if isOption {
			found = append(found, strings.TrimPrefix(value, "="))
		}
	}
	return found
}

// relativeIncludeFolders lists the folders that the language's relative include folders
// may mean: below that of the source, and below the one that gavel was started in.
func (l *Language) relativeIncludeFolders(sourceFolder string) []string {
	if !isCFamily(l) {
		return nil
	}
	var relative []string
	for _, written := range l.writtenPaths() {
		if written.kind == headerPath && !filepath.IsAbs(written.path) {
			relative = append(relative, written.path)
		}
	}
	for _, variable := range l.pathVariables() {
		if variable.kind == headerPath && slices.ContainsFunc(filepath.SplitList(os.Getenv(variable.name)), isWorkingFolder) {
			relative = append(relative, ".")
		}
	}
	var folders []string
	for _, path := range relative {
		fromHere, _ := filepath.Abs(path) // After an error the path is empty, and nothing is found there.
		folders = append(folders, filepath.Join(sourceFolder, path), fromHere)
	}
	return folders
}

// isWorkingFolder reports whether an entry of a variable such as CLASSPATH means the working folder.
func isWorkingFolder(entry string) bool { return filepath.Clean(entry) == "." }

// libraries are the user's own libraries that a build and its program may see.
type libraries struct {
	paths []libraryPath
	// versions changes with any file that the compiler does not report on.
	versions store.Digest
	withheld []string `key:"-"`
}

// findLibraries returns a bundle's libraries, and the language's variables with those of gavel's own environment.
func (b *Builder) findLibraries(bundle *Bundle, private []string) (libraries, template) {
	var found libraries
	add := func(library libraryPath) bool {
		isOpen := b.isOpenToBuilds(realPath(library.path), bundle.origin, private)
		if isOpen {
			found.paths = append(found.paths, library)
		} else {
			found.withheld = append(found.withheld, library.path)
		}
		return isOpen
	}
	language := bundle.Language
	for _, library := range language.writtenPaths() {
		if filepath.IsAbs(library.path) {
			add(library)
		}
	}
	env := language.env
	for _, variable := range language.pathVariables() {
		// The working folder is not passed on. It is in many people's settings, and holds whatever they are working on.
		for _, entry := range slices.DeleteFunc(filepath.SplitList(os.Getenv(variable.name)), isWorkingFolder) {
			path, err := filepath.Abs(entry)
			if err == nil && add(libraryPath{path: path, kind: variable.kind}) {
				env = env.withPath(variable.name, path)
			}
		}
	}
	found.versions = found.stampOf(b.hidden(private), linkerPath, inputPath, modulePath, classPath)
	return found, env
}

// isOpenToBuilds reports whether a library's real path may be shown. The sandbox hides what is private
// within it, but would show one that is within a private folder. That is allowed only if the source is
// there too, or if the folder is a workspace: the outermost one, whose private parts are listed by themselves.
func (b *Builder) isOpenToBuilds(path, source string, private []string) bool {
	private = lists.Map(private, realPath)
	isWorkspace := func(dir string) bool {
		holds := func(other string) bool { return other != dir && within(other, dir) }
		isHeldBy := func(other string) bool { return other != dir && within(dir, other) }
		return slices.ContainsFunc(private, holds) && !slices.ContainsFunc(private, isHeldBy)
	}
	isClosedBy := func(dir string) bool { return within(path, dir) && !within(source, dir) && !isWorkspace(dir) }
	isHidden := slices.Contains(lists.Map(b.hidden(private), realPath), path)
	return path != "/" && !isHidden && !within(path, b.cache.Dir()) && !slices.ContainsFunc(private, isClosedBy)
}

// warnings names each library that is withheld.
func (l libraries) warnings() []diag.Finding {
	return lists.Map(lists.Unique(l.withheld), func(path string) diag.Finding {
		warning := diag.Warningf(diag.Pos{File: path}, "no program can use this library, since it is among the problem's files or your own")
		warning.Hint = "move the library to a folder of its own"
		return warning
	})
}

// of lists the paths of some kinds. A class path such as lib/* stands for the jars in lib.
func (l libraries) of(kinds ...pathKind) []string {
	var paths []string
	for _, library := range l.paths {
		switch {
		case !slices.Contains(kinds, library.kind):
		case library.kind == classPath && filepath.Base(library.path) == "*":
			paths = append(paths, filesIn(filepath.Dir(library.path), "*.jar")...)
		default:
			paths = append(paths, library.path)
		}
	}
	return paths
}

func (l libraries) shownToBuild() []string {
	return slices.Concat(l.of(headerPath, inputPath), l.shownToRun())
}

func (l libraries) shownToRun() []string { return l.of(linkerPath, modulePath, classPath) }

// classPathSuffix is the value of the placeholder {class_path}.
func (l libraries) classPathSuffix() string {
	return strings.Join(slices.Insert(l.of(classPath), 0, ""), ":")
}

// stampOf digests the versions of the files of some kinds of path, without reading them or what is hidden.
func (l libraries) stampOf(hide []string, kinds ...pathKind) store.Digest {
	var parts []string
	for _, kind := range kinds {
		for _, root := range l.of(kind) {
			files := filesIn(root, "lib*.*")
			if kind != linkerPath {
				files = filesBelow(realPath(root), lists.Map(hide, realPath))
			}
			for _, path := range files {
				parts = append(parts, path, fmt.Sprint(store.VersionOf(path)))
			}
		}
	}
	return store.Key(parts...)
}

// filesIn lists what a folder holds under names that match a pattern.
func filesIn(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern) // The patterns are well formed.
	return lists.Map(names, func(name string) string { return filepath.Join(dir, name) })
}

// filesBelow lists the files at and below root from which code may be loaded.
func filesBelow(root string, hide []string) []string {
	var files []string
	// What cannot be read here cannot be loaded either.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case !entry.IsDir():
			files = append(files, path)
		case path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__pycache__" || slices.Contains(hide, path)):
			return filepath.SkipDir
		}
		return nil
	})
	return files
}

// LibraryPaths lists the user's own libraries for a language.
func (b *Builder) LibraryPaths(language *Language) []string {
	found, _ := b.findLibraries(&Bundle{Language: language}, nil)
	return found.shownToBuild()
}

// LibraryStamp changes with any file of the user's own libraries that a build of the bundle could read.
// It is for a build that failed, of which it is not known what it looked for.
func (b *Builder) LibraryStamp(bundle *Bundle, private []string) store.Digest {
	found, _ := b.findLibraries(bundle, private)
	if isCFamily(bundle.Language) {
		found.paths = append(found.paths, libraryPath{path: localIncludeFolder, kind: headerPath})
	}
	found.versions = found.stampOf(b.hidden(private), headerPath, linkerPath, inputPath, modulePath, classPath)
	return keyOf(found)
}
