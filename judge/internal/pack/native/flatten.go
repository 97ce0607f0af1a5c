package native

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// flattener walks the package's tree of groups, and adds the flat groups that carry its points to a groupList.
type flattener struct {
	*draft
	groups        *groupList
	measuredWorth map[string]float64 // by case, where the checker's points have no bound
}

// flatten adds the flat groups for g, and returns them. They inherit the requirements of the groups around g.
func (f flattener) flatten(g *problem.Group, inherited []*problem.Group) []*flatGroup {
	requires := slices.Concat(inherited, g.Requires)
	onlyWrapsGroup := g.Grading != nil && len(g.Members) == 1 && g.Members[0].Group != nil
	before := len(f.groups.list)
	switch {
	case len(g.CaseNames()) == 0:
	case g.Scoring == problem.Sum || g.Scoring == problem.Average || onlyWrapsGroup:
		f.split(g, requires)
	default:
		f.merge(g, requires)
	}
	f.groups.pieces[g] = slices.Clone(f.groups.list[before:])
	return f.groups.pieces[g]
}

// split flattens a group that adds up its members. Each subgroup is flattened by itself, and the cases directly in g
// get one flat group for each worth.
func (f flattener) split(g *problem.Group, requires []*problem.Group) {
	share := 1.0
	if g.Scoring == problem.Average {
		share /= float64(len(g.Members))
	}
	worthOf := func(m problem.Member) float64 { return f.worth(g, m) * share }
	var cases []problem.Member
	hasSubgroups := false
	subgroupRequires := requires
	for i, m := range g.Members {
		if g.Grading.Ignores(m) {
			continue
		}
		if m.Group != nil {
			hasSubgroups = true
			for _, piece := range f.flatten(m.Group, subgroupRequires) {
				piece.Points *= share
			}
			// If judging stops when this subgroup fails, the later ones in effect require it.
			if stopsAtFailure(g) && !toleratesFailure(m.Group) {
				subgroupRequires = append(slices.Clip(subgroupRequires), m.Group)
			}
			continue
		}
		if stopsAtFailure(g) && worthOf(m) > 0 && i > 0 {
			f.loseJudging("that the group %s stops at its first failure: the later cases give their points too", groupName(g))
		}
		cases = append(cases, m)
	}
	byWorth := lists.GroupBy(cases, worthOf)
	for _, members := range byWorth {
		const precision = 1e10 // any further digits come only from dividing points into shares
		worth := worthOf(members[0])
		names := lists.Map(members, func(m problem.Member) string { return m.Case })
		flat := &flatGroup{
			Name: groupName(g), Points: math.Round(worth*float64(len(members))*precision) / precision, Scoring: problem.Sum,
			ValidatorArgs: g.ValidatorArgs, Memcheck: g.Memcheck, cases: names, requires: requires,
		}
		if len(byWorth) > 1 || hasSubgroups {
			flat.Name += fmt.Sprintf(", %.4g each", worth)
		} else {
			f.groups.equivalent[g] = flat
		}
		f.groups.add(flat)
	}
}

// merge makes one flat group of all the cases in g. It also requires what g's subgroups require outside g.
func (f flattener) merge(g *problem.Group, requires []*problem.Group) {
	subgroups := slices.Collect(g.All())
	for _, subgroup := range subgroups {
		for _, required := range subgroup.Requires {
			if !slices.Contains(subgroups, required) {
				requires = append(requires, required)
			}
		}
	}
	flat := &flatGroup{
		Name: groupName(g), Points: g.Points, Scoring: problem.AllOrNothing,
		ValidatorArgs: g.ValidatorArgs, Memcheck: g.Memcheck, cases: g.CaseNames(), requires: requires,
	}
	switch g.Scoring {
	case problem.AllOrNothing:
	case problem.Min:
		flat.Scoring = problem.Min
		flat.Points = f.lowestWorth(g)
	default:
		flat.Points = f.lowestWorth(g)
		f.loseJudging("the scoring %q of the group %s: it gives its points if every case passes", g.Scoring, groupName(g))
	}
	f.groups.equivalent[g] = f.groups.add(flat)
}

// lowestWorth returns the lowest worth among g's members. That is the full score of a group that takes the minimum.
func (f flattener) lowestWorth(g *problem.Group) float64 {
	var worths []float64
	for _, m := range g.Members {
		switch {
		case m.Group == nil:
			worths = append(worths, f.worth(g, m))
		case len(m.Group.Members) == 0:
		case m.Group.Scoring == problem.Min:
			worths = append(worths, f.lowestWorth(m.Group))
		default:
			worths = append(worths, m.Group.Points)
			if m.Group.Scoring != problem.AllOrNothing {
				f.loseJudging("the partial scores of the group %s: a case that fails there now takes all the points of %s",
					m.Group.Name, cmp.Or(g.Name, "the problem"))
			}
		}
	}
	if len(worths) == 0 {
		return 0
	}
	if slices.Min(worths) != slices.Max(worths) && isJudgedByProgram(f.Problem) {
		f.loseJudging("that the cases of the group %s differ in worth: each has the least", groupName(g))
	}
	return slices.Min(worths)
}

// worth returns what a case directly in g is worth.
func (f flattener) worth(g *problem.Group, m problem.Member) float64 {
	if measured, ok := f.measuredWorth[m.Case]; ok && g.Unbounded {
		return measured
	}
	return m.Worth
}
