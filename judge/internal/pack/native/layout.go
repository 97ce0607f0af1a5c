package native

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// A workspace has no list of its cases: their names decide both their order and which of them are samples.
// This file finds names that keep both as they are in the package.

// casePath is a path below cases/ID, split at its slashes.
type casePath []string

func (p casePath) String() string { return strings.Join(p, "/") }
func (p casePath) folder() string { return p[:len(p)-1].String() }
func (p casePath) base() string   { return p[len(p)-1] }

// caseFile is what a workspace sorts as one item: either a case in files of its own, or a case set.
type caseFile struct {
	first, end int // it holds cases[first:end]
	isSet      bool
	path       casePath // without an extension
	// keepsNames means that the cases were a case set before, so that their names need no change.
	keepsNames bool
}

// layOut divides the cases among files, and returns each case's new name. Case i goes into a case set if inSet[i] is true.
func layOut(cases []problem.Case, inSet []bool) (files []caseFile, names []string) {
	paths := preferredPaths(cases)
	files = divideIntoFiles(cases, paths, inSet)
	numberToKeepOrder(lists.Map(files, func(file caseFile) casePath { return file.path }))

	for i, file := range files {
		if !file.isSet {
			if cases[file.first].IsSample() && !isSampleName(file.path.String()) {
				files[i].path = append(files[i].path, "sample")
			}
			names = append(names, files[i].path.String())
			continue
		}
		for j := file.first; j < file.end; j++ {
			name := file.path.String() + "/" + paths[j].base()
			if file.keepsNames {
				name = keptName(file, cases[j])
			} else if cases[j].IsSample() && !isSampleName(name) {
				name = file.path.String() + "/sample-" + paths[j].base()
			}
			names = append(names, name)
		}
	}
	return files, names
}

// keptName is the name of a case in a set that keeps its names. If a number has been put before the name of a set of
// samples, each case has to say that it is one.
func keptName(set caseFile, c problem.Case) string {
	if isSampleName(path.Dir(c.Name)) && !isSampleName(set.path.String()) {
		return set.path.String() + "/sample-" + path.Base(c.Name)
	}
	return set.path.String() + "/" + path.Base(c.Name)
}

// preferredPaths returns the cases' own names, made safe. A sample at the start whose name does not show that it is one
// goes into the folder samples.
func preferredPaths(cases []problem.Case) []casePath {
	paths := make([]casePath, len(cases))
	onlySamples := true // so far
	for i, c := range cases {
		onlySamples = onlySamples && c.IsSample()
		if onlySamples && !isSampleName(c.Name) {
			paths[i] = casePath{"samples"}
		}
		for element := range strings.SplitSeq(c.Name, "/") {
			paths[i] = append(paths[i], safeName(element))
		}
	}
	return paths
}

// divideIntoFiles puts neighbouring cases into one case set for as long as they share a folder and their names are in order.
// What was a whole case set stays one, whatever the order of its names.
func divideIntoFiles(cases []problem.Case, paths []casePath, inSet []bool) []caseFile {
	casesBelow := map[string]int{} // by folder
	for _, path := range paths {
		for depth := range path {
			casesBelow[path[:depth].String()]++
		}
	}
	continuesSet := func(i int) bool {
		previous, path := paths[i-1], paths[i]
		return inSet[i-1] && inSet[i] && previous.folder() == path.folder() &&
			isSampleName(previous.base()) == isSampleName(path.base()) && sortsBefore(previous.base(), path.base())
	}
	var files []caseFile
	for first := 0; first < len(paths); {
		folder := paths[first][:len(paths[first])-1]
		if end := first + casesBelow[folder.String()]; end <= len(cases) && wereOneCaseSet(cases[first:end], inSet[first:end]) {
			files = append(files, caseFile{first: first, end: end, isSet: true, path: slices.Clone(folder), keepsNames: true})
			first = end
			continue
		}
		end := first + 1
		for end < len(paths) && continuesSet(end) {
			end++
		}
		path := slices.Clone(paths[first])
		last := len(path) - 1
		if inSet[first] && last > 0 && casesBelow[path.folder()] == end-first {
			path = path[:last] // the set holds the whole folder, so it takes the folder's name
		} else if end-first > 1 {
			path[last] += "-" + paths[end-1].base()
		}
		files = append(files, caseFile{first: first, end: end, isSet: inSet[first], path: path})
		first = end
	}
	return files
}

// wereOneCaseSet reports whether some cases all come from the same case set, and can all go into one again.
func wereOneCaseSet(cases []problem.Case, inSet []bool) bool {
	set := path.Dir(cases[0].Name)
	isInSet := func(c problem.Case) bool { return isFromCaseSet(c) && path.Dir(c.Name) == set }
	return lists.All(cases, isInSet) && !slices.Contains(inSet, false)
}

// isFromCaseSet reports whether a case is written in a case set, where its name alone says whether it is a sample.
func isFromCaseSet(c problem.Case) bool {
	return c.Pos.Line > 0 && strings.Contains(c.Name, "/") && c.IsSample() == isSampleName(c.Name)
}

// numberToKeepOrder changes the paths in place so that a workspace sorts them in the order given. It puts numbers before
// the names in a folder only if those would otherwise sort differently.
func numberToKeepOrder(paths []casePath) {
	var items [][]casePath // each is one file, or all the paths in one subfolder
	sorted := true
	for i, path := range paths {
		if i > 0 && len(path) > 1 && len(paths[i-1]) > 1 && path[0] == paths[i-1][0] {
			last := len(items) - 1
			items[last] = append(items[last], path)
			continue
		}
		sorted = sorted && (i == 0 || sortsBefore(paths[i-1][0], path[0]))
		items = append(items, []casePath{path})
	}
	width := len(strconv.Itoa(len(items)))
	for i, item := range items {
		var inside []casePath
		for _, path := range item {
			if !sorted && (i > 0 || !isSampleName(path[0])) { // samples sort first without a number
				path[0] = fmt.Sprintf("%0*d-%s", width, i+1, path[0])
			}
			if len(path) > 1 {
				inside = append(inside, path[1:])
			}
		}
		numberToKeepOrder(inside)
	}
}

func isSampleName(name string) bool { return problem.Case{Name: name}.IsSample() }

// sortsBefore reports whether a workspace is sure to put a before b within one folder.
func sortsBefore(a, b string) bool {
	if isSampleName(a) != isSampleName(b) {
		return isSampleName(a)
	}
	return text.NaturalCompare(a, b) < 0 && !strings.EqualFold(a, b)
}
