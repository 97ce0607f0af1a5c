package native

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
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
	for g := range p.RootGroup.All() {
		cases := g.CaseNames()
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
	rest := lists.Filter(cases, func(c problem.Case) bool { return !supplied[c.Name] && len(argsOf[c.Name]) > 0 })
	quotedArgs := func(name string) string { return fmt.Sprintf("%q", argsOf[name]) }
	for _, names := range lists.GroupBy(lists.Map(rest, nameOf), quotedArgs) {
		first := names[0]
		folder := first[:max(strings.LastIndexByte(first, '/'), 0)]
		l.add(&flatGroup{Name: cmp.Or(folder, first), Scoring: problem.AllOrNothing, ValidatorArgs: argsOf[first], cases: names})
	}
}
