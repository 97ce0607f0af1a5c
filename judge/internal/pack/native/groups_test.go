package native

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestFlattenGroups(t *testing.T) {
	group := func(name string, scoring problem.Scoring, points float64, members ...problem.Member) problem.Member {
		return problem.Member{Group: &problem.Group{Name: name, Scoring: scoring, Points: points, Members: members}}
	}
	a, b := problem.Member{Case: "a", Worth: 10}, problem.Member{Case: "b", Worth: 30}
	unbounded := group("g", problem.Sum, 0, a, b)
	unbounded.Group.Unbounded = true
	noPoints := group("g", problem.AllOrNothing, 0, a, b)
	noPoints.Group.Unbounded = true
	early, late := group("early", problem.AllOrNothing, 40, a), group("late", problem.AllOrNothing, 60, b)
	early.Group.Requires = []*problem.Group{late.Group}

	for _, test := range []struct {
		name   string
		root   problem.Member
		awards map[string]float64
		want   string
	}{
		{name: "a sum is split by worth", root: group("g", problem.Sum, 40, a, b), want: "g, 10 each=10 sum [a]; g, 30 each=30 sum [b]"},
		{name: "a minimum takes the lowest worth", root: group("g", problem.Min, 0, a, b), want: "g=10 min [a b]"},
		{name: "a required group comes first", root: group("", problem.Sum, 100, early, late), want: "late=60 all [b]; early=40 all [a]"},
		{name: "the highest award is the worth", root: unbounded, awards: map[string]float64{"a": 2, "b": 6.5}, want: "g=14 sum [a b]"},
		{name: "a dropped group leaves 100 points", root: noPoints, awards: map[string]float64{"a": 2}, want: "all=100 sum [a b]"},
	} {
		p := &problem.Problem{Cases: []problem.Case{{Name: "a"}, {Name: "b"}}}
		p.RootGroup = test.root.Group
		p.Checker.Program = &problem.Helper{}
		cases := writtenCases{renamed: p.Cases, newName: map[string]string{"a": "a", "b": "b"}}
		d := &draft{Input: &Input{Problem: p, Awards: test.awards}}
		var groups []string
		for _, g := range flattenGroups(d, cases, validatorArgs{}).list {
			groups = append(groups, fmt.Sprintf("%s=%v %s %v", g.Name, g.Points, g.Scoring, g.Cases))
		}
		if got := strings.Join(groups, "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
