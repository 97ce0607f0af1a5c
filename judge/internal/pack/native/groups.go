package native

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// flatGroup is a group as a spec has it: it holds no other groups, and all its cases are worth the same.
type flatGroup struct {
	Name          string          `yaml:"name"`
	Points        float64         `yaml:"points"`
	Scoring       problem.Scoring `yaml:"scoring"`
	Cases         []string        `yaml:"cases,flow"`
	Requires      []string        `yaml:"requires,omitempty,flow"`
	ValidatorArgs words           `yaml:"validator_args,omitempty"`
	CheckerArgs   words           `yaml:"checker_args,omitempty"`
	Memcheck      bool            `yaml:"memcheck,omitempty"`

	cases    []string         // by their names in the package
	requires []*problem.Group // the package's groups, from which Requires is filled in
	// isPlaceholder means that it has no points, and exists only so that a requirement or an expectation can name it.
	isPlaceholder bool
}

// groupList is the groups of the spec, and how they relate to the package's.
type groupList struct {
	list []*flatGroup
	// equivalent has the flat group with the same cases as a group of the package, if there is one.
	equivalent map[*problem.Group]*flatGroup
	// pieces has the flat groups that must all pass for a group of the package to pass.
	pieces map[*problem.Group][]*flatGroup
	// pointsAreMeasured means that some cases are worth what the accepted solutions earned on them.
	pointsAreMeasured bool
}

// flattenGroups turns the package's tree of groups into a list that gives the same scores, as far as a list can.
func flattenGroups(d *draft, cases writtenCases, args validatorArgs) *groupList {
	p := d.Problem
	groups := &groupList{equivalent: map[*problem.Group]*flatGroup{}, pieces: map[*problem.Group][]*flatGroup{}}
	loseGradingRules(d)
	if isScored(p) {
		f := flattener{draft: d, groups: groups}
		if NeedsAwards(p) {
			f.measuredWorth, groups.pointsAreMeasured = worthFromAwards(d)
		}
		f.flatten(p.RootGroup, nil)
	}
	groups.addPlaceholders(p)
	if args.fromGroups {
		groups.addValidatorArgs(p.Cases, args)
	}
	if groupsGiveCheckerArgs(p) {
		groups.addCheckerArgs(p.Cases)
	}
	hasGroups := len(groups.list) > 0
	groups.dropOverAwarded(d)

	// The groups of a spec must give some points.
	if hasGroups && !slices.ContainsFunc(groups.list, func(g *flatGroup) bool { return g.Points > 0 }) {
		if isScored(p) {
			d.loseJudging("that no points are given: the cases share 100")
		}
		groups.add(&flatGroup{Name: "all", Points: 100, Scoring: problem.Sum, cases: lists.Map(p.Cases, nameOf)})
	}
	groups.resolveRequirements(d)
	for _, g := range groups.list {
		g.Cases = globsFor(g.cases, cases)
	}
	return groups
}

// isScored reports whether a problem has groups whose points count.
func isScored(p *problem.Problem) bool {
	return p.RootGroup != nil && (p.Grading() == nil || !p.Grading().PassFail)
}

// add appends a group, with a number after its name if that is taken.
func (l *groupList) add(g *flatGroup) *flatGroup {
	name := g.Name
	for n := 2; slices.ContainsFunc(l.list, func(other *flatGroup) bool { return other.Name == g.Name }); n++ {
		g.Name = fmt.Sprint(name, " ", n)
	}
	l.list = append(l.list, g)
	return g
}

// resolveRequirements fills in each group's Requires, and moves each group after those that it requires, as a spec must.
func (l *groupList) resolveRequirements(d *draft) {
	var ordered []*flatGroup
	var visit func(g *flatGroup)
	visit = func(g *flatGroup) {
		requires := g.requires
		g.requires = nil // a second visit then follows none of them
		for _, required := range requires {
			for _, piece := range l.pieces[required] {
				if !slices.Contains(l.list, piece) {
					d.loseJudging("that the group %s requires %s", g.Name, required.Name)
				} else if piece != g && !slices.Contains(g.Requires, piece.Name) {
					visit(piece)
					g.Requires = append(g.Requires, piece.Name)
				}
			}
		}
		if !slices.Contains(ordered, g) {
			ordered = append(ordered, g)
		}
	}
	for _, g := range l.list {
		visit(g)
	}
	l.list = ordered
}

// globsFor returns the globs that select some cases, given by their names in the package. A folder or a case set that
// holds no other cases is named as a whole.
func globsFor(oldNames []string, cases writtenCases) []string {
	wanted := map[string]bool{}
	for _, old := range oldNames {
		wanted[cases.newName[old]] = true
	}
	all := problem.Problem{Cases: cases.renamed}
	var globs []string
	covered := map[string]bool{}
	triedFolders := map[string]bool{".": true}
	for _, old := range oldNames {
		name := cases.newName[old]
		if folder := path.Dir(name); !triedFolders[folder] {
			triedFolders[folder] = true
			inFolder, _ := all.Matching([]string{folder}) // this cannot fail, because the folder holds this case
			if lists.All(inFolder, func(c problem.Case) bool { return wanted[c.Name] }) {
				globs = append(globs, folder)
				for _, c := range inFolder {
					covered[c.Name] = true
				}
			}
		}
		if !covered[name] {
			covered[name] = true
			globs = append(globs, name)
		}
	}
	return globs
}

func nameOf(c problem.Case) string { return c.Name }

// withSubgroups lists all the groups within g, and then g itself.
func withSubgroups(g *problem.Group) []*problem.Group { return append(slices.Collect(g.All()), g) }

// groupName names a group. The root of a tree may have no name of its own.
func groupName(g *problem.Group) string { return cmp.Or(g.Name, "all") }
