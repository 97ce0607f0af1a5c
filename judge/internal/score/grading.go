package score

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Grader asks a grader program for a group's verdict and score, given those of its members.
type Grader func(program *problem.Helper, members []Group) (problem.Verdict, float64, error)

// grading applies the problem.Grading of each group in a tree.
type grading struct {
	grader     Grader
	outOfRange []diag.Finding
	// err is the first failure of the grader, which is not called again after it.
	err error
}

func grade(root *problem.Group, cases []Case, grader Grader) (Total, error) {
	g := &grading{grader: grader}
	total := newWalk(cases, g.combine).total(root)
	total.OutOfRange = g.outOfRange
	return total, g.err
}

func (g *grading) combine(group *problem.Group, members []Group) (verdict problem.Verdict, score float64) {
	rules := group.Grading
	members = countedMembers(rules, members)
	switch {
	case rules.Grader == nil:
		verdict = chooseVerdict(rules, members)
		score = aggregate(group.Scoring, members)
	case g.err == nil:
		verdict, score, g.err = g.grader(rules.Grader, members)
	}
	if hasVerdict(members, problem.Skipped) {
		verdict = firstFailure(members)
	}
	// The format's own grader prints six decimals.
	score = math.Round(score*1e6) / 1e6
	if verdict == problem.Accepted && (score < rules.Range.Low || score > rules.Range.High) {
		g.outOfRange = append(g.outOfRange, diag.Warningf(group.Pos, "a score of %v is outside the range %s", score, rules.Range))
	}
	return verdict, score
}

// countedMembers leaves out the members after a break, and the ignored group. If that group is
// the only member, or causes the break, it counts all the same.
func countedMembers(rules *problem.Grading, members []Group) []Group {
	var counted []Group
	for _, member := range members {
		if rules.Break && member.Verdict.Failed() {
			return append(counted, member)
		}
		ignored := rules.Ignored != "" && member.Name == rules.Ignored && len(members) > 1
		if !ignored {
			counted = append(counted, member)
		}
	}
	return counted
}

func chooseVerdict(rules *problem.Grading, members []Group) problem.Verdict {
	if rules.Rule == problem.AlwaysAccept || rules.AnyAccepted && hasVerdict(members, problem.Accepted) {
		return problem.Accepted
	}
	if rules.Rule == problem.WorstError {
		worstFirst := []problem.Verdict{
			problem.RuntimeError, problem.MemoryLimit, problem.TimeLimit, problem.OutputLimit, problem.WrongAnswer,
		}
		for _, verdict := range worstFirst {
			if hasVerdict(members, verdict) {
				return verdict
			}
		}
	}
	return firstFailure(members)
}

func hasVerdict(members []Group, verdict problem.Verdict) bool {
	return slices.ContainsFunc(members, func(member Group) bool { return member.Verdict == verdict })
}

// Discounts reports whether a failure on one case keeps a later case from counting at all, so
// that the later one need not be run.
func Discounts(p *problem.Problem, failed, later problem.Case) bool {
	if p.Grading() == nil {
		return p.StopsAtFailure
	}
	// The failure spreads outward from the innermost group, until some group may absorb it.
	for _, g := range append(slices.Clip(failed.Groups), p.RootGroup) {
		rules := g.Grading
		holdsLater := g == p.RootGroup || slices.Contains(later.Groups, g)
		if rules.Break && holdsLater {
			return true
		}
		if rules.MayAcceptFailure() {
			return false
		}
	}
	return false
}
