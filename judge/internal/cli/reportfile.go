package cli

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// reportKind tells the report of one flag from other files.
type reportKind struct {
	extension string
	// mark is a text near the start of every such report.
	mark string
}

// reportKinds has the kind of each flag that names a report.
func reportKinds() map[string]reportKind {
	return map[string]reportKind{
		"csv":        {".csv", "student,id,file,language,"},
		"html":       {".html", `content="default-src 'none'; style-src 'sha256-`},
		"junit":      {".xml", "<testsuites"},
		"gradescope": {".json", "{\n  \"score\": "},
	}
}

// checkReportFiles checks the paths that the named flags give, so that a report which could not be written fails the
// command before its work. It also keeps the reports away from the inputs, which are the files and folders to be read.
func (f flagValues) checkReportFiles(inputs []string, names ...string) error {
	flagOf := map[string]string{}
	for _, name := range names {
		path := f.String(name)
		if path == "" {
			continue
		}
		pos := diag.Pos{File: path}
		other, taken := flagOf[realPath(path)]
		if taken {
			return diag.Errorf(pos, "--%s and --%s name the same file", other, name)
		}
		flagOf[realPath(path)] = name

		if overwritesInput(path, reportKinds()[name], inputs) {
			return diag.Errorf(pos, "--%s would write over this, which is also to be read", name).
				WithHint("give the report another name")
		}
		file, err := os.Stat(path)
		if err == nil && !file.Mode().IsRegular() {
			return diag.Errorf(pos, "--%s takes the name of a plain file", name)
		}
		folder, err := os.Stat(filepath.Dir(path))
		if err != nil || !folder.IsDir() {
			return diag.Errorf(pos, "--%s: there is no folder %s", name, filepath.Dir(path))
		}
		if err := store.CheckFileWritable(path); err != nil {
			return err
		}
	}
	return nil
}

// overwritesInput reports whether a report's path is that of an input, or of a file in an input folder. An earlier
// report may lie in such a folder, which is often the working one. It is known by its content or, at the top of the
// folder, by its extension.
func overwritesInput(path string, kind reportKind, inputs []string) bool {
	written, err := os.Stat(path)
	if err != nil {
		return false
	}
	target := realPath(path)
	head, _ := store.File(path).Head(min(written.Size(), 1024)) // A file that cannot be read is not known to be a report.
	hasMark := bytes.Contains(head, []byte(kind.mark))
	hasExtension := strings.EqualFold(filepath.Ext(target), kind.extension)
	return slices.ContainsFunc(inputs, func(input string) bool {
		read, err := os.Stat(input)
		switch {
		case err != nil:
			return false
		case os.SameFile(read, written):
			return true
		case !read.IsDir() || !isInside(target, input):
			return false
		}
		isReport := hasMark || hasExtension && filepath.Dir(target) == realPath(input)
		return !isReport
	})
}

// problemPaths lists the files and folders that a problem is read from, and those of the other problems in its workspace.
func problemPaths(p *problem.Problem) []string {
	paths := slices.Concat(p.Sources(), workspaceParts(p.Path), []string{p.Statement, filepath.Join(p.Path, "problem.xml")})
	for _, c := range p.Cases {
		paths = append(paths, c.Pos.File)
	}
	return lists.Unique(paths)
}

// workspaceParts lists the folders of problems, cases and solutions in the workspace around a path, if there is one.
func workspaceParts(path string) []string {
	folders := spec.WorkspaceFolders(realPath(path))
	return folders[min(1, len(folders)):] // The first is the workspace itself.
}

// isInside reports whether a path is another, or lies below it. An empty path is neither.
func isInside(inner, outer string) bool {
	if inner == "" || outer == "" {
		return false
	}
	relative, err := filepath.Rel(realPath(outer), realPath(inner))
	return err == nil && filepath.IsLocal(relative)
}

// realPath returns the absolute path without links. Its last elements need not exist.
func realPath(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil && filepath.Dir(path) != path {
		return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
	}
	if filepath.IsAbs(resolved) {
		return resolved
	}
	workingDir, _ := syscall.Getwd() // Without a working folder, no relative path can be written either.
	return filepath.Join(workingDir, resolved)
}

// renderers has, for each flag that names a report, the function that makes its content.
type renderers map[string]func() ([]byte, error)

// writeReports replaces the files that the given flags name, and writes some others with them. If it fails,
// no file has changed.
func (f flagValues) writeReports(reports renderers, others ...store.Write) error {
	writes := slices.Clone(others)
	for _, name := range slices.Sorted(maps.Keys(reports)) {
		path := f.String(name)
		if path == "" {
			continue
		}
		content, err := reports[name]()
		if err != nil {
			return err
		}
		writes = append(writes, store.Write{Path: path, Data: content, Replace: true})
	}
	return store.WriteAll(writes...)
}
