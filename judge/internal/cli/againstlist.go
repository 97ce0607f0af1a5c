package cli

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// programList collects the programs of one value of --against.
//
// A folder of loose programs cannot be told from a class that handed in loose files, so the list serves both. It starts
// with each entry of the folder as a program. Wherever "gavel grade" would mark something else, it takes that instead.
type programList struct {
	options classroom.WorkOptions
	// private are the problem's paths, from which no program may take a file.
	private []string
	// namesPath adds the path of the submissions to each student's name, to tell them from those of another path.
	namesPath bool

	programs []harden.Program
	findings []diag.Finding
}

// read fills the list. It is an error if there is no program.
func (l *programList) read(ctx context.Context) error {
	path := l.options.Submissions
	info, err := os.Stat(path)
	if err != nil {
		return diag.FileError(path, err)
	}
	if !info.IsDir() && !isZipFile(path) {
		return diag.Errorf(diag.Pos{File: path}, "--against takes a folder or a .zip file").
			WithHint(`to test one program, use "gavel stress"`)
	}
	class, err := classroom.FindWork(ctx, l.options)
	if err != nil {
		return err
	}
	if info.IsDir() && l.options.Roster == nil && lists.All(class, l.liesDirectlyInFolder) {
		l.addLoosePrograms()
	}
	namesakes := map[string]int{}
	for _, work := range class {
		namesakes[work.Name]++
	}
	for _, work := range class {
		l.addWork(work, l.nameOf(work.Student, namesakes[work.Name] > 1))
	}
	if len(l.programs) == 0 {
		return diag.Errorf(diag.Pos{File: path}, "there are no programs for %s in it", l.options.Problem.ID)
	}
	return nil
}

// liesDirectlyInFolder is false for work in a folder of many students' work, such as one for each problem.
func (l *programList) liesDirectlyInFolder(work classroom.Work) bool {
	folder := filepath.Clean(l.options.Submissions)
	return lists.All(work.Paths, func(path string) bool { return filepath.Dir(path) == folder })
}

// addLoosePrograms adds each entry of the folder that can be run as it is.
func (l *programList) addLoosePrograms() {
	// The folder has been listed before, so an error only says that it has no such entries.
	sources, _ := spec.ProgramsIn(l.options.Submissions)
	for _, source := range sources {
		if l.isDocumentOrArchive(source.Path) {
			continue
		}
		source.Encoding = l.options.Encoding
		l.programs = append(l.programs, harden.Program{Name: diag.Path(source.Path), Source: source})
	}
}

// isDocumentOrArchive reports whether a path is a file that is neither a source nor an executable.
func (l *programList) isDocumentOrArchive(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() || l.options.Languages.ForFile(path) != nil {
		return false
	}
	return info.Mode()&0o111 == 0 || isZipFile(path)
}

// nameOf returns the student's name, with what it takes to tell it from another.
func (l *programList) nameOf(student classroom.Student, hasNamesake bool) string {
	name := student.Name
	if hasNamesake && student.ID != "" {
		name += " (" + student.ID + ")"
	}
	if l.namesPath {
		name += " in " + diag.Path(l.options.Submissions)
	}
	return name
}

// addWork makes sure that the list has the student's program, or else a warning if it could not be read.
func (l *programList) addWork(work classroom.Work, name string) {
	isTheirs := func(p harden.Program) bool { return slices.Contains(work.Paths, p.Source.Path) }
	if work.IsExported {
		l.programs = slices.DeleteFunc(l.programs, isTheirs)
	}
	loose := lists.Filter(l.programs, isTheirs)
	if work.Unreadable != "" && len(loose) == 0 {
		const message = "the work of %s was not tried: %s"
		l.findings = append(l.findings, diag.Warningf(diag.Pos{}, message, text.Visible(name), text.Visible(work.Unreadable)))
	}
	isMarked := func(p harden.Program) bool { return l.readsAs(p.Source, work.Program) }
	if work.Program == nil || slices.ContainsFunc(loose, isMarked) {
		return
	}
	marked := harden.Program{Name: name, Student: work.Name, Source: program.Source{Packed: work.Program.Pack()}}
	if len(work.Paths) == 1 && len(loose) == 1 {
		marked.Name = loose[0].Name
		l.programs[slices.IndexFunc(l.programs, isTheirs)] = marked
		return
	}
	l.programs = append(l.programs, marked)
}

// readsAs reports whether a loose file or folder, taken as it is, is the program that would be marked.
func (l *programList) readsAs(loose program.Source, marked *program.Bundle) bool {
	bundle, err := l.options.Languages.Read(loose, l.private)
	if err != nil || bundle == nil || bundle.Language != marked.Language {
		return false
	}
	info, err := os.Stat(loose.Path)
	if err == nil && !info.IsDir() {
		// A file brings along the modules beside it, which would be taken for other students' work.
		return bytes.Equal(bundle.Files[0].Data, marked.Files[0].Data)
	}
	return slices.Equal(sourceTexts(bundle), sourceTexts(marked))
}

// sourceTexts returns the contents of a program's sources, sorted.
func sourceTexts(bundle *program.Bundle) []string {
	texts := lists.Map(lists.Filter(bundle.Files, bundle.IsSource), func(f program.File) string { return string(f.Data) })
	slices.Sort(texts)
	return texts
}
