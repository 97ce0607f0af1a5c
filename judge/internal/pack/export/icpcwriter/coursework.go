package icpcwriter

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// loseCourseworkRules records the rules for coursework that a contest's package has no place for.
func loseCourseworkRules(d *draft) {
	p := d.Problem
	if len(p.Aliases) > 0 {
		d.out.Lose("aliases", "a package has one name, so %s cannot stand for it", strings.Join(p.Aliases, ", "))
	}
	if len(p.Submissions.Flags) > 0 {
		languages := slices.Sorted(maps.Keys(p.Submissions.Flags))
		d.out.Lose("build", "the flags for %s must be set in the judge", strings.Join(languages, ", "))
	}
	if p.Submissions.Make != nil {
		d.out.Lose("build", "judges do not run make: they compile all the sources of a submission together")
	}
	if len(p.Submissions.Forbidden) > 0 {
		d.out.Lose("forbid", "judges do not look at what a submission calls or imports, so nothing is forbidden")
	}
	if slices.ContainsFunc(d.Cases, func(c problem.Case) bool { return c.Memcheck }) {
		d.out.Lose("memcheck", "judges do not check memory, so a memory error costs nothing unless it spoils the run")
	}
	takesAnyStatus := func(c problem.Case) bool { return p.ExitCodeOf(c).Rule == problem.AnyExit }
	if slices.ContainsFunc(d.Cases, takesAnyStatus) {
		d.out.Lose("exit_code", `judges have no "any": a solution that exits with another status than 0 fails there, even the reference`)
	}
	if names := namesOf(d.Cases, func(c problem.Case) bool { return len(c.OutputFiles) > 0 }); names != "" {
		d.out.Lose("output_files", "judges check only the standard output, so any files pass on %s", names)
	}
	if names := namesOf(d.Cases, isShownSecret); names != "" && d.legacy() {
		d.out.Lose("visible", "this version shows only samples, and so hides %s", names)
	}
	hasFiles := func(c problem.Case) bool { return len(c.Files) > 0 }
	if names := namesOf(d.Cases, hasFiles); names != "" && !d.legacy() && len(d.judgingPrograms()) > 0 {
		d.out.Lose("files", "judges give a checker or an interactor none of a case's files, so one that reads them fails on %s", names)
	}
	if names := namesOf(d.Cases, hasDotFile); names != "" && !d.legacy() {
		d.out.Lose("files", "judges may pass over a file whose name starts with a dot, as on %s", names)
	}
}

// isShownSecret reports whether a case is visible and no sample. It stays among the secret cases, because a sample earns no points.
func isShownSecret(c problem.Case) bool { return c.IsVisible() && !c.IsSample() }

func hasDotFile(c problem.Case) bool {
	return slices.ContainsFunc(c.Files, func(f problem.File) bool { return strings.HasPrefix(path.Base(f.Name), ".") })
}

// namesOf lists the first few of the cases that pass a test, for a message. It returns "" if none does.
func namesOf(cases []problem.Case, test func(problem.Case) bool) string {
	const mostNamed = 3
	names := lists.Map(lists.Filter(cases, test), func(c problem.Case) string { return c.Name })
	if len(names) == 0 {
		return ""
	}
	return text.ListSome(names, mostNamed)
}
