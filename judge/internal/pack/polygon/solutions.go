package polygon

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// solutionReader reads the solutions, each of which has a tag that says how it fares.
type solutionReader struct {
	problem *problem.Problem
	// partialPoints means that an output can be accepted with part of the points.
	partialPoints bool
	programs      programFinder
	report        *findings
}

// read sets the problem's solutions. The one that is tagged "main" is also its reference.
func (r solutionReader) read(solutions []asset) {
	p := r.problem
	for _, solution := range solutions {
		folder := folderOfTag(solution.Tag)
		if folder == "" {
			r.report.warn("skipped the solution %s: its tag is %q", solution.Source.Path, solution.Tag)
			continue
		}
		source := r.programs.optional("solution", solution.Source)
		if source == nil {
			continue
		}
		if keyword(solution.Tag) == "main" && p.Reference == nil {
			p.Reference = source
		}
		p.Solutions = append(p.Solutions, problem.Solution{
			Name:   filepath.Base(source.Path),
			Folder: folder,
			Source: *source,
			Expect: r.expectations(solution),
		})
	}

	unanswered := slices.IndexFunc(p.Cases, func(c problem.Case) bool { return c.Answer == nil })
	if unanswered >= 0 && !p.CanAnswer() {
		r.report.fail("a full package has the answers ready-made",
			"test %d has no answer, and there is no main solution that can be run to give one", unanswered+1)
	}
}

// expectations returns what a solution's tag expects of the whole run, and then what is expected
// of single groups, in which extra tags may take its place.
func (r solutionReader) expectations(solution asset) []problem.Expectation {
	whole := r.expectation(solution, solution.Tag, nil)
	ofGroups := r.extraExpectations(solution)
	if ofGroups == nil {
		return []problem.Expectation{whole}
	}
	// A tag that lets the solution pass still holds in each group that has no extra tag.
	if slices.Contains(whole.Verdicts, problem.Accepted) {
		for g := range r.problem.RootGroup.All() {
			hasExtraTag := slices.ContainsFunc(ofGroups, func(e problem.Expectation) bool { return e.Group == g })
			if !hasExtraTag {
				ofGroups = append(ofGroups, r.expectation(solution, solution.Tag, g))
			}
		}
	}
	// The first failure of the whole run may lie in any group, so each group's failures are allowed.
	whole.Share = ""
	for _, e := range ofGroups {
		for _, verdict := range e.Verdicts {
			if whole.Verdicts != nil && verdict.Failed() && !slices.Contains(whole.Verdicts, verdict) {
				whole.Verdicts = append(whole.Verdicts, verdict)
			}
		}
	}
	return append([]problem.Expectation{whole}, ofGroups...)
}

// extraExpectations reads the tags that a solution has for single groups.
func (r solutionReader) extraExpectations(solution asset) []problem.Expectation {
	var all []problem.Expectation
	for _, extra := range solution.ExtraTags {
		g, err := r.problem.RootGroup.Find(extra.Group)
		if err != nil || folderOfTag(extra.Tag) == "" {
			r.report.warn("skipped the tag %q of %s for the group %q: there is no such tag or group",
				extra.Tag, solution.Source.Path, extra.Group)
			continue
		}
		all = append(all, r.expectation(solution, extra.Tag, g))
	}
	return all
}

// expectation returns what a tag expects in one group, or of the whole run if g is nil.
func (r solutionReader) expectation(solution asset, tag string, g *problem.Group) problem.Expectation {
	e := problem.Expectation{Group: g, Verdicts: verdictsOfTag(tag), Pos: r.report.pos}
	folder := folderOfTag(tag)
	if folder == problem.AcceptedFolder && g == nil && !r.partialPoints {
		e.Share = problem.FullScore
	}
	scope := cmp.Or(g, r.problem.RootGroup)
	if folder != "rejected" || !r.partialPoints || scope == nil {
		return e
	}

	// Polygon counts part of the points as a rejection, but gavel calls that AC. So a rejected
	// solution is held to less than the full score, and to no verdict.
	if scope.Points > 0 {
		const leastLoss = 0.01
		e.Verdicts = nil
		e.Score = &problem.Range{High: max(scope.Points-leastLoss, 0)}
		return e
	}
	e.Verdicts = append(e.Verdicts, problem.Accepted)
	r.report.warn("the tag %q of %s is not checked: the checker awards points, and the tests name no full score to fall short of",
		tag, solution.Source.Path)
	return e
}

// folderOfTag returns the folder of a workspace that is nearest in meaning to a tag, or "" for an unknown tag.
func folderOfTag(tag string) string {
	switch keyword(tag) {
	case "main", "accepted":
		return problem.AcceptedFolder
	case "wrong-answer", "presentation-error":
		return "wrong_answer"
	case "time-limit-exceeded", "time-limit-exceeded-or-accepted", "time-limit-exceeded-or-memory-limit-exceeded":
		return "time_limit_exceeded"
	case "memory-limit-exceeded":
		return "memory_limit_exceeded"
	case "runtime-error":
		return "run_time_error"
	case "rejected", "failed":
		return "rejected"
	}
	return ""
}

// verdictsOfTag returns the verdicts that a known tag allows.
func verdictsOfTag(tag string) []problem.Verdict {
	switch keyword(tag) {
	case "time-limit-exceeded-or-accepted":
		return []problem.Verdict{problem.TimeLimit, problem.Accepted}
	case "time-limit-exceeded-or-memory-limit-exceeded":
		return []problem.Verdict{problem.TimeLimit, problem.MemoryLimit}
	}
	return problem.FolderExpectation(folderOfTag(tag)).Verdicts
}
