package native

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// groupsGiveCheckerArgs reports whether the checker's arguments vary by case in a way that a spec can say: only from
// one outermost group to another. Each flat group lies within one of those, if their scores are added up.
func groupsGiveCheckerArgs(p *problem.Problem) bool {
	isUnusual := func(c problem.Case) bool { return isCheckedDifferently(p, c) }
	if !isJudgedByProgram(p) || !isScored(p) || p.Grading() != nil || p.RootGroup.Scoring != problem.Sum {
		return false
	}
	argsOf := checkerArgsByCase(p.Cases)
	isUniform := func(m problem.Member) bool {
		return m.Group != nil && len(slices.CompactFunc(lists.Map(m.Group.CaseNames(), argsOf), slices.Equal)) <= 1
	}
	isGrouped := func(c problem.Case) bool { return len(c.Groups) > 0 }
	return slices.ContainsFunc(p.Cases, isUnusual) && lists.All(p.RootGroup.Members, isUniform) && lists.All(p.Cases, isGrouped)
}

// addCheckerArgs gives each group the checker arguments of its cases. It is for when groupsGiveCheckerArgs.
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
