package native

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// programWriter saves programs in the stage, each under a name that is free in any letter case.
type programWriter struct {
	*draft
	helpers map[*program.Source]helperYAML // those that have been saved
	taken   map[string]store.Digest        // the content at each path, in lower case; zero for a folder
}

func newProgramWriter(d *draft) *programWriter {
	return &programWriter{draft: d, helpers: map[*program.Source]helperYAML{}, taken: map[string]store.Digest{}}
}

// relativeToSpec turns a path in the workspace into one that a spec can use.
func relativeToSpec(name string) string {
	if rest, ok := strings.CutPrefix(name, "problems/"); ok {
		return rest
	}
	return "../" + name
}

// helper saves one of the problem's own programs, unless that has been done, and returns its entry in the spec.
func (w *programWriter) helper(h problem.Helper) helperYAML {
	entry, ok := w.helpers[h.Source]
	if !ok {
		bundle, err := w.read(*h.Source)
		w.stage.record(err)
		saved := w.save(w.stage.problemFolder(), *h.Source, bundle.Files)
		entry = helperYAML{Program: relativeToSpec(saved), Language: h.Source.Language, Entry: bundle.Entry}
		w.helpers[h.Source] = entry
	}
	entry.Protocol = h.Protocol
	if h.ProtocolAssumed {
		entry.Protocol = ""
	}
	entry.Score = h.Scale
	entry.Args = h.Args
	return entry
}

// read returns a program as a build sees it. If the source is a single file, that comes first. A program that gavel cannot
// read as source code has no Language, and its files as they are, because it may be usable where the workspace is used.
func (w *programWriter) read(source program.Source) (*program.Bundle, error) {
	bundle, _ := w.Read(source) // an error that matters comes again from ReadFiles
	if bundle != nil {
		return bundle, nil
	}
	files, err := program.ReadFiles([]string{source.Path})
	return &program.Bundle{Files: files, Entry: source.Entry}, err
}

// include saves the files that are built with each submission in a language, and returns their entry in the spec.
func (w *programWriter) include(language string, include problem.Include) includeYAML {
	files, err := program.ReadFiles(include.Paths)
	w.stage.record(err)
	dir := path.Join(w.stage.problemFolder(), "include", safeName(language))
	for _, f := range files {
		f.Data = program.Substitute(f.Data, w.Problem.Submissions.Constants)
		w.saveFile(path.Join(dir, f.Name), f)
	}
	// Even an empty folder matters, because it keeps the default files from this language.
	if len(files) == 0 {
		w.stage.save(path.Join(dir, ".keep"), store.Blob{})
	}
	isDriver := func(f program.File) bool {
		return slices.Contains([]string{"main.py", "__main__.py", "index.py", "grader.py"}, strings.ToLower(f.Name))
	}
	mayBeLibrary := w.Problem.Submissions.IncludesMayBeLibraries && include.Entry == "" && include.Submission == ""
	if language == "python" && mayBeLibrary && !slices.ContainsFunc(files, isDriver) {
		include.Submission = "main.py" // the files are a library, so the program starts from the submission
	}
	return includeYAML{Files: []string{relativeToSpec(dir)}, Entry: include.Entry, Submission: include.Submission}
}

// solution saves a solution in dir, and returns its path. A spec cannot state a solution's language or entry, so the
// files are changed to imply them. An error says why the solution is lost.
func (w *programWriter) solution(dir string, s problem.Solution) (string, error) {
	bundle, err := w.read(s.Source)
	if err != nil {
		return "", err
	}
	if len(bundle.Files) == 0 {
		return "", errors.New("it has no files")
	}
	if bundle.Language == nil {
		return w.save(dir, s.Source, bundle.Files), nil
	}
	files, ok := withEntryAsMain(bundle)
	if !ok {
		w.lose("that the solution %s starts from %s: its entry is now worked out from its files", s.Name, bundle.Entry)
	}
	for i, f := range files {
		if bundle.Language.ID == "pypy" && bundle.IsSource(f) && w.Languages.ForFiles(files[i:i+1]) != bundle.Language {
			files[i].Data = append([]byte("#!/usr/bin/env pypy3\n"), f.Data...)
		}
	}
	if w.Languages.ForFiles(files) != bundle.Language {
		kept := w.save(path.Join(w.stage.problemFolder(), "unused"), s.Source, files)
		return "", fmt.Errorf("a spec cannot say that it is in %s; it is kept as %s", bundle.Language.Name, kept)
	}
	return w.save(dir, s.Source, files), nil
}

