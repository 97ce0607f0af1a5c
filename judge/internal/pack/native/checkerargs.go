package native

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// groupsGiveCheckerArgs reports whether the spec needs "checker_args" in its groups, and can say everything with
// them. That is so if the checker's arguments vary by case, but not within any one of the outermost groups.
func groupsGiveCheckerArgs(p *problem.Problem) bool {
	// If the scores of the outermost groups are added up, each flat group lies within one of them.
	addsUpGroups := isScored(p) && p.Grading() == nil && p.RootGroup.Scoring == problem.Sum
	if !isJudgedByProgram(p) || !addsUpGroups {
		return false
	}
	argsOf := checkerArgsByCase(p.Cases)
	isUniformGroup := func(m problem.Member) bool {
		if m.Group == nil {
			return false
		}
		args := lists.Map(m.Group.CaseNames(), argsOf)
		return len(slices.CompactFunc(args, slices.Equal)) <= 1
	}
	argsVary := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return isCheckedDifferently(p, c) })
	allGrouped := lists.All(p.Cases, func(c problem.Case) bool { return len(c.Groups) > 0 })
	return argsVary && allGrouped && lists.All(p.RootGroup.Members, isUniformGroup)
}

// addCheckerArgs gives each group the checker arguments of its cases. It is called only if groupsGiveCheckerArgs holds.
func (l *groupList) addCheckerArgs(cases []problem.Case) {
	argsOf := checkerArgsByCase(cases)
	for _, g := range l.list {
		distinct := slices.CompactFunc(lists.Map(g.cases, argsOf), slices.Equal)
		if len(distinct) == 1 {
			g.CheckerArgs = distinct[0]
		}
	}
}

func checkerArgsByCase(cases []problem.Case) func(name string) []string {
	args := map[string][]string{}
	for _, c := range cases {
		args[c.Name] = c.CheckerArgs
	}
	return func(name string) []string { return args[name] }
}
