package polygon

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func groupArgs(name string) []string { return []string{"--group", name} }

func (l *loader) points(written string) float64 {
	const most = 1e9
	points, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(written), "0"), 64)
	if err != nil || !(points >= 0 && points <= most) {
		l.fail("", "points must be a number from 0 to %.0f, not %q", most, written)
		return 0
	}
	return points
}

// readScoring puts every test in a group. Those that have none share one, named as the testset.
func (l *loader) readScoring(set *testset) {
	p := l.problem
	if l.errs != nil {
		return
	}
	root, byName := &problem.Group{Scoring: problem.Sum}, map[string]*problem.Group{}
	for i, t := range set.Tests {
		g := byName[t.Group]
		if g == nil {
			g = &problem.Group{Name: t.Group, Scoring: problem.Sum, Pos: l.pos, ValidatorArgs: groupArgs(t.Group)}
			byName[t.Group], root.Members = g, append(root.Members, problem.Member{Group: g})
		}
		worth := l.points(t.Points)
		g.Points, g.Members = g.Points+worth, append(g.Members, problem.Member{Case: p.Cases[i].Name, Worth: worth})
	}
	rest := byName[""]
	if rest != nil {
		rest.Name, rest.ValidatorArgs = cmp.Or(set.Name, "tests"), nil
		for byName[rest.Name] != nil {
			rest.Name = "other " + rest.Name
		}
	}
	for _, declared := range set.Groups {
		if g := byName[declared.Name]; g != nil {
			l.readGroup(g, declared, byName)
		}
	}
	state := map[*problem.Group]bool{}
	for g := range root.All() {
		root.Points += g.Points
		l.refuseCycle(g, state)
	}
	switch {
	case root.Points > 0:
	case l.awardsPoints && !isTrue(l.Judging.Percent):
		root.Unbounded = true
		for g := range root.All() {
			g.Unbounded = true
		}
	case rest != nil && len(byName) == 1:
		return
	default:
		shareEqually(root, len(p.Cases))
	}
	p.Scoring = root
	p.Cases = problem.InGroups(p.Cases, root)
}

// shareEqually scores a package without points, whose groups serve the validator, as any other problem.
func shareEqually(root *problem.Group, cases int) {
	root.Points = 100
	worth := root.Points / float64(cases)
	for g := range root.All() {
		g.Scoring, g.Points, g.Requires = problem.Sum, worth*float64(len(g.Members)), nil
		for i := range g.Members {
			g.Members[i].Worth = worth
		}
	}
}

func (l *loader) readGroup(g *problem.Group, declared group, byName map[string]*problem.Group) {
	switch word(declared.Policy) {
	case "complete-group":
		if g.Scoring, g.Points = problem.AllOrNothing, cmp.Or(l.points(declared.Points), g.Points); l.awardsPoints {
			g.Scoring = problem.Min
		}
		for i := range g.Members {
			g.Members[i].Worth = g.Points
		}
	case "each-test", "":
	default:
		l.fail("", "the group %q has the unknown points-policy %q", g.Name, declared.Policy)
	}
	for _, dependency := range declared.Dependencies {
		if required := byName[dependency.Group]; required == nil {
			l.warn("skipped the dependency of the group %q on %q, which has no tests", g.Name, dependency.Group)
		} else if required != g && !slices.Contains(g.Requires, required) {
			g.Requires = append(g.Requires, required)
		}
	}
}

// refuseCycle walks the dependencies. done is false for the groups on the way here.
func (l *loader) refuseCycle(g *problem.Group, done map[*problem.Group]bool) {
	if finished, seen := done[g]; seen {
		if !finished {
			l.fail("", "the dependencies of the group %q lead back to it", g.Name)
		}
		return
	}
	done[g] = false
	for _, required := range g.Requires {
		l.refuseCycle(required, done)
	}
	done[g] = true
}
