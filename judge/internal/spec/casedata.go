package spec

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// caseData finds the content of the files that cases give a program or expect of it, where that is kept on disk.
type caseData struct {
	raw bool
	// folders are those that are searched for cases, with their links resolved.
	folders []string
	// contents has each file that has been used, by its path.
	contents map[string]store.Blob
	// outside are those of the files that do not lie in the folders, and so must be hidden and watched one by one.
	outside []string
}

func newCaseData(roots []string, raw bool) *caseData {
	d := &caseData{raw: raw, contents: map[string]store.Blob{}}
	for _, root := range roots {
		if !isInput(root) && !isYAML(root) {
			d.folders = append(d.folders, store.WithoutLinks(root))
		}
	}
	return d
}

// has reports whether some case has used the file at a path.
func (d *caseData) has(path string) bool {
	_, used := d.contents[path]
	return used
}

// read returns the file at source under a name. If source is a folder, it returns the files in it, with the name as their folder.
func (d *caseData) read(source, name string) ([]problem.File, error) {
	if !isDir(source) {
		content, err := d.content(source)
		return []problem.File{{Name: name, Content: content}}, err
	}
	var files []problem.File
	err := fs.WalkDir(os.DirFS(source), ".", func(inner string, entry fs.DirEntry, err error) error {
		full := filepath.Join(source, inner)
		switch {
		case err != nil:
			return diag.FileError(full, err)
		case entry.IsDir() || isDesktopLitter(entry.Name()):
			return nil
		case len(files) == problem.MaxCaseFiles:
			return diag.Errorf(diag.Pos{File: source}, "a case has at most %s files", text.Number(problem.MaxCaseFiles))
		case entry.Type()&fs.ModeSymlink != 0 && d.leadsOutside(full, source):
			return diag.Errorf(diag.Pos{File: full}, "this link leads outside the folder of the cases").WithHint("put a copy in its place")
		}
		content, err := d.content(full)
		files = append(files, problem.File{Name: path.Join(name, inner), Content: content})
		return err
	})
	return files, err
}

// leadsOutside reports whether a link in a folder leads neither into that folder nor into those of the cases.
func (d *caseData) leadsOutside(link, folder string) bool {
	allowed := append([]string{store.WithoutLinks(folder)}, d.folders...)
	return !liesIn(store.WithoutLinks(link), allowed)
}

// content stands for the content of one file. Text is cleaned as an input is, unless the problem is raw.
func (d *caseData) content(path string) (store.Blob, error) {
	if known, ok := d.contents[path]; ok {
		return known, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return store.Blob{}, diag.FileError(path, err)
	}
	if !info.Mode().IsRegular() {
		return store.Blob{}, diag.Errorf(diag.Pos{File: path}, "not a regular file, nor a link to one")
	}
	content := store.File(path)
	head, err := content.Head(text.BinaryHeadSize)
	if err != nil {
		return store.Blob{}, err
	}
	if !d.raw && !text.IsBinary(head) {
		content = content.Cleaned()
	}
	d.contents[path] = content
	if isIgnored(filepath.Base(path)) || !liesIn(store.WithoutLinks(path), d.folders) {
		d.outside = append(d.outside, path)
	}
	return content, nil
}

// isDesktopLitter reports whether a file is one that a file manager has left.
func isDesktopLitter(name string) bool {
	return strings.HasPrefix(name, "._") || slices.Contains([]string{".DS_Store", "Thumbs.db", "desktop.ini"}, name)
}

func liesIn(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path, folder+string(filepath.Separator)) })
}

// fileNames checks the names of one case's files, or those of its output files, as they are added.
type fileNames struct {
	// reserved are the spec's own files for the input and the output.
	reserved problem.Files
	// isFolder has each name that is taken.
	isFolder map[string]bool
	count    int
}

func newFileNames(reserved problem.Files) *fileNames {
	return &fileNames{reserved: reserved, isFolder: map[string]bool{}}
}

func bothFileAndFolder(name string) error { return fmt.Errorf("%q is both a file and a folder", name) }

// add returns a name in its shortest form. The error says why the case cannot have that name.
func (n *fileNames) add(name string) (string, error) {
	name, err := problem.CleanFileName(name)
	if err != nil {
		return "", err
	}
	top, _, _ := strings.Cut(name, "/")
	isFolder, taken := n.isFolder[name]
	n.count++
	switch {
	case n.count > problem.MaxCaseFiles:
		return "", errors.New("a case has at most " + text.Number(problem.MaxCaseFiles) + " files")
	case top == n.reserved.Input || top == n.reserved.Output:
		return "", fmt.Errorf(`%q is taken by "files:" in the spec, and holds the case's input or output`, top)
	case isFolder:
		return "", bothFileAndFolder(name)
	case taken:
		return "", fmt.Errorf("the file %q is there twice", name)
	}
	n.isFolder[name] = false
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if isFolder, taken := n.isFolder[folder]; taken && !isFolder {
			return "", bothFileAndFolder(folder)
		}
		n.isFolder[folder] = true
	}
	return name, nil
}
