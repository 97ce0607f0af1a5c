package spec

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec/casename"
	"github.com/gavel-judge/gavel/judge/internal/spec/sourcename"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// SourceComment starts the line of a spec that says where the problem came from.
const SourceComment = "# source: "

// ProblemsFor returns the problems that a source file may be meant for, by its name and its place. Each is written as
// Load takes it in workingDir. Both paths are absolute. It takes the first of these places that has any:
//
//  1. the workspace around the source, or else that around workingDir;
//  2. a folder of cases that is named like the source, beside it or in its folder of tests;
//  3. its folder of tests, unless gavel has saved something in its own folder, which holds that one too;
//  4. its own folder.
func ProblemsFor(source, workingDir string) ([]string, error) {
	dir := filepath.Dir(source)
	root := cmp.Or(workspaceAbove(dir), workspaceAbove(workingDir))
	if root != "" {
		found, err := workspaceProblemsFor(source, root, workingDir)
		if err != nil || len(found) > 0 {
			return found, err
		}
	}
	found := caseFoldersFor(source)
	return lists.Map(found, func(path string) string { return asArgument(path, workingDir) }), nil
}

func workspaceProblemsFor(source, root, workingDir string) ([]string, error) {
	known, err := specsByID(root)
	if err != nil {
		return nil, err
	}
	name := sourcename.Source{Stem: stem(filepath.Base(source))}
	if dir := filepath.Dir(source); dir != root {
		name.Folder = filepath.Base(dir)
	}
	inside, isReference := strings.CutPrefix(source, filepath.Join(root, referenceFolder)+"/")
	id, _, hasFolder := strings.Cut(inside, "/")
	if isReference && hasFolder {
		name = sourcename.Source{Stem: id}
	}
	candidates := lists.Map(sortedIDs(known), func(id string) sourcename.Candidate {
		return sourcename.Candidate{ID: id, Aliases: aliasesIn(known[id][0]), URL: sourceOf(known[id][0])}
	})
	knownByID := root == workspaceAbove(workingDir)
	return lists.Map(sourcename.Match(name, candidates), func(c sourcename.Candidate) string {
		if knownByID {
			return c.ID
		}
		return asArgument(known[c.ID][0], workingDir)
	}), nil
}

