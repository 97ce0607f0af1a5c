package icpc

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// submissionReader reads submissions/, whose programs are the problem's known solutions. Three things
// say what is expected of one, each refining the one before: the name of its folder, the marks in its
// source (marks.go), and the rules in submissions.yaml (rules.go).
type submissionReader struct {
	problem  *problem.Problem
	config   config
	files    *packageFiles
	programs programFinder
	report   *findings
}

// submission is a solution while it is being read. The first of its Expect is that of its folder,
// or what has taken the place of that.
type submission struct {
	problem.Solution
	// described means that its folder, a mark or a rule says something about it.
	described bool
	// isModel means that a rule calls it a model solution.
	isModel bool
}

// read sets the problem's solutions and its reference.
func (r submissionReader) read() {
	rules := readRules(r.files.readMapping(r.files.path("submissions", "submissions.yaml")), r.problem, r.report)
	entryPoints := r.readEntryPoints()
	var all []submission
	for _, folder := range r.listFolders() {
		for _, e := range r.programs.list(folder.path) {
			s := r.readSubmission(folder.name, e)
			s.Source.Entry = cmp.Or(entryPoints["submissions/"+s.Name], entryPoints[s.Name])
			for _, rule := range rules {
				rule.apply(&s, r.programs.languages)
			}
			if r.config.legacy && !s.described {
				r.report.skip(e.path, "nothing says what verdict it gets")
				continue
			}
			all = append(all, s)
			r.problem.Solutions = append(r.problem.Solutions, s.Solution)
		}
	}
	warnOfUnusedRules(rules, r.report)
	r.problem.Reference = r.chooseReference(all)
}

// listFolders returns the folders in submissions/, and warns about programs that lie beside them.
func (r submissionReader) listFolders() []entry {
	var folders []entry
	for _, e := range r.files.list(r.files.path("submissions")) {
		if e.isDir {
			folders = append(folders, e)
		} else if r.programs.languages.ForFile(e.name) != nil {
			r.report.skip(e.path, "it is in no folder that says what verdict it gets")
		}
	}
	return folders
}

// readSubmission reads one program, with what its folder and its marks expect of it.
func (r submissionReader) readSubmission(folder string, e entry) submission {
	expectation, known := r.folderExpectation(folder)
	s := submission{described: known}
	s.Solution = problem.Solution{
		Name:   folder + "/" + e.name,
		Folder: folder,
		Source: r.programs.source(e),
		Expect: []problem.Expectation{expectation},
	}
	for _, file := range r.files.topFiles(e) {
		for _, m := range findMarks(file.path, string(r.files.readText(file.path))) {
			m.apply(&s, r.report)
		}
	}
	return s
}

// folderExpectation returns what the name of a folder expects, and whether it expects anything.
func (r submissionReader) folderExpectation(folder string) (problem.Expectation, bool) {
	named := verdictsNamed(folder)
	accepted := verdicts{problem.Accepted}
	graded := r.problem.Grading() != nil
	switch {
	case folder == "partially_accepted" && graded:
		return problem.Expectation{Verdicts: accepted, Share: problem.PartialScore, Lenient: true, Untimed: true}, true
	case folder == "partially_accepted":
		return problem.Expectation{Share: problem.PartialScore}, true
	case named == nil:
		return problem.Expectation{}, false
	case folder == "accepted" && graded:
		return problem.Expectation{Verdicts: accepted, Share: problem.FullScore, Lenient: true}, true
	case r.config.legacy || graded || slices.Contains(named, problem.CompileError):
		// The name is about the verdict of the whole run. In the cases below, it is about each case.
		return problem.Expectation{Verdicts: named}, true
	case slices.Equal(named, accepted):
		return problem.Expectation{Permitted: accepted}, true
	}
	return problem.Expectation{Permitted: slices.Concat(accepted, named), Required: named}, true
}

// readEntryPoints reads submissions.json, in which DOMjudge keeps the entry point of each submission by its path.
func (r submissionReader) readEntryPoints() map[string]string {
	entryPoints := map[string]string{}
	for _, file := range []string{r.files.path("submissions.json"), r.files.path("submissions", "submissions.json")} {
		data := r.files.readText(file)
		if data == nil {
			continue
		}
		var listed map[string]struct {
			Entry string `json:"entry_point"`
		}
		if err := json.Unmarshal(data, &listed); err != nil {
			r.report.skip(file, "%v", err)
		}
		for name, details := range listed {
			entryPoints[path.Clean(name)] = details.Entry
		}
	}
	return entryPoints
}

// chooseReference returns the solution that is to answer new inputs, or nil if none can.
func (r submissionReader) chooseReference(all []submission) *program.Source {
	var best *program.Source
	bestRank := 0
	for _, s := range all {
		rank := r.rankAsReference(s)
		if rank > bestRank {
			best = new(s.Source)
			bestRank = rank
		}
	}
	return best
}

// rankAsReference is 0 for a solution that may be wrong or cannot be run here. Among the others, a
// model solution ranks highest, and then one in a faster language.
func (r submissionReader) rankAsReference(s submission) int {
	expected := s.Expect[0]
	if !s.Accepted() || len(expected.Verdicts)+len(expected.Permitted) != 1 {
		return 0
	}
	bundle, _ := r.programs.languages.Read(s.Source, nil) // The error is reported if the solution is ever built.
	if bundle == nil || !bundle.Language.Installed() {
		return 0
	}
	allowed := r.problem.Submissions.Languages
	if allowed != nil && !slices.Contains(allowed, bundle.Language.ID) {
		return 0
	}
	slowestFirst := []string{"shell", "python", "javascript", "kotlin", "java", "go", "rust", "c", "cpp"}
	rank := 2 + slices.Index(slowestFirst, bundle.Language.ID) // A language that is not listed ranks 1.
	if s.isModel {
		rank += 100
	}
	return rank
}
