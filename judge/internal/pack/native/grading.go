package native

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// loseGradingRules records what the graders of a legacy ICPC package do that a spec's groups cannot.
func loseGradingRules(d *draft) {
	if d.Problem.Grading() == nil {
		return
	}
	root := d.Problem.RootGroup
	if toleratesFailure(root) {
		d.loseJudging("that a run can be AC although some of its cases fail: the verdict is now that of the first failure")
	}
	if root.Grading.Minimise {
		d.loseJudging("that a lower score is better")
	}
	for _, g := range withSubgroups(root) {
		rules := g.Grading
		if !rules.Break && rules.Rule == problem.WorstError && !toleratesFailure(g) {
			d.loseJudging("that the worst failure gives the verdict: the first does")
		}
		if rules.Grader != nil {
			d.loseJudging("the grader %s: the groups' own rules give the verdict and the score", rules.Grader.Source.Name())
		} else if rules.RejectScore != 0 && !root.Grading.PassFail {
			d.loseJudging("the points for a failed case in the group %s", groupName(g))
		}
	}
}

// toleratesFailure reports whether a graded group can be accepted although a case in it fails.
func toleratesFailure(g *problem.Group) bool {
	return slices.ContainsFunc(withSubgroups(g), func(g *problem.Group) bool {
		return g.Grading != nil && g.Grading.MayAcceptFailure()
	})
}

// stopsAtFailure reports whether g's members after the first failing one are not judged.
func stopsAtFailure(g *problem.Group) bool { return g.Grading != nil && g.Grading.Break }
