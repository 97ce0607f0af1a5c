package program

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// These are the most that one program's files may come to.
const (
	maxBundleSize  = 64 * units.MiB
	maxBundleFiles = 2000
)

// Read loads a source file or folder. It returns nil for a command or an
// executable. Nothing is taken from a private folder that the source is not in.
func (all Languages) Read(source Source, private []string) (*Bundle, error) {
	if len(source.Command) > 0 {
		return nil, nil
	}
	if source.Packed != nil {
		return all.Unpack(source.Packed)
	}
	path, err := filepath.Abs(source.Path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, diag.FileError(path, err).WithHint(missingHint(source.Path))
	}
	bundle := &Bundle{Name: source.Name(), Entry: source.Entry, anyStandard: source.AnyStandard, wantsDebug: source.Debug}
	if source.Language != "" {
		bundle.Language, err = all.Named(source.Language)
		if err != nil {
			return nil, err
		}
	}
	r := reader{Bundle: bundle, languages: all, source: source, private: private}
	r.root, err = filepath.EvalSymlinks(path)
	if err != nil {
		return nil, diag.FileError(path, err)
	}
	bundle.origin = r.root
	switch {
	case info.IsDir():
		err = r.readFolder()
	case !info.Mode().IsRegular():
		err = diag.Errorf(diag.Pos{File: path}, "not a regular file")
	case bundle.Language == nil && all.ForFile(path) == nil:
		return nil, nil
	default:
		err = r.readFile(path)
	}
	if err != nil {
		return nil, err
	}
	return bundle, nil
}

// missingHint is the next step for a path that does not exist.
func missingHint(path string) string {
	if lookPath([]string{path}) != "" {
		return "to run a command, put it after two dashes: -- " + path + " ..."
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // An unreadable folder gives no hint.
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return diag.DidYouMean(filepath.Base(path), names)
}

// reader fills a Bundle from the disk.
type reader struct {
	*Bundle
	languages Languages
	source    Source
	root      string // the real path of the source file or folder
	private   []string
	size      units.Size
}

// add reads the file at path into the bundle, under a name.
func (r *reader) add(name, path string) error {
	data, err := store.File(path).Head(int64(maxBundleSize) + 1)
	if err != nil {
		return err
	}
	r.Files = append(r.Files, File{Name: name, Data: data, Origin: path})
	r.size += units.Size(len(data))
	if r.size > maxBundleSize || len(r.Files) > maxBundleFiles {
		mostFiles := text.Count(maxBundleFiles, "file")
		return diag.Errorf(diag.Pos{File: r.root}, "a program may have at most %s in %s", maxBundleSize, mostFiles)
	}
	return nil
}

// decodeFiles decodes the sources and fills in the constants.
func (r *reader) decodeFiles(files []File) {
	for i, file := range files {
		files[i].Data = Substitute(r.decoded(file, r.source.Encoding).Data, r.source.Constants)
	}
}

// mayRead is false for a path in a private folder that does not hold the source too.
func (r *reader) mayRead(path string) bool {
	return !slices.ContainsFunc(r.private, func(dir string) bool { return within(path, dir) && !within(r.root, dir) })
}

// readFile takes one source, and the files and resources that it names.
func (r *reader) readFile(path string) error {
	r.isFromOneFile = true
	// The files have absolute names until the folder that holds them all is known.
	if err := r.add(path, path); err != nil {
		return err
	}
	if r.Language == nil {
		r.Language = r.languages.forSource(path, text.Clean(r.Files[0].Data))
	}
	if err := r.addNamedFiles(realPath(filepath.Dir(path))); err != nil {
		return err
	}
	trimCommonFolder(r.Files)
	if !r.IsSource(r.Files[0]) {
		r.Files[0].Name += r.Language.Extensions[0]
	}
	if r.Entry == "" && lists.Count(r.Files, r.IsSource) > 1 {
		r.startFrom(r.Files[0])
	}
	if err := r.addResources(); err != nil {
		return err
	}
	r.decodeFiles(r.Files)
	return nil
}

// resolve follows the links in a path. It reports whether they lead to a regular file that may be read.
func (r *reader) resolve(path string) (target string, ok bool) {
	target, err := filepath.EvalSymlinks(path)
	return target, err == nil && isRegular(target) && r.mayRead(target)
}

func within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// realPath makes a path absolute and follows its links, as far as it can. An empty path stays empty.
func realPath(path string) string {
	if path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd() // Without a working folder, a relative path leads nowhere.
		path = here + "/" + path
	}
	return store.WithoutLinks(path)
}