// sourceOf returns what the comment at the start of a spec gives as its source, or "".
func sourceOf(path string) string {
	const enough = 4 << 10
	if !isRegularFile(path) {
		return ""
	}
	head, _ := store.TextFile(path).Head(enough) // Load reports a spec that cannot be read.
	for line := range strings.Lines(string(head)) {
		if source, ok := strings.CutPrefix(line, SourceComment); ok {
			return strings.TrimSpace(source)
		}
	}
	return ""
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// caseFoldersFor returns the folders near a source that may hold its cases.
func caseFoldersFor(source string) []string {
	dir := filepath.Dir(source)
	folders := subfolders(dir)
	testFolders := lists.Filter(folders, isTestFolder)
	named := lists.Filter(folders, func(path string) bool { return !isTestFolder(path) })
	for _, folder := range testFolders {
		named = append(named, subfolders(folder)...)
	}
	named = slices.DeleteFunc(named, isSavedSet)
	candidates := lists.Map(lists.Unique(lists.Map(named, filepath.Base)), func(name string) sourcename.Candidate {
		return sourcename.Candidate{ID: name}
	})
	matches := sourcename.Match(sourcename.Source{Stem: stem(filepath.Base(source)), NoPrefix: true}, candidates)
	found := lists.Filter(named, func(path string) bool {
		isThis := func(c sourcename.Candidate) bool { return c.ID == filepath.Base(path) }
		return slices.ContainsFunc(matches, isThis) && holdsCasesAtAnyDepth(path)
	})
	if len(found) > 0 {
		return found
	}
	found = lists.Filter(testFolders, func(folder string) bool { return holdsCasesOf(source, folder) })
	isWorkspace := len(problemsWithin(dir)) > 0
	if !isWorkspace && (len(found) == 0 || replacesTestFolders(dir, found)) && holdsCasesOf(source, dir) {
		return []string{dir}
	}
	return found
}

// replacesTestFolders reports whether a folder is the problem in place of its folders of tests. It is if gavel has saved
// something in it, unless that would leave out the spec of one of those, or bring in the cases of some other folder.
func replacesTestFolders(dir string, testFolders []string) bool {
	if len(savedParts(dir)) == 0 || slices.ContainsFunc(testFolders, hasFolderSpec) {
		return false
	}
	return !slices.ContainsFunc(subfolders(dir), func(folder string) bool {
		return !slices.Contains(testFolders, folder) && !isSavedSet(folder) && holdsCasesAtAnyDepth(folder)
	})
}

// savedParts lists what gavel saves in a folder that is given as the problem: its spec, and its sets of new cases.
func savedParts(dir string) []string {
	parts := lists.Filter(subfolders(dir), func(folder string) bool { return isSavedSet(folder) && len(casesAtTop(folder)) > 0 })
	if hasFolderSpec(dir) {
		parts = append(parts, filepath.Join(dir, folderSpecName))
	}
	return parts
}

func isSavedSet(path string) bool {
	return slices.Contains([]string{problem.AddedSet, problem.StressSet, problem.HardenedSet}, filepath.Base(path))
}

func hasFolderSpec(dir string) bool { return isFolderSpec(filepath.Join(dir, folderSpecName)) }

// LeftOutBeside lists the spec and the cases in a source's own folder, which are no part of a problem.
// An input without an answer does not count, since it may be there for "run --input".
func LeftOutBeside(source string, p *problem.Problem) []string {
	dir := filepath.Dir(source)
	paths := savedParts(dir)
	if holdsCasesOf(source, dir) {
		for _, c := range casesAtTop(dir) {
			if len(c.Answers) > 0 {
				paths = append(paths, c.Input.Path())
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		holdsPath := func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
		return slices.ContainsFunc(p.Storage.CaseRoots, holdsPath)
	})
}

// HasCasesNear reports whether a source is in a workspace, or there is any case in or just below its folder. Its path is absolute.
func HasCasesNear(source string) bool {
	dir := filepath.Dir(source)
	if workspaceAbove(dir) != "" || len(casesAtTop(dir)) > 0 {
		return true
	}
	return slices.ContainsFunc(subfolders(dir), func(folder string) bool {
		return len(casesAtTop(folder)) > 0 || isTestFolder(folder) && holdsCasesAtAnyDepth(folder)
	})
}

// subfolders lists the folders in dir that are not hidden.
func subfolders(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // A folder that cannot be read offers nothing.
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !isIgnored(entry.Name()) && !entry.Type().IsRegular() && isDir(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func isTestFolder(path string) bool {
	names := []string{"test", "tests", "sample", "samples", "testcases"}
	return slices.Contains(names, strings.ToLower(filepath.Base(path)))
}

// holdsCasesAtAnyDepth reports whether a folder has cases. One with a faulty case counts, so that the fault is reported.
func holdsCasesAtAnyDepth(dir string) bool {
	p, err := LoadCases(dir)
	return err != nil || len(p.Cases) > 0
}

// casesAtTop returns the cases at the top of a folder, and in its folders such as in and out.
func casesAtTop(dir string) []casename.Case {
	files := filesIn(dir, "")
	for _, folder := range subfolders(dir) {
		name := filepath.Base(folder)
		if slices.Contains([]string{"in", "input", "inputs", "out", "output", "outputs"}, strings.ToLower(name)) {
			files = append(files, filesIn(folder, name)...)
		}
	}
	return casename.Pair(files, casename.Options{IsProgram: isCompiled}).Cases
}

// holdsCasesOf reports whether a folder has cases at its top, none of which is named after another source than this one.
// With none there, it is enough that gavel has saved something in the folder.
func holdsCasesOf(source, dir string) bool {
	cases := casesAtTop(dir)
	if len(cases) == 0 {
		return len(savedParts(dir)) > 0
	}
	others := map[string]bool{}
	for _, file := range filesIn(filepath.Dir(source), "") {
		if extension(file.Name) == extension(source) {
			others[firstWord(file.Name)] = true
		}
	}
	delete(others, firstWord(filepath.Base(source)))
	return !slices.ContainsFunc(cases, func(c casename.Case) bool {
		word := firstWord(c.Input.Name)
		return others[word] && !isTestFolder(word)
	})
}

func firstWord(name string) string {
	words := text.Words(name)
	if len(words) == 0 {
		return ""
	}
	return words[0]
}

// filesIn lists the files at the top of a folder, as those of a folder of cases with the given name.
func filesIn(dir, folder string) (files []casename.File) {
	entries, _ := os.ReadDir(dir) // A folder that cannot be read offers nothing.
	for _, entry := range entries {
		if !entry.IsDir() && !isIgnored(entry.Name()) {
			files = append(files, casename.File{Dir: dir, Folder: folder, Name: entry.Name()})
		}
	}
	return files
}

// asArgument writes a path so that it cannot be taken for an id or a flag.
func asArgument(path, workingDir string) string {
	relative, err := filepath.Rel(workingDir, path)
	switch {
	case err != nil:
		return path
	case relative == "." || !filepath.IsLocal(relative):
		return relative
	}
	return "./" + relative
}
