package program

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// readFolder takes a folder's files, and finds the program among them.
func (r *reader) readFolder() error {
	if err := filepath.WalkDir(r.root, r.addFolderEntry); err != nil {
		return err
	}
	if r.Language == nil {
		r.Language = r.folderLanguage()
	}
	if r.Language == nil || r.Language.ID != Scripts && !slices.ContainsFunc(r.Files, r.IsSource) {
		return diag.Errorf(diag.Pos{File: r.root}, "the folder holds no source file in a known language").
			WithHint(`"gavel doctor" lists the languages`)
	}
	r.decodeFiles(r.Files)
	if !r.source.AllFiles {
		r.narrowToProgram()
	}
	decoded := len(r.Files)
	if err := r.addNamedFiles(r.root); err != nil {
		return err
	}
	r.decodeFiles(r.Files[decoded:])
	return nil
}

// addFolderEntry takes everything but hidden files, what builds leave behind, and case data.
func (r *reader) addFolderEntry(path string, entry fs.DirEntry, err error) error {
	if err != nil {
		return diag.FileError(path, err)
	}
	if path == r.root {
		return nil
	}
	name := entry.Name()
	if strings.HasPrefix(name, ".") || !r.mayRead(path) || slices.Contains([]string{"__pycache__", "__MACOSX", "target"}, name) {
		if entry.IsDir() {
			return filepath.SkipDir
		}
		return nil
	}
	target, ok := r.resolve(path)
	if !ok || isCaseData(target) {
		return nil
	}
	// Anything but code could give the answers away, if it is in the problem's folder or a link leads out to it.
	isCode := r.languages.IsCode(name) && r.languages.IsCode(target)
	if !isCode && (slices.Contains(r.private, r.root) || !within(target, r.root)) {
		return nil
	}
	return r.add(strings.TrimPrefix(path, r.root+"/"), target)
}

// folderLanguage is the language of the program in a folder. If no source stands
// out as the program, it is the language that most of the sources are in.
func (r *reader) folderLanguage() *Language {
	commonest := r.languages.ForFiles(r.Files)
	isInOtherLanguage := func(f File) bool {
		language := r.languages.forSource(f.Name, f.Data)
		return language != nil && language != commonest
	}
	if r.source.AllFiles || !slices.ContainsFunc(r.Files, isInOtherLanguage) {
		return commonest
	}
	found := Find(r.languages.sourceFiles(r.Files), r.findOptions())
	// Any script can start, so it stands out only by its name. It may be a tool beside functions for a driver.
	if found.Start != nil && !found.isTied && (found.Start.hasMain() || found.score > 0 || r.Entry != "") {
		return found.Start.Language
	}
	withoutTests := r.languages.ForFiles(lists.Filter(r.Files, func(f File) bool { return !isSpareName(f.Name) }))
	if withoutTests == nil || withoutTests.isShell() {
		return commonest
	}
	return withoutTests
}

// findOptions makes Find start from the file or the class that the user has named.
func (r *reader) findOptions() FindOptions {
	if r.Entry == "" {
		return FindOptions{}
	}
	class := topLevelClass(r.Entry)
	return FindOptions{MayStart: func(s *SourceFile) bool {
		return s.Name == r.Entry || s.Language.isJVM() && slices.Contains(s.outline().defines, class)
	}}
}

// narrowToProgram makes the bundle start from the program that Find picks, and sets aside the sources that would
// break its build. If no source is plainly the program, the bundle stays whole and the build has the last word.
func (r *reader) narrowToProgram() {
	language := r.Language
	if lists.Count(r.Files, r.IsSource) == 1 || r.isProject() && language.prepare != goLibrary {
		return // A project file says for itself what is built.
	}
	sources := Languages{language}.sourceFiles(r.Files)
	found := Find(sources, r.findOptions())
	if found.Start == nil || found.isTied || !found.Start.isProgram() {
		return
	}
	if r.Entry == "" && len(found.Alternatives) > 0 {
		r.startFrom(found.Start.File)
	}
	// Where a build starts from one file, the others do no harm, and the program may read them as it runs.
	if language.hasPlaceholder("main") || !found.Start.hasMain() {
		return
	}
	for _, s := range sources {
		if s.Language != nil && r.IsSource(s.File) && !slices.Contains(found.Parts, s) {
			r.leaveOut(s)
		}
	}
	r.Files = lists.Filter(r.Files, func(f File) bool { return !hasFile(r.leftOut, f.Name) })
}

// leaveOut sets a source aside. One that has no main function might have done its work when the
// program started, by an initialiser, so the user is told.
func (r *reader) leaveOut(s *SourceFile) {
	r.leftOut = append(r.leftOut, s.File)
	if !s.hasMain() && syntaxOf(s.Language).linksAll && isSpareName(s.Name) {
		warning := diag.Warningf(diag.Pos{File: s.Origin}, "not built: it is named like a test or a spare copy, and nothing uses it")
		warning.Hint = "if the program needs it, give it another name"
		r.warnings = append(r.warnings, warning)
	}
}

func isCaseData(name string) bool {
	return slices.Contains([]string{".in", ".ans", ".out"}, strings.ToLower(filepath.Ext(name)))
}
