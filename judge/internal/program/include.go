package program

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// A submission is joined to the files that a problem includes in one of three ways:
//   - Driver.Fit, if a spec includes a driver, as startsDriver decides. It picks the submission's sources and may edit them.
//   - Bundle.WithForMake, if make builds the submission.
//   - Bundle.With in any other case: for a library, for a package's files, and for a reference that does not fit the driver.
//     It edits no source, so IsLibrary and adaptToIncluded ask only where the program starts, which fewer names settle.

// ReadFiles loads each file under its own name, and the files below each folder under their names within it.
func ReadFiles(paths []string) ([]File, error) {
	r := reader{Bundle: &Bundle{}}
	for _, given := range paths {
		root, err := filepath.EvalSymlinks(given)
		if err != nil {
			return nil, diag.FileError(given, err)
		}
		r.root = root
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return diag.FileError(path, err)
			case !isRegular(path) || strings.HasPrefix(entry.Name(), "."):
				return nil
			case path == root:
				return r.add(filepath.Base(given), path)
			}
			return r.add(strings.TrimPrefix(path, root+"/"), path)
		})
		if err != nil {
			return nil, err
		}
	}
	return r.Files, nil
}

// IsLibrary reports whether the files that a problem includes are only a library for the bundle:
// the language starts from a file, and none of them is named like a driver.
func (b *Bundle) IsLibrary(included []File) bool {
	isNamedAsStart := func(f File) bool { return isMainName(f.Name) || strings.EqualFold(stem(f.Name), "grader") }
	return slices.Contains(b.Language.run.placeholders(), "main") && !slices.ContainsFunc(included, isNamedAsStart)
}

// With returns the bundle with the files that a problem includes, which win any clash of names.
// If the bundle has only one source, that is renamed: to sourceName if it is not empty, or else to avoid a clash.
func (b *Bundle) With(included []File, sourceName string) *Bundle {
	joined := *b
	joined.Files = slices.Clone(b.Files)
	joined.warnings = slices.Clip(b.warnings)
	var added []File
	for _, file := range included {
		file.Included = true
		added = append(added, joined.decoded(file, ""))
	}
	joined.adaptToIncluded(added)
	sole := joined.SoleSource()
	if b.isFromOneFile {
		sole = b.Files[0].Name // The others came along with it, and may be stand-ins for the problem's files.
	}
	if sole != "" {
		file := &joined.Files[slices.IndexFunc(joined.Files, func(f File) bool { return f.Name == sole })]
		if sourceName != "" {
			file.Name = sourceName
		} else if hasFile(added, sole) {
			file.Name = filepath.Join(filepath.Dir(sole), "submitted_"+filepath.Base(sole))
		}
		if joined.entryIsGuessed && joined.Entry == sole {
			joined.Entry = file.Name
		}
	}
	joined.Files = append(lists.Filter(joined.Files, func(f File) bool { return !hasFile(added, f.Name) }), added...)
	return &joined
}

// adaptToIncluded corrects what Find decided without knowing of the included files. If they
// hold a driver, the program starts there, and it may need sources that were left out.
func (b *Bundle) adaptToIncluded(included []File) {
	language := Languages{b.Language}
	sources := language.sourceFiles(included)
	startsProgram := func(s *SourceFile) bool { return s.isProgram() || s.canStart() && isMainName(s.Name) }
	if b.entryIsGuessed && slices.ContainsFunc(sources, startsProgram) {
		b.Entry = ""
	}
	parts := slices.Concat(sources, language.sourceFiles(b.Files))
	for _, s := range withNeeded(parts, language.sourceFiles(b.leftOut))[len(parts):] {
		b.Files = append(b.Files, s.File)
	}
	b.leftOut = lists.Filter(b.leftOut, func(f File) bool { return !hasFile(b.Files, f.Name) })
}
