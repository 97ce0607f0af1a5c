package icpcwriter

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// loseVerdictRules records the groups of a pass-fail problem whose verdict is not simply that of their first failure.
func loseVerdictRules(d *draft, root *problem.Group) {
	for g := range root.All() {
		switch rules := g.Grading; {
		case rules.MayAcceptFailure():
			d.out.Lose("verdicts", "the grader of data/%s is left out, so any failing case rejects a solution", g.Name)
		case !rules.Break && rules.Rule == problem.WorstError:
			d.out.Lose("verdicts", "a solution gets the verdict of its first failure, and not of its worst")
		}
	}
}

// withoutGraders returns a copy of g that has plain points in place of the graders of a legacy package.
func withoutGraders(d *draft, g *problem.Group, partialScores bool) *problem.Group {
	plain := &problem.Group{Name: g.Name, Unbounded: g.NeedsScore && (g.Scoring == problem.Sum || g.Points == 0)}
	for _, m := range g.Members {
		switch {
		case g.Grading.Ignores(m):
			continue
		case m.Group != nil:
			m.Group = withoutGraders(d, m.Group, partialScores)
			m.Worth = m.Group.Points
		case g.NeedsScore && !plain.Unbounded:
			m.Worth = g.Points
		}
		plain.Members = append(plain.Members, m)
	}
	for i := range plain.Members {
		m := &plain.Members[i]
		switch {
		case g.Scoring == problem.Sum:
			plain.Points += m.Worth
		case g.Scoring == problem.Average:
			m.Worth /= float64(len(plain.Members))
			plain.Points += m.Worth
		case i == 0 || m.Worth < plain.Points:
			plain.Points = m.Worth
		}
	}
	switch {
	case g.Scoring == problem.Sum || g.Scoring == problem.Average:
		plain.Scoring = problem.Sum
	case partialScores:
		plain.Scoring = problem.Min
	default:
		plain.Scoring = problem.AllOrNothing
	}
	if scoresDiffer(g, plain) {
		d.out.Lose("scoring", "the grader of data/%s becomes a plain %s of points, so scores may differ", g.Name, plain.Scoring)
	}
	return plain
}

// scoresDiffer reports whether a graded group can give another score than its plain copy.
func scoresDiffer(graded, plain *problem.Group) bool {
	rules := graded.Grading
	stopsEarly := rules.Break && plain.Scoring == problem.Sum && len(plain.Members) > 1 && plain.Points > 0
	hasSubgroups := slices.ContainsFunc(graded.Members, func(m problem.Member) bool { return m.Group != nil })
	return rules.Grader != nil || rules.RejectScore != 0 || rules.Minimise || stopsEarly ||
		graded.Scoring == problem.Max || graded.Scoring == problem.Average && hasSubgroups
}
