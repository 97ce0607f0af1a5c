package exporting

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file searches a workspace for students before it is saved. The workspace is made only of what they may see, but
// a checker, a driver, a statement or a case's file is copied whole, and may hold, include or link to anything.

// shortestQuote is the fewest bytes, white space aside, that are not likely to be within another text by chance.
const shortestQuote = 24

// copiedFile is a file of the workspace that is a copy of one of the teacher's.
type copiedFile struct {
	name string // in the workspace
	// origin is the path that it was read from, and target that path with its links resolved.
	origin, target string
	// squeezed is its content without white space, so that a change of layout hides nothing.
	squeezed    []byte
	isStatement bool
	// isIncluded means that it is built with each submission.
	isIncluded bool
	// casePart is set if it is no file of its own, but a text of a visible case: "the input of the case a".
	casePart string
}

// subject is what a message at the file's origin calls it.
func (f copiedFile) subject() string { return cmp.Or(f.casePart, "this file") }

// secretSearch gathers what is found. An error keeps the workspace from being saved.
type secretSearch struct {
	files []copiedFile
	// caseParts are searched only for programs and YAML, since a visible case may rightly be like a hidden one.
	caseParts []copiedFile
	errs      []error
	warnings  []diag.Finding
	// These have the names of the files that have had an error, or a warning about a case. One for each is enough.
	refused, quotesCase map[string]bool
}

// searchForSecrets returns an error for each file that gives away a program or a hidden case of any of the problems,
// and a warning for each that may.
func searchForSecrets(ctx context.Context, workspace *export.Package, all []studentProblem) ([]diag.Finding, error) {
	files, err := readCopiedFiles(workspace, all)
	if err != nil {
		return nil, err
	}
	s := &secretSearch{files: files, caseParts: readCaseParts(all), refused: map[string]bool{}, quotesCase: map[string]bool{}}
	for _, p := range all {
		for _, secret := range secretPrograms(p) {
			s.findProgram(secret)
		}
		if err := s.findHiddenCases(ctx, p); err != nil {
			return nil, err
		}
		s.findOwnPaths(workspace, p)
	}
	s.findLinks()
	return s.warnings, errors.Join(s.errs...)
}

func readCopiedFiles(workspace *export.Package, all []studentProblem) ([]copiedFile, error) {
	var files []copiedFile
	for _, file := range workspace.Files {
		for _, p := range all {
			origin, isCopy := p.written.Copies[file.Name]
			if !isCopy {
				continue
			}
			data, err := file.Content.Cleaned().ReadAll()
			if err != nil {
				return nil, err
			}
			files = append(files, copiedFile{
				name: file.Name, origin: origin, target: store.WithoutLinks(origin), squeezed: squeeze(data),
				isStatement: p.isStatement(file.Name),
				isIncluded:  strings.HasPrefix(file.Name, "problems/"+p.written.ID+"/include/"),
			})
		}
	}
	return files, nil
}

// refuse records that a file gives something away.
func (s *secretSearch) refuse(file copiedFile, format string, args ...any) {
	if s.refused[file.name] {
		return
	}
	s.refused[file.name] = true
	hint := "move it out of the folder that students get, and let no program that they get include it or link to it"
	if file.isStatement {
		hint = "take it out of the statement"
	} else if file.casePart != "" {
		hint = `give the case other data, or "visible: false"`
	}
	fault := diag.Errorf(diag.Pos{File: file.origin}, "students would get %s, and it %s", file.subject(), fmt.Sprintf(format, args...))
	s.errs = append(s.errs, fault.WithHint(hint))
}

// warn records that a file may give something away.
func (s *secretSearch) warn(file copiedFile, format string, args ...any) {
	warning := diag.Warningf(diag.Pos{File: file.origin}, "students get %s, and it %s", file.subject(), fmt.Sprintf(format, args...))
	if !s.refused[file.name] && !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

// findLinks warns of each file whose content comes through a link, since its folder does not show what it holds.
func (s *secretSearch) findLinks() {
	for _, file := range s.files {
		info, err := os.Lstat(file.origin)
		if err == nil && info.Mode()&os.ModeSymlink != 0 {
			s.warn(file, "is a link: they get a copy of %s", diag.Path(file.target))
		}
	}
}

// findOwnPaths warns if the workspace names the folder of the problem or the user's home, as a flag or a script may.
func (s *secretSearch) findOwnPaths(workspace *export.Package, p studentProblem) {
	const largest = 1 << 20
	home, _ := os.UserHomeDir() // Without a home, there is one path less to look for.
	folders := append([]string{home}, p.Problem.Storage.HiddenFolders...)
	folders = lists.Filter(folders, func(folder string) bool { return strings.Count(folder, "/") >= 2 })
	var naming []string
	for _, file := range workspace.Files {
		if !strings.HasPrefix(file.Name, "problems/"+p.written.ID+"/") && file.Name != "problems/"+p.written.ID+".yaml" {
			continue
		}
		data, _ := file.Content.Head(largest) // A file that cannot be read fails when it is saved.
		if slices.ContainsFunc(folders, func(folder string) bool { return bytes.Contains(data, []byte(folder+"/")) }) {
			naming = append(naming, file.Name)
		}
	}
	if len(naming) > 0 {
		warning := diag.Warningf(diag.Pos{}, "a path of this machine, which students do not have, is in %s", text.ListSome(naming, mostNamed))
		s.warnings = append(s.warnings, warning)
	}
}

// mostNamed is how many files or cases one warning names.
const mostNamed = 3

// squeeze returns a text without its white space. Unlike bytes.Map, it leaves bytes that are not UTF-8 as they are.
func squeeze(data []byte) []byte { return bytes.Join(bytes.Fields(data), nil) }
