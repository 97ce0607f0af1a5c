package spec

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec/casename"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// These bound the search for one problem's cases, in case it is pointed at the wrong folder.
const (
	maxFolderDepth = 16
	maxEntries     = 500_000
)

// foundCases is the result of a search for cases.
type foundCases struct {
	cases     []problem.Case
	selfTests problem.SelfTests
	// paths are the roots of the search, and all else that the cases come from, such as links and generators.
	paths []string
	// unsureAnswers maps the path of an .in file to that of its answer, if the answer is no .ans or .out file.
	unsureAnswers map[string]string
}

// leaveToReference drops the unsure answers. A file such as 1.stdout or 1.res may be what a run
// left, and must not overrule a reference.
func (f foundCases) leaveToReference(w *warnings) {
	var dropped []skippedFile
	for i, c := range f.cases {
		if answer, ok := f.unsureAnswers[c.Pos.File]; ok {
			f.cases[i].Answer = nil
			hint := "if it is the answer, make it " + stem(filepath.Base(c.Pos.File)) + ".ans, beside its input"
			const reason = "it may be what a run left, so the reference answers its case"
			dropped = append(dropped, skippedFile{path: answer, reason: reason, hint: hint})
		}
	}
	w.skipAll(dropped)
}

// findCases reads the cases in some roots, each a folder, a case set or an .in file. The
// problem's own path is never taken for a case set. The error holds every fault that was found.
func findCases(p *problem.Problem, roots []string, w *warnings) (foundCases, error) {
	data := newCaseData(roots, p.Raw)
	f := caseFinder{
		problemPath: p.Path,
		hasSpec:     !p.Storage.IsPlainFolder,
		raw:         p.Raw,
		sets: caseSetReader{
			rules: p.InputRules, judging: p.Judging, data: data, groups: p.RootGroup, ignoresGroups: isDir(p.Path), warnings: w,
		},
		sidecars:      map[string]*sidecars{},
		groupFiles:    map[string]bool{},
		warnings:      w,
		links:         map[string]bool{},
		irregular:     map[string]bool{},
		unsureAnswers: map[string]string{},
	}
	f.searchRoots(roots)
	if f.entries > maxEntries {
		err := diag.Errorf(diag.Pos{File: p.Path}, "the case folders hold more than %s files", text.Number(maxEntries))
		return foundCases{}, err.WithHint("name the folder that has just this problem's cases")
	}
	f.forgetCaseData()
	f.addCaseFiles()
	w.skipAll(f.unused)
	renameClashes(f.found)
	cases, duplicates := inJudgingOrder(f.found)
	found := foundCases{
		cases:         cases,
		selfTests:     f.sets.selfTests,
		paths:         slices.Concat(roots, f.paths, f.sets.generatorPaths, data.outside),
		unsureAnswers: f.unsureAnswers,
	}
	return found, yamlnode.Join(append(f.errs, duplicates...))
}

// caseFinder searches files and folders for the cases of one problem. It goes on after a fault,
// so that all faults are shown together.
type caseFinder struct {
	problemPath string
	// hasSpec is false for a bare folder of cases, in which a YAML file may be another tool's.
	hasSpec  bool
	raw      bool
	sets     caseSetReader
	warnings *warnings

	// files are all that the folders hold except case sets. They are paired once all are known,
	// because an answer may be in another folder than its input.
	files []casename.File
	// links has the paths of the files that are links, and irregular those that cannot be read as files.
	links, irregular map[string]bool
	// groupFiles has the paths of the files that may name the groups of an input.
	groupFiles map[string]bool
	// sidecars has those of each case, by their path without its extension.
	sidecars map[string]*sidecars

	found         []caseList
	hasCaseSets   bool
	unsureAnswers map[string]string
	// unused are the files that may hold cases and were passed over.
	unused []skippedFile
	// paths are the links and answer files that were followed, which may lie outside the roots.
	paths []string
	errs  []error
	// entries counts the files and folders that have been listed.
	entries int
}

// caseList is the cases of one case set, or the one case of an input file. The lists are sorted by
// name, while the cases within a list keep the order in which they are written.
type caseList struct {
	name  string
	cases []problem.Case
	// mayBeRenamed is set for an input that is no .in file. If another case has the same name, this one is renamed.
	mayBeRenamed bool
}

// fail records a fault in a file. The hint may be empty.
func (f *caseFinder) fail(file, hint, format string, args ...any) {
	f.errs = append(f.errs, diag.Errorf(diag.Pos{File: file}, format, args...).WithHint(hint))
}

func (f *caseFinder) searchRoots(roots []string) {
	// The .in files are gathered by folder, so that each folder is listed only once for their answers.
	inputs := map[string][]string{}
	var inputDirs []string
	for _, root := range roots {
		dir := filepath.Dir(root)
		name := filepath.Base(root)
		info, err := os.Stat(root)
		switch {
		case errors.Is(err, fs.ErrNotExist): // The folder cases/ID need not exist yet.
		case err != nil:
			f.errs = append(f.errs, diag.FileError(root, err))
		case info.IsDir() && len(roots) == 1:
			f.searchFolder(root, "", nil)
		case info.IsDir():
			f.searchFolder(root, name, nil)
		case isYAML(name):
			f.addCaseSet(root, stem(name))
		default:
			if inputs[dir] == nil {
				inputDirs = append(inputDirs, dir)
			}
			inputs[dir] = append(inputs[dir], name)
		}
	}
	for _, dir := range inputDirs {
		f.addListedInputs(dir, inputs[dir])
	}
}

