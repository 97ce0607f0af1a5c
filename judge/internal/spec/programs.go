package spec

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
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

// findSolutions lists the known solutions in reference/ID, which is dir and holds the given names.
func findSolutions(dir string, names []string, w *warnings) ([]problem.Solution, error) {
	folders := solutionFolders()
	for _, name := range names {
		path := filepath.Join(dir, name)
		hint := diag.DidYouMean(name, folders)
		if hint != "" && !slices.Contains(folders, name) && isDir(path) {
			w.skip(path, hint, "the folder's name is not a verdict")
		}
	}
	var solutions []problem.Solution
	for _, folder := range folders {
		if !slices.Contains(names, folder) {
			continue
		}
		programs, err := programNames(filepath.Join(dir, folder))
		if err != nil {
			return nil, err
		}
		for _, name := range programs {
			solutions = append(solutions, problem.Solution{
				Name:   folder + "/" + name,
				Folder: folder,
				Source: program.Source{Path: filepath.Join(dir, folder, name)},
				Expect: []problem.Expectation{problem.FolderExpectation(folder)},
			})
		}
	}
	return solutions, nil
}

// findReference returns the one program called main among the names in dir, or nil if there is none.
func findReference(dir string, names []string, w *warnings) (*program.Source, error) {
	mains := lists.Filter(names, func(name string) bool { return strings.EqualFold(stem(name), "main") })
	if len(mains) > 1 {
		return nil, diag.Errorf(diag.Pos{File: dir}, "there is more than one reference: %s", strings.Join(mains, ", ")).
			WithHint(`keep one and move the rest to accepted/, or choose with "reference:" in the spec`)
	}
	if len(mains) == 1 {
		return &program.Source{Path: filepath.Join(dir, mains[0])}, nil
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if !isDir(path) {
			w.skip(path, "if this is the reference, rename it to main"+filepath.Ext(name), "the reference must be named main")
			break
		}
	}
	return nil, nil
}

// ProgramsIn lists the programs in a folder, each a file or a folder of its own.
func ProgramsIn(dir string) ([]program.Source, error) {
	names, err := programNames(dir)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, diag.Errorf(diag.Pos{File: dir}, "not a folder with programs in it")
	}
	var sources []program.Source
	for _, name := range names {
		sources = append(sources, program.Source{Path: filepath.Join(dir, name)})
	}
	return sources, nil
}

// programNames lists the entries of dir that can be programs, in natural order.
func programNames(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.FileError(dir, err)
	}
	var names []string
	hasSource := map[string]bool{} // The keys are the stems of the names that have an extension.
	for _, entry := range entries {
		name := entry.Name()
		if isIgnored(name) || isNeverAProgram(name) {
			continue
		}
		names = append(names, name)
		if stem(name) != name {
			hasSource[stem(name)] = true
		}
	}
	// A file "main" beside main.cpp is what a compiler left.
	names = slices.DeleteFunc(names, func(name string) bool { return hasSource[name] && !isDir(filepath.Join(dir, name)) })
	slices.SortFunc(names, text.NaturalCompare)
	return names, nil
}

// isNeverAProgram reports whether a file is of a kind that lies beside programs without being one.
func isNeverAProgram(name string) bool {
	switch extension(name) {
	case ".h", ".hpp", ".o", ".obj", ".exe", ".class", ".pyc", ".test", ".mod", ".sum",
		".md", ".txt", ".yaml", ".yml", ".json", ".in", ".ans", ".out", ".log":
		return true
	}
	return strings.HasSuffix(name, "_test.go") || name == "README"
}
