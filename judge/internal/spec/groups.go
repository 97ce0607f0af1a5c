package spec

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func groupKeys() yamlnode.Keys {
	return yamlnode.Keys{
		Known:    []string{"name", "points", "cases", "scoring", "requires", "constants", "validator_args"},
		Required: []string{"name", "points"},
		Mistaken: map[string]string{"score": `did you mean "points"?`, "depends": `did you mean "requires"?`, "dependencies": `did you mean "requires"?`},
	}
}

// readGroups reads all but the groups' members, for which the cases are needed.
func (p *loader) readGroups(n yamlnode.Node) {
	p.Scoring = &problem.Group{Scoring: problem.Sum}
	for _, item := range n.List() {
		g := p.readGroup(item)
		p.Scoring.Points += g.Points
		p.Scoring.Members = append(p.Scoring.Members, problem.Member{Group: g})
	}
	if p.Scoring.Points == 0 && n.Err() == nil {
		n.Reject("", "the groups give no points")
	}
}

func (p *loader) readGroup(item yamlnode.Node) *problem.Group {
	g := &problem.Group{Scoring: problem.AllOrNothing, Pos: item.Pos()}
	fields := item.Mapping(groupKeys())
	if n, ok := fields["name"]; ok {
		g.Name, p.globs[g] = n.Word(), []yamlnode.Node{n}
		if _, err := p.Scoring.Find(g.Name); err == nil {
			n.Reject("", "there is already a group named %q", g.Name)
		}
	}
	if n, ok := fields["points"]; ok {
		if g.Points = n.Float(); g.Points < 0 || g.Points > maxPoints {
			n.Reject("", "points are from 0 to %.0f", maxPoints)
		}
	}
	if n, ok := fields["cases"]; ok {
		if p.globs[g] = n.OneOrList(); len(p.globs[g]) == 0 {
			n.Reject("", "a group needs at least one case")
		}
	}
	if n, ok := fields["scoring"]; ok {
		g.Scoring = readChoice(n, "scoring", problem.AllOrNothing, problem.Sum, problem.Min)
	}
	if n, ok := fields["requires"]; ok {
		for _, name := range n.OneOrList() {
			required, err := p.Scoring.Find(name.Word())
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
func (p *loader) fillGroups() {
	for g := range p.Scoring.All() {
		var globs []string
		for _, n := range p.globs[g] {
			if _, err := p.Matching([]string{n.Word()}); err != nil {
				fault := diag.Findings(err)[0]
				n.Reject(fault.Hint, "%s", fault.Message)
			}
			globs = append(globs, n.Text())
		}
		cases, _ := p.Matching(globs) // each glob's fault is recorded at its own place
		g.Members = g.Shares(cases)
	}
	if p.Scoring != nil {
		p.Cases = problem.InGroups(p.Cases, p.Scoring)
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
