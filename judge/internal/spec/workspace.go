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
	dir, err = filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	root = workspaceAbove(dir)
	if root == "" {
		const message = "not inside a workspace: no folder at or above %s has problems/ with cases/ or reference/"
		return "", diag.Errorf(diag.Pos{}, message, dir).WithHint(`make one with "gavel init"`)
	}
	return root, nil
}

// workspaceAbove returns the nearest workspace at or above dir, or "". One of cases/ and reference/
// may be absent, because Git does not keep empty folders.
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
	known, err := specsByID(root)
	return sortedIDs(known), err
}

// problemsWithin returns the ids of the problems whose cases are in a folder, if that is a workspace or the cases/ of one.
func problemsWithin(dir string) []string {
	root := workspaceAbove(dir)
	if root == "" || dir != root && dir != filepath.Join(root, casesFolder) {
		return nil
	}
	ids, _ := List(root) // A folder that cannot be read offers nothing.
	if dir == root {
		return ids
	}
	return slices.DeleteFunc(ids, func(id string) bool { return !isDir(filepath.Join(dir, id)) })
}

func sortedIDs(known map[string][]string) []string {
	return slices.SortedFunc(maps.Keys(known), text.NaturalCompare)
}

// specsByID gives the paths of each id's specs. An id has two if both ID.yaml and ID.yml exist.
func specsByID(root string) (map[string][]string, error) {
	dir := filepath.Join(root, problemsFolder)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, diag.FileError(dir, err)
	}
	known := map[string][]string{}
	for _, entry := range entries {
		name := entry.Name()
		if isYAML(name) && !isIgnored(name) && !entry.IsDir() {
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
	return []string{
		root,
		filepath.Join(root, problemsFolder),
		filepath.Join(root, casesFolder),
		filepath.Join(root, referenceFolder),
	}
}
