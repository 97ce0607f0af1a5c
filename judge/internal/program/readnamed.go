package program

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// outsideFolder holds, under their absolute paths, the files that a source folder names beyond itself.
const outsideFolder = "_outside"

// namedFiles adds to a bundle the files that its code names, and those that these name in turn.
// It passes over a file that it may not take, since the compiler says what is missing.
type namedFiles struct {
	*reader
	// folder is the real path of the source folder, or of the folder that the source file is in.
	folder string
	// includeFolders are those that the language gives by a relative path.
	includeFolders []string
	// pending has the names of the files whose references are yet to be followed, and seen those that ever were.
	pending []string
	seen    map[string]bool
}

func (r *reader) addNamedFiles(folder string) error {
	n := namedFiles{reader: r, folder: folder, seen: map[string]bool{}}
	n.includeFolders = r.Language.relativeIncludeFolders(folder)
	for _, file := range r.Files {
		if n.isFromOneFile || !r.IsData(file) && !strings.Contains(file.Name, "node_modules/") {
			n.visit(file.Name)
		}
	}
	for ; len(n.pending) > 0; n.pending = n.pending[1:] {
		if err := n.followReferences(n.pending[0]); err != nil {
			return err
		}
	}
	return nil
}

func (n *namedFiles) visit(name string) {
	if !n.seen[name] {
		n.seen[name] = true
		n.pending = append(n.pending, name)
	}
}

// followReferences takes what one file names. It rewrites each path that would not lead there in the build's folder.
func (n *namedFiles) followReferences(user string) error {
	index := slices.IndexFunc(n.Files, func(f File) bool { return f.Name == user })
	if n.IsData(n.Files[index]) && len(n.Language.headers) == 0 {
		return nil
	}
	data := text.Clean(n.Files[index].Data)
	var rewritten []byte
	copied := 0
	for _, ref := range referencesIn(n.Language, File{Name: user, Data: data}) {
		var name string
		var err error
		if ref.isPattern {
			err = n.takeMatches(user, ref)
		} else {
			name, err = n.takeFirst(user, ref)
		}
		if err != nil {
			return err
		}
		if name == "" || ref.end == 0 {
			continue
		}
		relative, _ := filepath.Rel(filepath.Dir(user), name) // Both are absolute, or both are in the bundle.
		isRight := func(written string) bool { return strings.TrimPrefix(written, "./") == relative }
		if ref.skipsOwnFolder || !slices.ContainsFunc(ref.paths, isRight) {
			rewritten = append(append(rewritten, data[copied:ref.start]...), `"./`+relative+`"`...)
			copied = ref.end
		}
	}
	if copied > 0 {
		n.Files[index].Data = slices.Concat(rewritten, data[copied:])
	}
	return nil
}

// takeFirst takes the first file that a reference may mean, and returns its name in the bundle, or "".
func (n *namedFiles) takeFirst(user string, ref fileReference) (string, error) {
	var folders []string
	if !ref.skipsOwnFolder {
		folders = append(folders, filepath.Dir(n.pathOf(user)))
	}
	if ref.isSearched {
		folders = append(folders, n.includeFolders...)
	}
	for _, folder := range folders {
		for _, written := range ref.paths {
			path := filepath.Join(folder, written)
			if filepath.IsAbs(written) {
				path = filepath.Clean(written)
			}
			// A build sees the system's files where they are.
			isSystems := filepath.IsAbs(written) && within(path, "/usr") && !within(path, n.folder)
			if isRegular(path) && !isSystems {
				return n.take(path)
			}
		}
	}
	return "", nil
}

