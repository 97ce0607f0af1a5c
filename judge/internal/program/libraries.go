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
			if err != nil {
				continue
			}
			isOpen := add(libraryPath{path: path, kind: variable.kind})
			if isOpen {
				env = env.withAppended(variable.name, ":", path)
			}
		}
	}
	found.versions = found.stamp(b.hidden(private), linkerPath, inputPath, modulePath, classPath)
	return found, env
}

// isOpenToBuilds reports whether a library's real path may be shown to a build.
//
// The sandbox hides a private folder that lies within a library, but it would show a library that lies
// within a private folder. That is allowed only if the source is in the folder too, or if the folder is a
// workspace. A workspace is an outermost private folder whose cases and the like are also listed as private.
func (b *Builder) isOpenToBuilds(path, source string, private []string) bool {
	private = lists.Map(private, realPath)
	isWorkspace := func(dir string) bool {
		holds := func(other string) bool { return other != dir && within(other, dir) }
		isHeldBy := func(other string) bool { return other != dir && within(dir, other) }
		return slices.ContainsFunc(private, holds) && !slices.ContainsFunc(private, isHeldBy)
	}
	isClosedBy := func(dir string) bool { return within(path, dir) && !within(source, dir) && !isWorkspace(dir) }
	isHidden := slices.Contains(lists.Map(b.hidden(private), realPath), path)
	if path == "/" || isHidden || within(path, b.cache.Dir()) {
		return false
	}
	return !slices.ContainsFunc(private, isClosedBy)
}

// warnings names each library that is withheld.
func (l libraries) warnings() []diag.Finding {
	return lists.Map(lists.Unique(l.withheld), func(path string) diag.Finding {
		const message = "no program can use this library, since it is among the problem's files or your own"
		warning := diag.Warningf(diag.Pos{File: path}, message)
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
	return strings.Join(lists.Map(l.of(classPath), func(path string) string { return ":" + path }), "")
}

// stamp digests the versions of the files of some kinds of path, without reading them or what is hidden.
func (l libraries) stamp(hide []string, kinds ...pathKind) store.Digest {
	var parts []string
	for _, kind := range kinds {
		for _, root := range l.of(kind) {
			var files []string
			if kind == linkerPath {
				files = filesIn(root, "lib*.*")
			} else {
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
		if err != nil {
			return nil
		}
		if !entry.IsDir() {
			files = append(files, path)
			return nil
		}
		isPassedOver := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__pycache__" || slices.Contains(hide, path)
		if isPassedOver && path != root {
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
	if bundle.Language.isCFamily() {
		found.paths = append(found.paths, libraryPath{path: localIncludeFolder, kind: headerPath})
	}
	found.versions = found.stamp(b.hidden(private), headerPath, linkerPath, inputPath, modulePath, classPath)
	return keyOf(found)
}
