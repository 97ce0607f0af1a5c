package spec

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// solutionFolders lists the folders of solutions with a known verdict, in the order that they are shown.
func solutionFolders() []string {
	return []string{
		problem.AcceptedFolder, "partially_accepted", "wrong_answer", "time_limit_exceeded", "memory_limit_exceeded",
		"output_limit_exceeded", "run_time_error", "compile_error", "rejected",
	}
}

// findPrograms looks in reference/ID for the solutions, and for the reference unless the spec names it.
func (p *loader) findPrograms() error {
	dir := p.home(referenceFolder)
	if dir == "" {
		return nil
	}
	names, err := programNames(dir)
	if err != nil {
		return err
	}
	folders := solutionFolders()
	for _, name := range names {
		path := filepath.Join(dir, name)
		if hint := diag.DidYouMean(name, folders); hint != "" && !slices.Contains(folders, name) && isDir(path) {
			p.skip(path, hint, "the folder's name is not a verdict")
		}
	}
	for _, folder := range folders {
		if !slices.Contains(names, folder) {
			continue
		}
		solutions, err := programNames(filepath.Join(dir, folder))
		if err != nil {
			return err
		}
		for _, name := range solutions {
			source := program.Source{Path: filepath.Join(dir, folder, name)}
			p.Solutions = append(p.Solutions, problem.Solution{Name: folder + "/" + name, Source: source, Folder: folder, Expect: []problem.Expectation{problem.FolderExpectation(folder)}})
		}
	}
	if p.Reference != nil {
		return nil
	}
	return p.findReference(dir, names)
}

func (p *loader) findReference(dir string, names []string) error {
	mains := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.EqualFold(stem(name), "main") })
	switch len(mains) {
	case 0:
		for _, name := range names {
			if path := filepath.Join(dir, name); !isDir(path) {
				p.skip(path, "if this is the reference, rename it to main"+filepath.Ext(name),
					"the reference must be named main")
				break
			}
		}
		return nil
	case 1:
		p.Reference = &program.Source{Path: filepath.Join(dir, mains[0])}
		return nil
	}
	return diag.Errorf(diag.Pos{File: dir}, "there is more than one reference: %s", strings.Join(mains, ", ")).
		WithHint(`keep one and move the rest to accepted/, or choose with "reference:" in the spec`)
}

// ProgramsIn lists the programs in a folder, each a file or a folder of its own.
func ProgramsIn(dir string) ([]program.Source, error) {
	names, err := programNames(dir)
	if err == nil && len(names) == 0 {
		err = diag.Errorf(diag.Pos{File: dir}, "not a folder with programs in it")
	}
	var sources []program.Source
	for _, name := range names {
		sources = append(sources, program.Source{Path: filepath.Join(dir, name)})
	}
	return sources, err
}

// programNames lists the entries of dir that can be programs, in natural order.
func programNames(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.FileError(dir, err)
	}
	var names []string
	sources := map[string]bool{}
	for _, entry := range entries {
		if name := entry.Name(); !isLitter(name) && !isCompanion(name) {
			names = append(names, name)
			sources[stem(name)] = sources[stem(name)] || stem(name) != name
		}
	}
	// A file "main" beside main.cpp is what a compiler left.
	names = slices.DeleteFunc(names, func(name string) bool { return sources[name] && !isDir(filepath.Join(dir, name)) })
	slices.SortFunc(names, text.NaturalCompare)
	return names, nil
}

// isCompanion reports whether a file is of a kind that lies beside programs without being one.
func isCompanion(name string) bool {
	switch extension(name) {
	case ".h", ".hpp", ".o", ".obj", ".exe", ".class", ".pyc", ".test", ".mod", ".sum",
		".md", ".txt", ".yaml", ".yml", ".json", ".in", ".ans", ".out", ".log":
		return true
	}
	return strings.HasSuffix(name, "_test.go") || name == "README"
}
