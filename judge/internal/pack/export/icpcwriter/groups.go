package icpcwriter

import (
	"cmp"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// flatGroup is a group as both versions can hold it: cases of equal worth, in a folder directly under data/secret.
type flatGroup struct {
	name      string
	folder    string // its path below data
	points    float64
	worth     float64 // what each case is worth, as the checker is told
	unbounded bool    // it gives whatever the checker awards
	scoring   problem.Scoring
	cases     []string
	// requires lists the groups that it requires, directly or not, each after its own requirements.
	requires []*problem.Group
	// ancestry lists the groups of the problem that hold its cases, from the outermost to the one that it comes from.
	ancestry []*problem.Group
	// isCopy means that it only repeats the cases of a required group, for no points.
	isCopy bool
}

func (f flatGroup) comesFrom(g *problem.Group) bool {
	return len(f.ancestry) > 0 && f.ancestry[len(f.ancestry)-1] == g
}

// flatten turns a tree of groups into a list. The cases that are in no group get one without points, at the end.
func flatten(d *draft, root *problem.Group) []flatGroup {
	grouped := map[string]bool{}
	for _, name := range caseNames(root) {
		grouped[name] = true
	}
	rest := flatGroup{name: "ungrouped", scoring: problem.AllOrNothing}
	for _, c := range d.Cases {
		if !grouped[c.Name] {
			rest.cases = append(rest.cases, c.Name)
		}
	}
	groups := append(flattenGroup(d, root, nil), rest)

	// A group of samples without points would only repeat data/sample.
	isSecret := func(name string) bool { return !isShownSample(d.caseByName[name]) }
	return lists.Filter(groups, func(g flatGroup) bool {
		matters := g.points > 0 || g.unbounded || slices.ContainsFunc(g.cases, isSecret)
		return len(g.cases) > 0 && matters
	})
}

// flattenGroup splits a group that sums its members into those members, and keeps any other group in one piece.
func flattenGroup(d *draft, g *problem.Group, ancestors []*problem.Group) []flatGroup {
	flat := flatGroup{
		name:      cmp.Or(g.Name, "all"),
		points:    g.Points,
		unbounded: g.Unbounded && g.Scoring != problem.AllOrNothing,
		scoring:   g.Scoring,
		ancestry:  append(slices.Clone(ancestors), g),
	}
	for _, outer := range flat.ancestry {
		flat.requires = appendRequired(flat.requires, outer)
	}
	if g.Scoring != problem.Sum {
		return []flatGroup{mergeMembers(d, g, flat)}
	}

	// Neighbouring cases of the same worth share a group.
	var groups []flatGroup
	for members := g.Members; len(members) > 0; {
		if first := members[0]; first.Group != nil {
			groups = append(groups, flattenGroup(d, first.Group, flat.ancestry)...)
			members = members[1:]
			continue
		}
		piece := flat
		piece.worth = members[0].Worth
		for len(members) > 0 && members[0].Group == nil && members[0].Worth == piece.worth {
			piece.cases = append(piece.cases, members[0].Case)
			members = members[1:]
		}
		piece.points = math.Round(piece.worth*float64(len(piece.cases))*1e9) / 1e9
		groups = append(groups, piece)
	}
	return groups
}

// mergeMembers returns flat with all the cases of g, and with what g's subgroups require outside g.
func mergeMembers(d *draft, g *problem.Group, flat flatGroup) flatGroup {
	flat.cases = caseNames(g)
	subgroups := slices.Collect(g.All())
	for _, subgroup := range subgroups {
		flat.requires = appendRequired(flat.requires, subgroup)
	}
	flat.requires = slices.DeleteFunc(flat.requires, func(r *problem.Group) bool { return slices.Contains(subgroups, r) })

	flat.worth = g.Points
	if len(g.Members) > 0 && g.Members[0].Group == nil {
		flat.worth = g.Members[0].Worth
	}
	if g.Scoring == problem.Min && !isUniform(g, flat.worth) {
		d.out.Lose("scoring",
			"the group %s takes the least of unlike members; in the package each of its cases is worth all its points", flat.name)
		flat.worth = g.Points
	}
	return flat
}

// isUniform reports whether the lowest score among g's members is always the lowest among all its cases.
func isUniform(g *problem.Group, worth float64) bool {
	return lists.All(g.Members, func(m problem.Member) bool {
		if m.Group != nil {
			return m.Group.Scoring != problem.Sum && m.Group.Points == g.Points && isUniform(m.Group, g.Points)
		}
		return m.Worth == worth
	})
}

// appendRequired appends the groups that g requires and the list lacks, each after its own requirements.
func appendRequired(list []*problem.Group, g *problem.Group) []*problem.Group {
	for _, required := range g.Requires {
		if !slices.Contains(list, required) {
			list = append(appendRequired(list, required), required)
		}
	}
	return list
}

// caseNames lists the cases in some groups and their subgroups, once each.
func caseNames(groups ...*problem.Group) []string {
	var names []string
	for _, g := range groups {
		names = append(names, g.CaseNames()...)
	}
	return lists.Unique(names)
}