// searchFolder searches dir and the folders in it, and starts the name of each case with prefix.
// It asks the system about folders and links only, so that ten thousand files cost one listing.
func (f *caseFinder) searchFolder(dir, prefix string, parents []fs.FileInfo) {
	info, entries, err := listFolder(dir)
	f.entries += len(entries)
	switch {
	case f.entries > maxEntries:
		return
	case err != nil:
		f.errs = append(f.errs, diag.FileError(dir, err))
		return
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		f.fail(dir, "remove the link", "this link leads back to a folder that holds it")
		return
	case len(parents) > maxFolderDepth:
		f.fail(dir, "", "case folders are nested more than %d deep", maxFolderDepth)
		return
	}
	for _, entry := range entries {
		name := entry.Name()
		full := filepath.Join(dir, name)
		if isIgnored(name) || full == f.problemPath {
			continue
		}
		if isFolderSpec(full) {
			if !f.hasSpec && len(parents) > 0 {
				const reason = "it is the spec of its own folder only"
				f.unused = append(f.unused, skippedFile{path: full, reason: reason, hint: "give that folder as the problem, or move the spec up"})
			}
			continue
		}
		mode := f.followLink(full, entry.Type())
		if !mode.IsRegular() {
			f.irregular[full] = true
		}
		switch {
		case sidecarKey(name) == filesKey, sidecarKey(name) == outputFilesKey, sidecarKey(name) != "" && !mode.IsDir():
			f.addSidecar(full, prefix)
		case intendedSidecar(full) != "":
			hint := "to use it, rename it to " + intendedSidecar(full)
			f.unused = append(f.unused, skippedFile{path: full, reason: "its name is not quite that of a key of a case", hint: hint})
		case mode.IsDir():
			f.searchFolder(full, path.Join(prefix, name), append(parents, info))
		case isYAML(name):
			if f.checkUsedFile(full) {
				f.addCaseSet(full, path.Join(prefix, stem(name)))
			}
		case filepath.Ext(name) == groupsExtension:
			f.groupFiles[full] = true
		case intendedName(name) != "":
			f.unused = append(f.unused, skippedFile{
				path:   full,
				reason: "its name is not quite that of a case file",
				hint:   "to use it, rename it to " + intendedName(name),
			})
		default:
			f.files = append(f.files, casename.File{Dir: dir, Folder: prefix, Name: name})
		}
	}
}

func listFolder(dir string) (fs.FileInfo, []fs.DirEntry, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, nil, err
	}
	entries, err := os.ReadDir(dir)
	return info, entries, err
}

// followLink returns the type of what a link leads to, and that of any other file as it is.
// It notes a link to a folder, so that its target is hidden from judged programs too.
func (f *caseFinder) followLink(path string, mode fs.FileMode) fs.FileMode {
	if mode&fs.ModeSymlink == 0 {
		return mode
	}
	f.links[path] = true
	info, err := os.Stat(path)
	if err != nil {
		return mode
	}
	if info.IsDir() {
		f.paths = append(f.paths, path)
	}
	return info.Mode()
}

// checkUsedFile reports whether a file that cases come from can be read, and records a fault if not.
// It notes a link, so that its target is hidden from judged programs too.
func (f *caseFinder) checkUsedFile(path string) bool {
	if f.irregular[path] {
		f.fail(path, "", "not a regular file, nor a link to one")
		return false
	}
	if f.links[path] {
		f.paths = append(f.paths, path)
	}
	return true
}

// addCaseSet adds the cases of a YAML file, whose names start with the name of the set.
func (f *caseFinder) addCaseSet(file, name string) {
	root, err := readVersioned(file)
	if err == nil && isYAMLSidecar(file, root) {
		f.addYAMLSidecar(file, path.Dir(name), root)
		return
	}
	if !f.hasSpec && !isMeantAsCaseSet(file, root) {
		reason := "not a case set"
		if err != nil {
			reason += "; " + diag.Findings(err)[0].Message
		}
		f.unused = append(f.unused, skippedFile{path: file, reason: reason, hint: "if it is a spec, give its path in place of the folder"})
		return
	}
	if err != nil {
		f.errs = append(f.errs, err)
		return
	}
	cases, err := f.sets.read(root, file, name)
	if err != nil {
		f.errs = append(f.errs, err)
		return
	}
	f.hasCaseSets = true
	f.found = append(f.found, caseList{name: name, cases: cases})
}

// inJudgingOrder sorts the lists and joins them. It returns an error for each name that is used again.
func inJudgingOrder(lists []caseList) (cases []problem.Case, duplicates []error) {
	slices.SortStableFunc(lists, func(a, b caseList) int { return compareNames(a.name, b.name) })
	cases = make([]problem.Case, 0, len(lists))
	seen := make(map[string]diag.Pos, len(lists))
	for _, list := range lists {
		for _, c := range list.cases {
			if first, used := seen[c.Name]; used {
				duplicates = append(duplicates, diag.Errorf(c.Pos, "there is already a case named %q, at %s", c.Name, first).
					WithHint("rename one of them"))
				continue
			}
			seen[c.Name] = c.Pos
			cases = append(cases, c)
		}
	}
	return cases, duplicates
}

// compareNames orders names one element at a time: samples first, then naturally.
func compareNames(a, b string) int {
	rank := func(element string) int {
		if problem.IsSampleName(element) {
			return 0
		}
		return 1
	}
	for a != "" && b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, "/")
		y, b, _ = strings.Cut(b, "/")
		if x != y {
			return cmp.Or(rank(x)-rank(y), text.NaturalCompare(x, y))
		}
	}
	return len(a) - len(b)
}
