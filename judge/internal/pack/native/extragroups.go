package native

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// addPlaceholders adds a group without points for each group of the package that flattening has split or merged away,
// if an expectation or a requirement still has to name it.
func (l *groupList) addPlaceholders(p *problem.Problem) {
	needed := map[*problem.Group]bool{}
	for _, s := range p.Solutions {
		for _, e := range s.Expect {
			needed[e.Group] = true
		}
	}
	for _, flat := range l.list {
		for _, required := range flat.requires {
			if l.pieces[required] == nil {
				needed[required] = true
			}
		}
	}
	for g := range p.Scoring.All() {
		cases := casesOf(g)
		if !needed[g] || l.equivalent[g] != nil || cases == nil {
			continue
		}
		flat := l.add(&flatGroup{
			Name: groupName(g), Scoring: problem.AllOrNothing, cases: cases, requires: g.Requires, isPlaceholder: true,
		})
		l.equivalent[g] = flat
		l.pieces[g] = []*flatGroup{flat}
	}
}

// addValidatorArgs makes the groups supply each case's validator arguments. A group whose cases all have the same
// arguments supplies those. The other cases get new groups without points, one for each list of arguments.
func (l *groupList) addValidatorArgs(cases []problem.Case, args validatorArgs) {
	argsOf := map[string][]string{}
	for _, c := range cases {
		argsOf[c.Name] = args.on(c)[0]
	}
	supplied := map[string]bool{}
	for _, g := range l.list {
		first := argsOf[g.cases[0]]
		differs := func(name string) bool { return !slices.Equal(argsOf[name], first) }
		if g.ValidatorArgs != nil || slices.ContainsFunc(g.cases, differs) {
			continue
		}
		g.ValidatorArgs = first
		for _, name := range g.cases {
			supplied[name] = true
		}
	}
	for i, c := range cases {
		if supplied[c.Name] || len(argsOf[c.Name]) == 0 {
			continue
		}
		folder := c.Name[:max(strings.LastIndexByte(c.Name, '/'), 0)]
		g := l.add(&flatGroup{Name: cmp.Or(folder, c.Name), Scoring: problem.AllOrNothing, ValidatorArgs: argsOf[c.Name]})
		for _, other := range cases[i:] {
			if !supplied[other.Name] && slices.Equal(argsOf[other.Name], argsOf[c.Name]) {
				supplied[other.Name] = true
				g.cases = append(g.cases, other.Name)
			}
		}
	}
}
