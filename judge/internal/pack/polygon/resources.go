package polygon

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// resourceReader reads the resources, which are files that programs are built with, such as
// testlib.h. A resource that is built with the solutions is what Polygon calls a grader.
type resourceReader struct {
	problem   *problem.Problem
	languages program.Languages
	files     packageFiles
	report    *findings
}

// read adds the graders to the problem, and returns the paths of all the resources that the package holds.
func (r resourceReader) read(resources []resource) []string {
	var paths []string
	for _, res := range resources {
		if hasName(res.Assets, "solution") {
			r.readGrader(res)
		}
		// A missing resource gets no warning. Packages are often passed on without the styles of
		// their statements, and a compiler names a header that it misses.
		path := r.files.find(res.Path)
		if path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// readGrader has a resource built with every submission in the languages that it is for.
func (r resourceReader) readGrader(grader resource) {
	if len(grader.Stages) > 0 && !hasName(grader.Stages, "compile") {
		r.report.warn("skipped the resource %s: a solution is given no files when it runs", grader.Path)
		return
	}
	path := r.files.require(grader.Path, "a resource of the solutions")
	name := filepath.Base(path)
	rules := &r.problem.Submissions
	if rules.Include == nil {
		rules.Include = map[string]problem.Include{}
	}
	for _, id := range r.languagesOf(grader) {
		include := rules.Include[id]
		if !slices.Contains(include.Paths, path) {
			include.Paths = append(include.Paths, path)
		}
		// A grader in Python is the program that starts, and imports the submission as "solution".
		if id == "python" && (isTrue(grader.Main) || strings.EqualFold(name, "grader.py")) {
			include.Entry = name
			include.Submission = "solution.py"
		}
		rules.Include[id] = include
	}
}

// languagesOf returns the ids of the languages that a grader is for. It lists them as patterns, such as "cpp.*".
func (r resourceReader) languagesOf(grader resource) []string {
	isSeparator := func(c rune) bool { return strings.ContainsRune(";, ", c) }
	var ids []string
	for _, pattern := range strings.FieldsFunc(cmp.Or(grader.ForTypes, grader.Type, "*"), isSeparator) {
		family, _, _ := strings.Cut(pattern, ".")
		language := languageOf(family, r.languages)
		switch {
		case language != nil:
			ids = append(ids, language.ID)
		case family == "*":
			ids = append(ids, problem.AnyLanguage)
		default:
			r.report.warn("skipped the resource %s for %s: gavel has no such language", grader.Path, pattern)
		}
	}
	return ids
}

func hasName(elements []named, name string) bool {
	return slices.ContainsFunc(elements, func(element named) bool { return strings.EqualFold(element.Name, name) })
}
