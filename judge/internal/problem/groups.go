package problem

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// Scoring is how a group's score follows from its members'.
type Scoring string

// The kinds of scoring.
const (
	AllOrNothing Scoring = "all"
	Sum          Scoring = "sum"
	Min          Scoring = "min"
	Max          Scoring = "max" // only with a Grading
	Average      Scoring = "avg" // likewise
)

// Group is cases, or other groups, that are scored together.
type Group struct {
	Name      string
	Points    float64 // the most that it gives
	Unbounded bool    // it gives whatever the checker awards
	Scoring   Scoring
	Members   []Member
	Requires  []*Group // unless these pass, it gives nothing
	Pos       diag.Pos
	// NeedsScore makes it a judge error if the checker accepts one of its cases and awards no points.
	NeedsScore bool
	// Grading, if set, gives the group's verdict and score, and Points is only shown.
	Grading *Grading

	Format *format.Format // nil unless its inputs have tighter bounds
	// ValidatorArgs are added to each validator's for the group's cases.
	ValidatorArgs []string

	globs []yamlnode.Node
}

// Member is a case, by name, or else a group.
type Member struct {
	Case  string
	Worth float64 // of the case, passed in full
	Group *Group
}

// All yields the groups within g, each before those within it. g may be nil.
func (g *Group) All() iter.Seq[*Group] {
	return func(yield func(*Group) bool) { g.each(yield) }
}

func (g *Group) each(yield func(*Group) bool) bool {
	return g == nil || !slices.ContainsFunc(g.Members, func(m Member) bool {
		return m.Group != nil && (!yield(m.Group) || !m.Group.each(yield))
	})
}

// Share adds cases that have equal shares in the group's points.
func (g *Group) Share(cases []Case) {
	worth := g.Points
	if g.Scoring == Sum {
		worth /= float64(len(cases))
	}
	for _, c := range cases {
		g.Members = append(g.Members, Member{Case: c.Name, Worth: worth})
	}
}

// Group finds a group by name.
func (p *Problem) Group(name string) (*Group, error) {
	for g := range p.Scoring.All() {
		if g.Name == name {
			return g, nil
		}
	}
	return nil, diag.Errorf(diag.Pos{}, "there is no group %q", name).WithHint(diag.Suggest(name, p.GroupNames()))
}

// GroupNames lists the groups that have a name.
func (p *Problem) GroupNames() []string {
	var names []string
	for g := range p.Scoring.All() {
		if g.Name != "" {
			names = append(names, g.Name)
		}
	}
	return names
}

// Narrow makes a group's bounds on inputs the whole problem's.
func (p *Problem) Narrow(g *Group) {
	p.Format, p.SpecDigest = cmp.Or(g.Format, p.Format), store.Key(p.SpecDigest.String(), g.Name)
	for i, validator := range p.Validators {
		p.Validators[i].Args = slices.Concat(validator.Args, g.ValidatorArgs)
	}
	for _, c := range p.Cases {
		if slices.Contains(c.Groups, g) {
			p.Resemble(c)
		}
	}
}

// SetScoring makes root the problem's score, and tells each case which groups it is in.
func (p *Problem) SetScoring(root *Group) {
	p.Scoring = root
	within := map[string][]*Group{}
	var visit func(g *Group, around []*Group)
	visit = func(g *Group, around []*Group) {
		for _, m := range g.Members {
			if m.Group != nil {
				visit(m.Group, append([]*Group{m.Group}, around...))
			} else {
				within[m.Case] = append(within[m.Case], around...)
			}
		}
	}
	visit(root, nil)
	for i, c := range p.Cases {
		p.Cases[i].Groups = within[c.Name]
	}
}

func groupKeys() yamlnode.Keys {
	return yamlnode.Keys{
		Known:    []string{"name", "points", "cases", "scoring", "requires", "constants", "validator_args"},
		Required: []string{"name", "points"},
		Mistaken: map[string]string{"score": `did you mean "points"?`, "depends": `did you mean "requires"?`, "dependencies": `did you mean "requires"?`},
	}
}

// readGroups reads all but the groups' members, for which the cases are needed.
func (p *Problem) readGroups(n yamlnode.Node) {
	p.Scoring = &Group{Scoring: Sum}
	for _, item := range n.List() {
		g := p.readGroup(item)
		p.Scoring.Points += g.Points
		p.Scoring.Members = append(p.Scoring.Members, Member{Group: g})
	}
	if p.Scoring.Points == 0 && n.Err() == nil {
		n.Reject("", "the groups give no points")
	}
}

func (p *Problem) readGroup(item yamlnode.Node) *Group {
	g := &Group{Scoring: AllOrNothing, Pos: item.Pos()}
	fields := item.Mapping(groupKeys())
	if n, ok := fields["name"]; ok {
		g.Name, g.globs = n.Word(), []yamlnode.Node{n}
		if _, err := p.Group(g.Name); err == nil {
			n.Reject("", "there is already a group named %q", g.Name)
		}
	}
	if n, ok := fields["points"]; ok {
		if g.Points = n.Float(); g.Points < 0 || g.Points > maxPoints {
			n.Reject("", "points are from 0 to %.0f", maxPoints)
		}
	}
	if n, ok := fields["cases"]; ok {
		if g.globs = n.OneOrList(); len(g.globs) == 0 {
			n.Reject("", "a group needs at least one case")
		}
	}
	if n, ok := fields["scoring"]; ok {
		g.Scoring = readChoice(n, "scoring", AllOrNothing, Sum, Min)
	}
	if n, ok := fields["requires"]; ok {
		for _, name := range n.OneOrList() {
			required, err := p.Group(name.Word())
			if err != nil {
				name.Reject(diag.Findings(err)[0].Hint, "no group before this one is named %q", name.Text())
			}
			g.Requires = append(g.Requires, required)
		}
	}
	if n, ok := fields["constants"]; ok && p.Format == nil {
		n.Reject(`declare them under "input:" in the spec`, "the problem has no format with constants to change")
	} else if ok {
		g.Format = syntax.With(p.Format, n)
	}
	if n, ok := fields["validator_args"]; ok {
		g.ValidatorArgs = readArgs(n)
	}
	return g
}

const maxPoints = 1e9

// fillGroups gives the spec's groups their cases.
func (p *Problem) fillGroups() {
	for g := range p.Scoring.All() {
		var globs []string
		for _, n := range g.globs {
			if _, err := p.Matching([]string{n.Word()}); err != nil {
				fault := diag.Findings(err)[0]
				n.Reject(fault.Hint, "%s", fault.Message)
			}
			globs = append(globs, n.Text())
		}
		cases, _ := p.Matching(globs) // each glob's fault is recorded at its own place
		g.Share(cases)
	}
	if p.Scoring != nil {
		p.SetScoring(p.Scoring)
	}
}

// readChoice reads one of a few words.
func readChoice[T ~string](n yamlnode.Node, what string, choices ...T) T {
	var known []string
	for _, choice := range choices {
		if strings.EqualFold(n.Word(), string(choice)) {
			return choice
		}
		known = append(known, string(choice))
	}
	n.Reject(diag.Suggest(n.Text(), known), "unknown %s %q", what, n.Text())
	return choices[0]
}
