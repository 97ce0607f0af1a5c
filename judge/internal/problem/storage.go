package problem

import (
	"path/filepath"
	"slices"
	"strings"
)

// Storage says where a problem's files are, and whether they may be changed.
type Storage struct {
	// Paths are more files and folders of the problem, besides its Path and its programs.
	Paths []string
	// HiddenFolders are more folders that no judged program may see, such as the workspace.
	HiddenFolders []string
	// ProgramRoot, if set, is a folder that is hidden as a whole, in place of each program within
	// it. A program's own folder is then not private, and so all its files are built.
	ProgramRoot string

	// CaseRoots are the folders and files that were searched for cases. New cases go in the first folder.
	CaseRoots []string
	// IsPlainFolder means that the cases are a folder that no spec names, in which other tools may keep files too.
	IsPlainFolder bool
	// PooledProblems are the ids of the problems whose cases a plain folder holds, if it is a workspace or the cases/ of one.
	PooledProblems []string
	// ReadOnly means that gavel never writes to the problem, so a message must not advise editing its spec.
	ReadOnly bool
	// Label names the layout of a ReadOnly problem's files for people, as in "ICPC legacy". No verdict depends on it.
	Label string

	Advice Advice
}

// Advice is what to tell the user about a missing part. The loader words it, since only it knows
// where that part belongs.
type Advice struct {
	// AddCases is the hint for a problem that has no cases.
	AddCases string
	// AddReference is the hint for a problem that needs a reference and has none.
	AddReference string
}

// Sources lists the files and folders that the problem was read from.
func (p *Problem) Sources() []string {
	var programs []string
	for _, own := range p.OwnPrograms() {
		programs = append(programs, own.Source.Path)
	}
	for _, include := range p.Submissions.Include {
		programs = append(programs, include.Paths...)
	}
	if root := p.Storage.ProgramRoot; root != "" {
		programs = slices.DeleteFunc(programs, func(path string) bool { return strings.HasPrefix(path, root+"/") })
	}
	paths := slices.Concat([]string{p.Path}, p.Storage.Paths, programs)
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Private lists what a judged program must never see. Each path exists and has its links resolved.
func (p *Problem) Private() []string {
	var resolved []string
	for _, path := range slices.Concat(p.Sources(), p.Storage.HiddenFolders) {
		target, err := filepath.EvalSymlinks(path)
		if err == nil {
			resolved = append(resolved, target)
		}
	}
	slices.Sort(resolved)
	return slices.Compact(resolved)
}