// takeMatches takes the data files that a reference's patterns match.
func (n *namedFiles) takeMatches(user string, ref fileReference) error {
	folder := os.DirFS(filepath.Dir(n.pathOf(user)))
	for _, pattern := range ref.paths {
		matches, _ := fs.Glob(folder, strings.TrimPrefix(pattern, "all:")) // The compiler reports a malformed pattern.
		for _, match := range matches {
			err := fs.WalkDir(folder, match, func(name string, entry fs.DirEntry, err error) error {
				if err != nil || !entry.Type().IsRegular() || n.Language.isSource(name) || !isEmbedded(pattern, name) {
					return nil
				}
				_, err = n.take(filepath.Join(filepath.Dir(n.pathOf(user)), name))
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// take adds the file at path unless the bundle has it, and returns its name there. That is "" if it may not be taken.
func (n *namedFiles) take(path string) (string, error) {
	name := n.nameOf(path)
	if !hasFile(n.Files, name) {
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return "", nil
		}
		reason := n.reasonToWithhold(path, target)
		if reason != "" {
			n.withheld = append(n.withheld, withheldFile{name: filepath.Base(path), reason: reason})
			return "", nil
		}
		if err := n.add(name, target); err != nil {
			return "", err
		}
	}
	n.visit(name)
	return name, nil
}

// nameOf is the name in the bundle of the file at path. While one source file is read, that is the path itself.
func (n *namedFiles) nameOf(path string) string {
	switch {
	case n.isFromOneFile:
		return path
	case within(path, n.folder):
		return strings.TrimPrefix(path, n.folder+"/")
	}
	return outsideFolder + path
}

func (n *namedFiles) pathOf(name string) string {
	if n.isFromOneFile {
		return name
	}
	if path, isOutside := strings.CutPrefix(name, outsideFolder+"/"); isOutside {
		return "/" + path
	}
	return filepath.Join(n.folder, name)
}

// withheldFile is a file that a source names, and that its build does not get.
type withheldFile struct{ name, reason string }

// codeSign is in nearly any file of C, C++ or Rust, and in no ordinary answer, key or list of settings.
var codeSign = text.LazyRegexp(`(?m)^\s*#\s*(?:include|define|pragma|ifn?def)\b|` +
	`^\s*(?:template|struct|class|namespace|typedef|using|const|constexpr|static|inline|extern|void|bool|char|int|long|` +
	`unsigned|double|auto|pub|fn|impl)\b.*(?:[;{}]\s*(?://.*)?$|\)\s*\{)`)

// reasonToWithhold says why the file at path, which leads to target, may not be taken, or returns "".
// Code may come from anywhere that is not private, since it is the author's library. Anything else
// could be an answer or a secret, and so must lie with the source in a folder of its own.
func (n *namedFiles) reasonToWithhold(path, target string) string {
	const mostRead = 1 << 20
	home, _ := os.UserHomeDir()    // An empty path holds nothing.
	cache, _ := store.DefaultDir() // The same goes for this one.
	home = realPath(home)
	isClosed := func(dir string) bool { return within(target, dir) && !within(n.root, dir) }
	switch {
	case !n.mayRead(target) || isCaseData(target):
		return "it is one of the problem's files, or named like a case"
	case isClosed(home) || isClosed(realPath(cache)):
		return "it is in your home folder or gavel's cache, and the source is not"
	case n.Language.isHeader(path) && n.Language.isHeader(target):
		return ""
	}
	head, err := store.File(target).Head(mostRead)
	// The source may name the file only in a branch that is not built, so neither of these is an error.
	if err != nil || store.VersionOf(target).Size > int64(maxBundleSize) {
		return "it cannot be read, or is larger than " + maxBundleSize.String()
	}
	file := File{Name: target, Data: text.Clean(head)}
	isSource := n.IsSource(file) || len(n.Language.headers) > 0 && isCFamily(n.languages.ForFile(target))
	looksLikeCode := n.languages.ForFile(target) == nil && codeSign().Match(file.Data)
	relative, _ := filepath.Rel(n.folder, target) // Both are absolute.
	isHidden := func(name string) bool { return strings.HasPrefix(name, ".") && name != ".." }
	isSharedFolder := n.folder == home || n.folder == "/" || slices.Contains(n.private, n.folder)
	switch {
	case (isSource || looksLikeCode) && n.isWholeProgram(file):
		return "it is a program of its own; to build the two together, give their folder"
	case isSource:
		return ""
	case slices.ContainsFunc(strings.Split(relative, "/"), isHidden):
		return "it is a hidden file, or in a hidden folder"
	case looksLikeCode:
		return ""
	case isSharedFolder || !within(target, n.folder) || filepath.Base(path) != filepath.Base(target):
		return "it is not code; put it and the source in a folder of their own"
	}
	return ""
}

// isWholeProgram reports whether a file is someone's program, and not a library.
func (n *namedFiles) isWholeProgram(file File) bool {
	source := newSourceFile(file, n.Language)
	syntax := syntaxOf(n.Language)
	if syntax.onlyOneMain {
		return source.outline().mainConflicts
	}
	return source.hasMain() || syntax.main == nil && source.runsCode() && !bytes.Contains(file.Data, []byte("export"))
}

// withheldHints explains each file that was withheld and that a compiler's log names.
func withheldHints(withheld []withheldFile, log string) []string {
	named := lists.Filter(lists.Unique(withheld), func(f withheldFile) bool { return strings.Contains(log, stem(f.name)) })
	return lists.Map(named, func(f withheldFile) string { return "the build cannot see " + f.name + ": " + f.reason })
}
