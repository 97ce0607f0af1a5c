package problem

import (
	"iter"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Scoring is how a group's score follows from the scores of its members.
type Scoring string

// The kinds of scoring. Max and Average need a Grading.
const (
	AllOrNothing Scoring = "all"
	Sum          Scoring = "sum"
	Min          Scoring = "min"
	Max          Scoring = "max"
	Average      Scoring = "avg"
)

// Group is cases, or other groups, that are scored together.
type Group struct {
	Name string
	Pos  diag.Pos
	// Points is the most that the group gives, unless it is Unbounded.
	Points float64
	// Unbounded means that the group gives whatever the checker awards.
	Unbounded bool
	Scoring   Scoring
	// NeedsScore makes it a judge error if the checker accepts one of the cases and awards no points.
	NeedsScore bool
	// Memcheck means that a memory error fails a case for this group, because the group or the whole problem asks for that.
	Memcheck bool
	// Grading, if set, gives the group's verdict and score. Points is then only shown.
	Grading *Grading

	// Members are what the group holds. Unless the groups that it Requires pass, it gives nothing.
	// These two affect only scores, which are never cached, and so they are left out of cache keys.
	Members  []Member `key:"-"`
	Requires []*Group `key:"-"`
	// Globs select cases by their names, if the group was declared so. They tell where a new case would belong.
	Globs []string `key:"-"`

	// Format is set if the group's inputs have tighter bounds than the problem's.
	Format *format.Format
	// ValidatorArgs are added to each validator's arguments for the group's cases.
	ValidatorArgs []string
	// CheckerArgs are those that the group itself declares. Its cases have them in their Settings.
	CheckerArgs []string
}

// Member is a Group if that is set, and else the case that is named.
type Member struct {
	Case string
	// Worth is the score of the case when it is passed in full.
	Worth float64
	Group *Group
}

// Shares returns members that give some cases equal shares in the group's points.
func (g *Group) Shares(cases []Case) []Member {
	worth := g.Points
	if g.Scoring == Sum {
		worth /= float64(len(cases))
	}
	members := make([]Member, len(cases))
	for i, c := range cases {
		members[i] = Member{Case: c.Name, Worth: worth}
	}
	return members
}

// All yields the groups within g, each before the groups within it. A nil g has none.
func (g *Group) All() iter.Seq[*Group] {
	return slices.Values(g.appendInner(nil))
}

func (g *Group) appendInner(groups []*Group) []*Group {
	if g == nil {
		return groups
	}
	for _, member := range g.Members {
		if member.Group != nil {
			groups = member.Group.appendInner(append(groups, member.Group))
		}
	}
	return groups
}

// Find returns the group within g that has a name.
func (g *Group) Find(name string) (*Group, error) {
	for inner := range g.All() {
		if inner.Name == name {
			return inner, nil
		}
	}
	return nil, diag.Errorf(diag.Pos{}, "there is no group %q", name).WithHint(diag.Suggest(name, g.Names()))
}

// Names lists the names of the groups within g.
func (g *Group) Names() []string {
	var names []string
	for inner := range g.All() {
		if inner.Name != "" {
			names = append(names, inner.Name)
		}
	}
	return names
}

// CaseNames lists the cases within g, in order. A case that is in several groups is listed for each.
func (g *Group) CaseNames() []string {
	var names []string
	for _, member := range g.Members {
		if member.Group == nil {
			names = append(names, member.Case)
			continue
		}
		names = append(names, member.Group.CaseNames()...)
	}
	return names
}

// DependsOn reports whether a case is in the group, or in one that it requires, directly or not.
func (g *Group) DependsOn(c Case) bool {
	reached := []*Group{g}
	for i := 0; i < len(reached); i++ {
		if slices.Contains(c.Groups, reached[i]) {
			return true
		}
		reached = lists.Unique(append(reached, reached[i].Requires...))
	}
	return false
}

// InGroups returns a copy of the cases in which each knows the groups within root that hold it.
func InGroups(cases []Case, root *Group) []Case {
	groupsOf := map[string][]*Group{}
	var visit func(g *Group, around []*Group)
	visit = func(g *Group, around []*Group) {
		for _, member := range g.Members {
			if member.Group == nil {
				groupsOf[member.Case] = append(groupsOf[member.Case], around...)
				continue
			}
			visit(member.Group, append([]*Group{member.Group}, around...))
		}
	}
	visit(root, nil)

	cases = slices.Clone(cases)
	for i, c := range cases {
		cases[i].Groups = groupsOf[c.Name]
	}
	return cases
}
