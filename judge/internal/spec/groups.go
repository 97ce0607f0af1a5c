package spec

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// groupReader reads "groups:" in two steps, because the cases are not known until the rest of the
// spec has been read.
type groupReader struct {
	root *problem.Group
	// format is the problem's, and may be nil.
	format *format.Format
	// globs select the cases of each group.
	globs map[*problem.Group][]yamlnode.Node
	// checkerArgs has the key "checker_args" of the groups that have it.
	checkerArgs map[*problem.Group]yamlnode.Node
}

// readGroups is the first step, which reads all but the groups' members. It returns nil if the key is left out.
func readGroups(n yamlnode.Node, f *format.Format) *groupReader {
	if !n.Present() {
		return nil
	}
	r := &groupReader{
		root:        &problem.Group{Scoring: problem.Sum},
		format:      f,
		globs:       map[*problem.Group][]yamlnode.Node{},
		checkerArgs: map[*problem.Group]yamlnode.Node{},
	}
	if n.IsMapping() {
		n.Reject(`write each group as "- {name: small, points: 30}"`, `"groups" needs a list, but found a mapping`)
		return r
	}
	for _, item := range n.List() {
		g := r.readGroup(item)
		r.root.Points += g.Points
		r.root.Members = append(r.root.Members, problem.Member{Group: g})
	}
	if r.root.Points == 0 && n.Err() == nil {
		n.Reject("", "the groups give no points")
	}
	return r
}

func (r *groupReader) readGroup(item yamlnode.Node) *problem.Group {
	keys := yamlnode.Decode[groupKeys](item)
	g := &problem.Group{Name: keys.Name.Word(), Pos: item.Pos()}
	if _, err := r.root.Find(g.Name); err == nil {
		keys.Name.Reject("", "there is already a group named %q", g.Name)
	}
	g.Points = keys.Points.Float()
	if g.Points < 0 || g.Points > maxPoints {
		keys.Points.Reject("", "points are from 0 to %.0f", maxPoints)
	}
	r.globs[g] = []yamlnode.Node{keys.Name}
	if keys.Cases.Present() {
		r.globs[g] = keys.Cases.OneOrList()
	}
	if len(r.globs[g]) == 0 {
		keys.Cases.Reject("", "a group needs at least one case")
	}
	g.Globs = lists.Map(r.globs[g], yamlnode.Node.Word)
	g.Scoring = readChoice(keys.Scoring, "scoring", scorings())
	for _, name := range keys.Requires.OneOrList() {
		required, err := r.root.Find(name.Word())
		if err != nil {
			name.Reject(diag.Findings(err)[0].Hint, "no group before this one is named %q", name.Text())
		}
		g.Requires = append(g.Requires, required)
	}
	g.Format = r.readFormat(keys.Constants, keys.Shapes)
	g.Memcheck = keys.Memcheck.Bool()
	g.ValidatorArgs = readArgs(keys.ValidatorArgs)
	g.CheckerArgs = readArgs(keys.CheckerArgs)
	if keys.CheckerArgs.Present() {
		r.checkerArgs[g] = keys.CheckerArgs
	}
	return g
}

// readFormat returns the problem's format with a group's constants and shapes, or nil if the group has neither.
func (r *groupReader) readFormat(constants, shapes yamlnode.Node) *format.Format {
	if !constants.Present() && !shapes.Present() {
		return nil
	}
	f := r.format
	if f == nil {
		constants.Reject(`declare them under "input:" in the spec`, "the problem has no format with constants to change")
		shapes.Reject(`declare "input:" in the spec`, "the problem has no format whose parts could have shapes")
		return nil
	}
	if constants.Present() {
		f = syntax.With(f, constants)
	}
	if shapes.Present() {
		f = syntax.WithShapes(f, shapes)
	}
	return f
}

// addMembers is the second step. It gives each group its cases among those of p: those that name it, and of the cases
// that name no groups, those that its globs select. The cases of p get the checker arguments of their groups.
func (r *groupReader) addMembers(p *problem.Problem) {
	for g := range r.root.All() {
		selected := r.selectCases(p, g)
		cases := lists.Filter(p.Cases, func(c problem.Case) bool {
			if c.NamesGroups {
				return slices.Contains(c.Groups, g)
			}
			return selected[c.Name]
		})
		if cases == nil && len(selected) > 0 {
			r.globs[g][0].Reject(`add it to the "groups" of a case`,
				"the group %q has no cases, since all that its globs select name other groups", g.Name)
		}
		g.Members = g.Shares(cases)
	}
	r.giveCheckerArgs(p)
	r.warnOfMissingCheckerArgs(p)
}

// selectCases returns the names of the cases that a group's globs select. It records a fault for a glob that selects
// none, unless the group has other cases and the glob is its own name or that of a set which gavel has yet to save.
func (r *groupReader) selectCases(p *problem.Problem, g *problem.Group) map[string]bool {
	selected := map[string]bool{}
	faults := make([]error, len(r.globs[g]))
	for i, n := range r.globs[g] {
		var cases []problem.Case
		cases, faults[i] = p.Matching([]string{n.Word()})
		for _, c := range cases {
			selected[c.Name] = true
		}
	}
	isNamed := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return slices.Contains(c.Groups, g) })
	hasCases := isNamed || len(selected) > 0
	for i, n := range r.globs[g] {
		isSavedSet := slices.Contains([]string{problem.HardenedSet, problem.StressSet, problem.AddedSet}, n.Text())
		mayBeEmpty := hasCases && isSavedSet || isNamed && n.Text() == g.Name
		if faults[i] != nil && !mayBeEmpty {
			fault := diag.Findings(faults[i])[0]
			isDefaultGlob := n.Key() == "name"
			if isDefaultGlob {
				fault.Hint += ` (for a group of all the cases, add 'cases: "*"')`
			}
			n.Reject(fault.Hint, "%s", fault.Message)
		}
	}
	return selected
}
