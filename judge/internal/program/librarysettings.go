package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// These are where a compiler finds the user's libraries without being told.
const (
	localIncludeFolder = "/usr/local/include"
	localLibraryFolder = "/usr/local/lib"
)

// pathKind says what a path in a language's settings is for.
type pathKind int

const (
	headerPath pathKind = iota // a header or an include folder
	linkerPath                 // a folder in which the linker looks for libraries
	inputPath                  // a file that is given to the compiler
	modulePath                 // a file or a folder from which the running program loads code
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

// pathVariables lists the variables in which the tools of the language look for libraries.
func (l *Language) pathVariables() []pathSetting {
	switch {
	case l.isCPP():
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
	buildWords := l.buildWords()
	for _, file := range absoluteFilesIn(buildWords) {
		isSharedLibrary := strings.Contains(filepath.Base(file), ".so")
		if isSharedLibrary {
			add(file, modulePath)
		} else {
			add(file, inputPath)
		}
	}
	for _, file := range absoluteFilesIn(l.run) {
		add(file, modulePath)
	}
	for _, option := range pathOptions() {
		for _, value := range optionValues(slices.Concat(buildWords, l.run), option.name) {
			add(value, option.kind)
		}
	}
	for _, variable := range l.pathVariables() {
		add(l.env.valueOf(variable.name), variable.kind)
	}
	linksLibrary := func(word string) bool { return strings.HasPrefix(word, "-l") && word != "-lm" }
	if slices.ContainsFunc(buildWords, linksLibrary) {
		add(localLibraryFolder, linkerPath)
	}
	return paths
}

// absoluteFilesIn lists the files that words name by an absolute path, alone or after "=".
func absoluteFilesIn(words []string) []string {
	var candidates []string
	for _, word := range words {
		_, value, _ := strings.Cut(word, "=")
		candidates = append(candidates, word, value)
	}
	return lists.Filter(candidates, func(path string) bool { return filepath.IsAbs(path) && isRegular(path) })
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
	if !l.isCFamily() {
		return nil
	}
	var relative []string
	for _, written := range l.writtenPaths() {
		if written.kind == headerPath && !filepath.IsAbs(written.path) {
			relative = append(relative, written.path)
		}
	}
	for _, variable := range l.pathVariables() {
		entries := filepath.SplitList(os.Getenv(variable.name))
		if variable.kind == headerPath && slices.ContainsFunc(entries, isWorkingFolder) {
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
