package polygon

import (
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// meaning gives the folder of a workspace that a tag is nearest to, and the verdicts that it allows.
func meaning(tag string) (folder string, verdicts []problem.Verdict) {
	switch word(tag) {
	case "main", "accepted":
		folder = "accepted"
	case "wrong-answer", "presentation-error":
		folder = "wrong_answer"
	case "time-limit-exceeded":
		folder = "time_limit_exceeded"
	case "memory-limit-exceeded":
		folder = "memory_limit_exceeded"
	case "runtime-error":
		folder = "run_time_error"
	case "rejected", "failed":
		folder = "rejected"
	case "time-limit-exceeded-or-accepted":
		return "time_limit_exceeded", []problem.Verdict{problem.TimeLimit, problem.Accepted}
	case "time-limit-exceeded-or-memory-limit-exceeded":
		return "time_limit_exceeded", []problem.Verdict{problem.TimeLimit, problem.MemoryLimit}
	default:
		return "", nil
	}
	return folder, problem.FolderExpectation(folder).Verdicts
}

func (l *loader) readSolutions() {
	p := l.problem
	for _, a := range l.Solutions {
		folder, _ := meaning(a.Tag)
		if folder == "" {
			l.warn("skipped the solution %s: its tag is %q", a.Source.Path, a.Tag)
			continue
		}
		source := l.optional("the solution", a.Source)
		if source == nil {
			continue
		}
		if word(a.Tag) == "main" && p.Reference == nil {
			p.Reference = source
		}
		p.Solutions = append(p.Solutions, problem.Solution{Name: filepath.Base(source.Path), Source: *source, Folder: folder, Expect: l.expectations(a)})
	}
	if i := slices.IndexFunc(p.Cases, func(c problem.Case) bool { return c.Answer == nil }); i >= 0 && !p.CanAnswer() {
		l.fail("a full package has the answers ready-made", "test %d has no answer, and there is no main solution that can be run to give one", i+1)
	}
}

// expectations reads a solution's tag, and those that take its place in single groups.
func (l *loader) expectations(a asset) []problem.Expectation {
	whole := l.expectation(a.Tag, nil, a.Source.Path)
	var parts []problem.Expectation
	for _, extra := range a.ExtraTags {
		g, err := l.problem.Scoring.Find(extra.Group)
		if folder, _ := meaning(extra.Tag); err != nil || folder == "" {
			l.warn("skipped the tag %q of %s for the group %q: there is no such tag or group", extra.Tag, a.Source.Path, extra.Group)
		} else {
			parts = append(parts, l.expectation(extra.Tag, g, a.Source.Path))
		}
	}
	if parts == nil {
		return []problem.Expectation{whole}
	}
	if slices.Contains(whole.Verdicts, problem.Accepted) {
		for g := range l.problem.Scoring.All() {
			if !slices.ContainsFunc(parts, func(e problem.Expectation) bool { return e.Group == g }) {
				parts = append(parts, l.expectation(a.Tag, g, a.Source.Path))
			}
		}
	}
	// The first failure may lie in any group.
	whole.Share = ""
	for _, part := range parts {
		for _, verdict := range part.Verdicts {
			if whole.Verdicts != nil && verdict != problem.Accepted && !slices.Contains(whole.Verdicts, verdict) {
				whole.Verdicts = append(whole.Verdicts, verdict)
			}
		}
	}
	return append([]problem.Expectation{whole}, parts...)
}

// expectation reads a tag for one group, or for all tests if g is nil.
func (l *loader) expectation(tag string, g *problem.Group, solution string) problem.Expectation {
	folder, verdicts := meaning(tag)
	e := problem.Expectation{Group: g, Verdicts: verdicts, Pos: l.pos}
	scope := g
	if g == nil {
		scope = l.problem.Scoring
	}
	switch {
	case folder == "accepted" && g == nil && !l.awardsPoints:
		e.Share = problem.FullScore
	case folder != "rejected" || !l.awardsPoints || scope == nil:
	case scope.Points > 0:
		// Polygon counts part of the points as a rejection; here it is AC.
		const step = 0.01
		e.Verdicts, e.Score = nil, &problem.Range{High: max(scope.Points-step, 0)}
	default:
		e.Verdicts = append(e.Verdicts, problem.Accepted)
		l.warn("the tag %q of %s is not checked: the checker awards points, and the tests name no full score to fall short of", tag, solution)
	}
	return e
}