// withEntryAsMain returns a copy of a bundle's files, in which a Python entry is renamed to main.py if that is needed.
// It reports whether the files alone now tell where the program starts.
func withEntryAsMain(bundle *program.Bundle) ([]program.File, bool) {
	files := slices.Clone(bundle.Files)
	main := "main" + path.Ext(bundle.Entry)
	if bundle.Entry == "" || bundle.Entry == main || bundle.SoleSource() != "" {
		return files, true
	}
	index := func(name string) int {
		return slices.IndexFunc(files, func(f program.File) bool { return f.Name == name })
	}
	entry := index(bundle.Entry)
	if entry < 0 || main != "main.py" || index(main) >= 0 {
		return files, false
	}
	files[entry].Name = main
	return files, true
}

// save saves a program in dir, and returns its path. A single source is saved as a file, with its headers beside it
// for other programs to share. Anything else gets a folder.
func (w *programWriter) save(dir string, source program.Source, files []program.File) string {
	info, err := os.Stat(source.Path)
	isFolder := err == nil && info.IsDir()
	if !isFolder && len(files) > 0 && w.areSharedHeaders(dir, files[1:]) {
		name := safeName(path.Base(files[0].Name))
		target := w.freePath(dir, withoutExtension(name), path.Ext(name))
		w.saveFile(target, files[0])
		for _, header := range files[1:] {
			w.saveFile(path.Join(dir, header.Name), header)
		}
		return target
	}
	name := safeName(source.Name())
	if !isFolder {
		name = withoutExtension(name)
	}
	target := w.freePath(dir, name, "")
	w.taken[strings.ToLower(target)] = store.Digest{}
	for _, f := range program.WithoutOutsidePaths(files) {
		w.saveFile(path.Join(target, f.Name), f)
	}
	return target
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// areSharedHeaders reports whether all the files are headers that can lie directly in dir, beside what is there already.
func (w *programWriter) areSharedHeaders(dir string, files []program.File) bool {
	return lists.All(files, func(f program.File) bool {
		isHeader := path.Ext(f.Name) == ".h" || path.Ext(f.Name) == ".hpp"
		existing, taken := w.taken[strings.ToLower(path.Join(dir, f.Name))]
		fits := !taken || existing == store.Key(string(f.Data))
		return isHeader && f.Name == safeName(f.Name) && fits
	})
}

// freePath returns a path in dir that is neither taken nor reserved, with a number after the stem if that is needed.
func (w *programWriter) freePath(dir, stem, extension string) string {
	reserved := []string{dataFolder, "include", "statement", "unused"}
	name := stem + extension
	for n := 2; ; n++ {
		target := path.Join(dir, name)
		_, taken := w.taken[strings.ToLower(target)]
		if !taken && !slices.Contains(reserved, name) {
			return target
		}
		name = fmt.Sprint(stem, "_", n, extension)
	}
}

// saveFile saves one file, unless it is a shared one that is there already. An executable file stays executable.
func (w *programWriter) saveFile(name string, f program.File) {
	digest := store.Key(string(f.Data))
	if w.taken[strings.ToLower(name)] == digest && exists(w.stage.path(name)) {
		return
	}
	w.taken[strings.ToLower(name)] = digest
	w.stage.save(name, store.Bytes(f.Data))
	w.copies[name] = f.Origin
	original, err := os.Stat(f.Origin)
	if err == nil && original.Mode()&0o100 != 0 {
		w.stage.record(os.Chmod(w.stage.path(name), 0o755))
	}
}
