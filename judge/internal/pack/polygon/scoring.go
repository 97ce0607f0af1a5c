package polygon

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// scoringReader makes the problem's groups from the groups and points of a testset.
type scoringReader struct {
	problem *problem.Problem
	// partialPoints means that an output can be accepted with part of the points.
	partialPoints bool
	// percent means that such points are a percentage of what the test is worth.
	percent bool
	report  *findings
}

// groupsByName holds groups by their names in problem.xml. The tests that name no group are under "".
type groupsByName map[string]*problem.Group

// groupArgs are the arguments that tell a validator or a checker which group an input is in.
func groupArgs(name string) []string { return []string{"--group", name} }

// read sets the problem's groups, unless the package has neither groups nor points.
func (r scoringReader) read(set *testset) {
	// After an error the problem may have no cases.
	if r.report.err() != nil {
		return
	}
	root, groups := r.groupTests(set)
	for _, declared := range set.Groups {
		if g, ok := groups[declared.Name]; ok {
			r.readPolicy(g, declared)
			r.readDependencies(g, declared, groups)
		}
	}
	r.checkForCycles(root)
	for g := range root.All() {
		root.Points += g.Points
	}

	hasGroups := slices.ContainsFunc(set.Tests, func(t test) bool { return t.Group != "" })
	switch {
	case root.Points > 0:
	case r.partialPoints && !r.percent:
		// The tests have no points, so the score is whatever the checker awards.
		root.Unbounded = true
		for g := range root.All() {
			g.Unbounded = true
		}
	case hasGroups:
		shareEqually(root, len(set.Tests))
	default:
		return
	}
	r.problem.RootGroup = root
	r.problem.Cases = problem.InGroups(r.problem.Cases, root)
}

// groupTests puts every test in a group that sums its points. The tests that name no group share
// one, which is named after the testset.
func (r scoringReader) groupTests(set *testset) (root *problem.Group, groups groupsByName) {
	root = &problem.Group{Scoring: problem.Sum}
	groups = groupsByName{}
	for i, t := range set.Tests {
		g, ok := groups[t.Group]
		if !ok {
			g = &problem.Group{Name: t.Group, Pos: r.report.pos, Scoring: problem.Sum, ValidatorArgs: groupArgs(t.Group)}
			groups[t.Group] = g
			root.Members = append(root.Members, problem.Member{Group: g})
		}
		worth := readPoints(t.Points, r.report)
		g.Points += worth
		g.Members = append(g.Members, problem.Member{Case: r.problem.Cases[i].Name, Worth: worth})
	}
	if ungrouped, ok := groups[""]; ok {
		ungrouped.ValidatorArgs = nil
		ungrouped.Name = cmp.Or(set.Name, "tests")
		for groups[ungrouped.Name] != nil {
			ungrouped.Name = "other " + ungrouped.Name
		}
	}
	return root, groups
}

// readPolicy reads whether a group gives points for each test, or only as a whole.
func (r scoringReader) readPolicy(g *problem.Group, declared group) {
	switch keyword(declared.Policy) {
	case "each-test", "":
	case "complete-group":
		g.Scoring = problem.AllOrNothing
		if r.partialPoints {
			g.Scoring = problem.Min
		}
		g.Points = cmp.Or(readPoints(declared.Points, r.report), g.Points)
		setWorth(g, g.Points)
	default:
		r.report.fail("", "the group %q has the unknown points-policy %q", g.Name, declared.Policy)
	}
}

func (r scoringReader) readDependencies(g *problem.Group, declared group, groups groupsByName) {
	for _, dependency := range declared.Dependencies {
		required, ok := groups[dependency.Group]
		switch {
		case !ok:
			r.report.warn("skipped the dependency of the group %q on %q, which has no tests", g.Name, dependency.Group)
		case required != g && !slices.Contains(g.Requires, required):
			g.Requires = append(g.Requires, required)
		}
	}
}

// checkForCycles notes an error wherever a group's dependencies lead back to it.
func (r scoringReader) checkForCycles(root *problem.Group) {
	started := map[*problem.Group]bool{}
	finished := map[*problem.Group]bool{}
	var visit func(g *problem.Group)
	visit = func(g *problem.Group) {
		switch {
		case finished[g]:
		case started[g]:
			r.report.fail("", "the dependencies of the group %q lead back to it", g.Name)
		default:
			started[g] = true
			for _, required := range g.Requires {
				visit(required)
			}
			finished[g] = true
		}
	}
	for g := range root.All() {
		visit(g)
	}
}

// shareEqually has all the cases share 100 points, as in a problem without groups. It is for a
// package without points, whose groups only tell the validator which bounds apply.
func shareEqually(root *problem.Group, cases int) {
	root.Points = 100
	worth := root.Points / float64(cases)
	for g := range root.All() {
		g.Scoring = problem.Sum
		g.Points = worth * float64(len(g.Members))
		g.Requires = nil
		setWorth(g, worth)
	}
}

// setWorth makes each case of a group worth the same.
func setWorth(g *problem.Group, worth float64) {
	for i := range g.Members {
		g.Members[i].Worth = worth
	}
}
