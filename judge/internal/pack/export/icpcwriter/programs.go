package icpcwriter

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// addProgramFiles copies a program's files into a folder.
func addProgramFiles(out *export.Package, folder string, files []program.File) {
	isUnsafe := func(name string) bool { return name != safeName(name) }
	for _, f := range files {
		name := path.Join(folder, f.Name)
		isScript := f.Name == "build" || f.Name == "run"
		out.Files = append(out.Files, export.File{Name: name, Content: store.Bytes(withoutIgnoreTag(f)), Executable: isScript})
		if slices.ContainsFunc(strings.Split(f.Name, "/"), isUnsafe) {
			out.Lose("name", "judges may pass over %s, whose name has characters that the format forbids", name)
		}
	}
}

// withoutIgnoreTag returns a file's content without the build tag "ignore". The tag hides a Go file from the module
// around the workspace, and would also hide it from a judge's build.
func withoutIgnoreTag(f program.File) []byte {
	if path.Ext(f.Name) != ".go" {
		return f.Data
	}
	return regexp.MustCompile(`(?m)^(//go:build|// \+build) ignore$`).ReplaceAll(f.Data, nil)
}

// usedFiles lists the files that a build of the bundle uses. A Go folder's tests and ignored files are left out.
func usedFiles(b *program.Bundle) []program.File {
	if b.Language.ID != "go" || len(b.Files) == 1 {
		return b.Files
	}
	return slices.DeleteFunc(slices.Clone(b.Files), func(f program.File) bool {
		return strings.HasSuffix(f.Name, "_test.go") || len(withoutIgnoreTag(f)) < len(f.Data)
	})
}

// sourceNames lists the files that the compiler is given.
func sourceNames(b *program.Bundle) []string {
	return lists.Map(lists.Filter(usedFiles(b), b.IsSource), func(f program.File) string { return f.Name })
}

// fileIndex returns the position of the file with a name, or -1.
func fileIndex(files []program.File, name string) int {
	return slices.IndexFunc(files, func(f program.File) bool { return f.Name == name })
}

// isPortable reports whether every judge can build the bundle as it is, without scripts from gavel.
func isPortable(b *program.Bundle) bool {
	switch b.Language.ID {
	case "c", "cpp", program.Scripts:
		return true
	case "python", "pypy":
		return len(sourceNames(b)) == 1
	}
	return false
}
