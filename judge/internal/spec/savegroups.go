package spec

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// This file has what saving a case needs in a problem with groups.

// withGroupsOf returns the case as it is written in a problem. If that has groups, the case names its own,
// even if they are none, so that no glob puts it in a group whose bounds it breaks.
func (c NewCase) withGroupsOf(ctx context.Context, p *problem.Problem) (NewCase, error) {
	for _, name := range c.Groups {
		if _, err := p.RootGroup.Find(name); err != nil {
			return c, err
		}
	}
	c.namesGroups = p.RootGroup != nil
	c.recipeFormat = p.Whole().Format
	if c.RecipeGroup != "" {
		g, err := p.RootGroup.Find(c.RecipeGroup)
		if err != nil {
			return c, err
		}
		c.recipeFormat = p.FormatIn(g)
	}
	if !c.namesGroups || c.Recipe == nil || c.isSmall() {
		return c, nil
	}
	// A search that was interrupted still saves what it has found.
	c.Recipe = exactRecipe(context.WithoutCancel(ctx), c.recipeFormat, *c.Recipe, c.Input)
	return c, nil
}

// exactRecipe returns options that a case set can hold, and from which a format makes an input at the first try.
// The given ones may have needed several tries, if a validator rejected the first. It returns nil if it finds none.
func exactRecipe(ctx context.Context, f *format.Format, options generate.Options, input []byte) *generate.Options {
	const mostTries = 20
	for try := range uint64(mostTries) {
		exact := problem.OptionsOfTry(options, try)
		exact.Tests = 0 // A case set has no key for it.
		made, err := generate.Input(ctx, f, exact)
		if err != nil {
			return nil
		}
		if bytes.Equal(made, input) {
			return &exact
		}
	}
	return nil
}

// GroupNotes says what a user should know about the groups that some cases have joined, and those that they have not.
func GroupNotes(p *problem.Problem, saved []Saved) []diag.Finding {
	saved = lists.Filter(saved, func(s Saved) bool { return !s.Existed })
	if p.RootGroup == nil || saved == nil {
		return nil
	}
	var findings []diag.Finding
	joined := map[string]bool{}
	for _, s := range saved {
		for _, name := range s.Groups {
			joined[name] = true
		}
		if len(s.Groups) == 0 {
			warning := diag.Warningf(diag.Pos{File: s.Path}, "%s joins no group, so it counts for no points", s.Name)
			warning.Hint = `name one in its "groups:"`
			findings = append(findings, warning)
		}
	}
	note := func(groups []*problem.Group, message, hint string) {
		if groups != nil {
			message = fmt.Sprintf(message, problem.DescribeGroups(problem.GroupNames(groups)))
			findings = append(findings, diag.Finding{Severity: diag.SeverityNote, Pos: groups[0].Pos, Message: message, Hint: hint})
		}
	}
	open := p.OpenGroups()
	passedOver := lists.Filter(p.GroupsOfSecretCases(), func(g *problem.Group) bool { return !joined[g.Name] })
	undeclared := lists.Filter(passedOver, func(g *problem.Group) bool { return g.Points > 0 && !slices.Contains(open, g) })
	note(undeclared, "nothing was saved in %s, for which the spec declares no bounds",
		`declare them with "constants", "shapes" or "validator_args", or name a group with --group`)

	checkedOtherwise := lists.Filter(passedOver, func(g *problem.Group) bool {
		isJoinedAlike := func(other *problem.Group) bool {
			return joined[other.Name] && slices.Equal(other.CheckerArgs, g.CheckerArgs)
		}
		return len(joined) > 0 && slices.Contains(open, g) && !slices.ContainsFunc(open, isJoinedAlike)
	})
	note(checkedOtherwise, `nothing was saved in %s, since the groups of a case must have the same "checker_args"`,
		"name a group with --group")

	summed := lists.Filter(slices.Collect(p.RootGroup.All()), func(g *problem.Group) bool {
		return joined[g.Name] && g.Scoring == problem.Sum && g.Points > 0
	})
	note(summed, "more cases now share the points of %s, so partial scores change", "")
	return findings
}
