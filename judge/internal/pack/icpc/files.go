package icpc

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	// maxEntries is the most files and folders that are looked at in one package.
	maxEntries = 500_000
	// maxTextSize is the most bytes that are read of a file of settings or of source code.
	maxTextSize = 16 << 20
)

// packageFiles lists and reads the files of one package.
type packageFiles struct {
	root     string
	realRoot string // realRoot is root with its links resolved.
	report   *findings
	// constants take the place of each {{name}} in what is read. They are set once problem.yaml is read.
	constants map[string]string
	// listed counts the entries that list has seen. Links to folders can make that far more than
	// the package holds.
	listed int
}

// entry is a regular file or a folder, or a link to one.
type entry struct {
	name, path    string
	isDir, isLink bool
}

func openPackage(dir string, report *findings) (*packageFiles, error) {
	realRoot, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, diag.FileError(dir, err)
	}
	return &packageFiles{root: dir, realRoot: realRoot, report: report}, nil
}

// path turns a path within the package into an absolute one.
func (f *packageFiles) path(names ...string) string {
	return filepath.Join(f.root, filepath.Join(names...))
}

// contains reports whether a path exists, and is inside the package once its links are followed.
func (f *packageFiles) contains(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	relative, err := filepath.Rel(f.realRoot, target)
	return err == nil && filepath.IsLocal(relative)
}

// list returns the entries of a folder, sorted by name. A folder that does not exist is empty.
func (f *packageFiles) list(dir string) []entry {
	all, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.report.add(diag.FileError(dir, err))
	}
	f.listed += len(all)
	if f.listed > maxEntries {
		if len(f.report.errs) == 0 {
			f.report.add(tooManyFiles(f.root))
		}
		return nil
	}
	var entries []entry
	for _, found := range all {
		if isIgnored(found.Name()) {
			continue
		}
		if e, ok := f.entryOf(dir, found); ok {
			entries = append(entries, e)
		}
	}
	return entries
}

// stopListing makes every folder look empty from now on.
func (f *packageFiles) stopListing() {
	f.listed = maxEntries
}

// entryOf describes one item of a folder. If the item cannot be used, it reports why and returns false.
func (f *packageFiles) entryOf(dir string, found fs.DirEntry) (entry, bool) {
	path := filepath.Join(dir, found.Name())
	mode := found.Type()
	isLink := mode&fs.ModeSymlink != 0
	if isLink {
		target, err := os.Stat(path)
		if err != nil {
			f.report.skip(path, "the link leads nowhere")
			return entry{}, false
		}
		if !f.contains(path) {
			f.report.add(linkLeadsOut(path))
			return entry{}, false
		}
		mode = target.Mode()
	}
	if !mode.IsDir() && !mode.IsRegular() {
		f.report.skip(path, "not a regular file")
		return entry{}, false
	}
	return entry{name: found.Name(), path: path, isDir: mode.IsDir(), isLink: isLink}, true
}

// topFiles returns the files at the top of a folder. For a file it returns that file.
func (f *packageFiles) topFiles(e entry) []entry {
	if !e.isDir {
		return []entry{e}
	}
	return slices.DeleteFunc(f.list(e.path), func(inner entry) bool { return inner.isDir })
}

// readText returns a text file with the constants filled in, or nil if there is no such file.
func (f *packageFiles) readText(path string) []byte {
	if !isRegularFile(path) {
		return nil
	}
	data, err := store.TextFile(path).Head(maxTextSize)
	if err != nil {
		f.report.add(err)
	}
	return program.Substitute(data, f.constants)
}

// readMapping returns the pairs at the top of a YAML file, or nil if there is no such file.
func (f *packageFiles) readMapping(path string) []yamlnode.Pair {
	data := f.readText(path)
	if data == nil {
		return nil
	}
	root, err := yamlnode.Parse(path, data)
	if err != nil {
		f.report.add(err)
		return nil
	}
	f.report.documents = append(f.report.documents, root)
	return root.Pairs()
}

// isIgnored reports whether a name is hidden, or is one that editors and other tools leave behind.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		name == "__pycache__" || name == "__MACOSX"
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// hasAny reports whether a folder has a file or a folder of any of the names.
func hasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return exists(filepath.Join(dir, name)) })
}

func tooManyFiles(root string) error {
	return diag.Errorf(diag.Pos{File: root}, "the package holds more than %d files", maxEntries)
}
