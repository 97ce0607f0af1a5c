package spec

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	problemsFolder  = "problems"
	casesFolder     = "cases"
	referenceFolder = "reference"
)

// FindWorkspace returns the absolute path of the nearest workspace at or above dir.
func FindWorkspace(dir string) (root string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if root = workspaceAbove(dir); root == "" {
		return "", diag.Errorf(diag.Pos{}, "not inside a workspace: no folder at or above %s has problems/ with cases/ or reference/", dir).
			WithHint(`make one with "gavel init"`)
	}
	return root, nil
}

// workspaceAbove lets one of cases/ and reference/ be absent, since Git does not keep empty folders.
func workspaceAbove(dir string) string {
	has := func(folder string) bool { return isDir(filepath.Join(dir, folder)) }
	for !has(problemsFolder) || !has(casesFolder) && !has(referenceFolder) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// List returns the ids of a workspace's problems in natural order.
func List(root string) ([]string, error) {
	known, err := specs(root)
	return sortedIDs(known), err
}

func sortedIDs(known map[string][]string) []string {
	return slices.SortedFunc(maps.Keys(known), text.NaturalCompare)
}

// specs gives each id its specs, of which there should be one.
func specs(root string) (map[string][]string, error) {
	dir := filepath.Join(root, problemsFolder)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, diag.FileError(dir, err)
	}
	known := map[string][]string{}
	for _, entry := range entries {
		if name := entry.Name(); isYAML(name) && !isLitter(name) && !entry.IsDir() {
			known[stem(name)] = append(known[stem(name)], filepath.Join(dir, name))
		}
	}
	return known, nil
}

// WorkspaceFolders lists the workspace around a path with its main folders, or nothing if there is none.
func WorkspaceFolders(path string) []string {
	root := workspaceAbove(path)
	if root == "" {
		return nil
	}
	return []string{root, filepath.Join(root, problemsFolder), filepath.Join(root, casesFolder), filepath.Join(root, referenceFolder)}
}
