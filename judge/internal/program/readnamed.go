package program

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// outsideFolder holds, under their absolute paths, the files that a source folder names beyond itself.
const outsideFolder = "_outside"

// namedFileReader adds to a bundle the files that its code names, and those that these name in turn.
// It passes over a file that it may not take, since the compiler says what is missing.
type namedFileReader struct {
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
	n := namedFileReader{reader: r, folder: folder, seen: map[string]bool{}}
	n.includeFolders = r.Language.relativeIncludeFolders(folder)
	for _, file := range r.Files {
		isOwnCode := !r.IsData(file) && !strings.Contains(file.Name, "node_modules/")
		if isOwnCode || n.isFromOneFile {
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

func (n *namedFileReader) visit(name string) {
	if !n.seen[name] {
		n.seen[name] = true
		n.pending = append(n.pending, name)
	}
}

// followReferences takes what one file names. It rewrites each path that would not lead there in the build's folder.
func (n *namedFileReader) followReferences(referrer string) error {
	index := slices.IndexFunc(n.Files, func(f File) bool { return f.Name == referrer })
	if n.IsData(n.Files[index]) && len(n.Language.headers) == 0 {
		return nil
	}
	data := text.Clean(n.Files[index].Data)
	var rewritten []byte
	copied := 0
	for _, ref := range referencesIn(n.Language, File{Name: referrer, Data: data}) {
		var name string
		var err error
		if ref.isPattern {
			err = n.takeMatches(referrer, ref)
		} else {
			name, err = n.takeFirst(referrer, ref)
		}
		if err != nil {
			return err
		}
		if name == "" || ref.end == 0 {
			continue
		}
		relative, _ := filepath.Rel(filepath.Dir(referrer), name) // Both are absolute, or both are in the bundle.
		isRight := func(written string) bool { return strings.TrimPrefix(written, "./") == relative }
		if ref.skipsOwnFolder || !slices.ContainsFunc(ref.paths, isRight) {
			rewritten = append(rewritten, data[copied:ref.start]...)
			rewritten = append(rewritten, `"./`+relative+`"`...)
			copied = ref.end
		}
	}
	if copied > 0 {
		n.Files[index].Data = slices.Concat(rewritten, data[copied:])
	}
	return nil
}

// takeFirst takes the first file that a reference may mean, and returns its name in the bundle, or "".
func (n *namedFileReader) takeFirst(referrer string, ref fileReference) (string, error) {
	var folders []string
	if !ref.skipsOwnFolder {
		folders = append(folders, filepath.Dir(n.pathOf(referrer)))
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
			isSystemFile := filepath.IsAbs(written) && within(path, "/usr") && !within(path, n.folder)
			if isRegular(path) && !isSystemFile {
				return n.take(path)
			}
		}
	}
	return "", nil
}

// takeMatches takes the data files that a reference's patterns match.
func (n *namedFileReader) takeMatches(referrer string, ref fileReference) error {
	folder := os.DirFS(filepath.Dir(n.pathOf(referrer)))
	for _, pattern := range ref.paths {
		matches, _ := fs.Glob(folder, strings.TrimPrefix(pattern, "all:")) // The compiler reports a malformed pattern.
		for _, match := range matches {
			err := fs.WalkDir(folder, match, func(name string, entry fs.DirEntry, err error) error {
				if err != nil || !entry.Type().IsRegular() || n.Language.isSource(name) || !isEmbedded(pattern, name) {
					return nil
				}
				_, err = n.take(filepath.Join(filepath.Dir(n.pathOf(referrer)), name))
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
func (n *namedFileReader) take(path string) (string, error) {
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
func (n *namedFileReader) nameOf(path string) string {
	switch {
	case n.isFromOneFile:
		return path
	case within(path, n.folder):
		return strings.TrimPrefix(path, n.folder+"/")
	}
	return outsideFolder + path
}

// pathOf is the reverse of nameOf.
func (n *namedFileReader) pathOf(name string) string {
	if n.isFromOneFile {
		return name
	}
	if path, isOutside := strings.CutPrefix(name, outsideFolder+"/"); isOutside {
		return "/" + path
	}
	return filepath.Join(n.folder, name)
}
