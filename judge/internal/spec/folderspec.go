package spec

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// folderSpecName is the name of the spec that a folder of cases may hold.
const folderSpecName = "gavel.yaml"

// isFolderSpec reports whether a file is the spec of the folder that holds it. Such a spec is no case set, and
// does not say where its cases are. One that cannot be parsed counts too, so that its fault is reported.
func isFolderSpec(path string) bool {
	if filepath.Base(path) != folderSpecName {
		return false
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || isWorkspaceSpec(path) {
		return false
	}
	root, _ := yamlnode.ReadFile(path) // After an error, the root is not present.
	if isMeantAsCaseSet(path, root) {
		return false
	}
	isCasesKey := func(pair yamlnode.Pair) bool { return pair.Name == "cases" }
	return !root.IsMapping() || !slices.ContainsFunc(root.Pairs(), isCasesKey)
}

// isWorkspaceSpec reports whether a path is that of a spec among the problems of a workspace.
func isWorkspaceSpec(path string) bool {
	root := workspaceAbove(path)
	return root != "" && filepath.Dir(path) == filepath.Join(root, problemsFolder) && isYAML(path)
}

// loadFolder reads a folder of cases, with its own spec if it has one.
func loadFolder(dir string) (*problem.Problem, error) {
	path := filepath.Join(dir, folderSpecName)
	if isFolderSpec(path) {
		return loadSpec(path)
	}
	return LoadCases(dir)
}

// LoadCases reads a problem that is only the cases in a folder, whose path is absolute. It reads no spec.
func LoadCases(dir string) (*problem.Problem, error) {
	l := newLoader(dir, filepath.Base(dir))
	l.problem.Storage.IsPlainFolder = true
	if err := l.loadCases([]string{dir}); err != nil {
		return nil, err
	}
	l.noteStorage()
	return l.problem, nil
}
