package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// GroupsOf returns the groups that a new input joins, in their order. The input must be valid for the problem.
// They are those of [problem.Problem.OpenGroups] whose rules it meets, as far as they agree on the checker's arguments.
func (in Inputs) GroupsOf(ctx context.Context, input store.Blob) ([]*problem.Group, error) {
	return in.GroupsOfCase(ctx, in.prepared.Problem.CaseFor(input))
}

// GroupsOfCase is GroupsOf for a case that may have a name. A group whose globs select that name is open to it.
func (in Inputs) GroupsOfCase(ctx context.Context, c problem.Case) ([]*problem.Group, error) {
	p := in.prepared.Problem
	open := p.OpenGroups()
	var candidates []*problem.Group
	for g := range p.RootGroup.All() {
		if slices.Contains(open, g) || c.Name != "" && g.Selects(c.Name) {
			candidates = append(candidates, g)
		}
	}
	met, err := in.GroupsMet(ctx, c, candidates)
	if err != nil {
		return nil, err
	}
	return p.CheckedAlike(met, c), nil
}

// GroupsMet returns those of some groups whose own rules a case's input does not break.
// A group's validators run only if its format passes, and only once for each list of arguments.
func (in Inputs) GroupsMet(ctx context.Context, c problem.Case, groups []*problem.Group) ([]*problem.Group, error) {
	outcomes := checkOutcomes{}
	var met []*problem.Group
	for _, g := range groups {
		passes, err := in.passesAll(ctx, ownChecksOf(in.prepared.Problem.Whole(), g, c), c, outcomes)
		if err != nil {
			return nil, err
		}
		if passes {
			met = append(met, g)
		}
	}
	return met, nil
}

// ownChecksOf lists what a case must pass to be in a group, besides the rules of the whole problem.
func ownChecksOf(p *problem.Problem, g *problem.Group, c problem.Case) []inputCheck {
	c.Groups = []*problem.Group{g}
	c.ValidatorArgs = p.SettingsIn(g).ValidatorArgs
	hasArgs := p.HasValidatorArgs(g)
	return slices.DeleteFunc(checksOf(p.InputRules, c), func(one inputCheck) bool {
		if one.Format != nil {
			return one.Group == ""
		}
		return !hasArgs || one.Validator.Builtin != nil
	})
}

// checkOutcomes records whether one input passed each check that was run on it. The key is inputCheck.identity.
type checkOutcomes map[string]bool

// identity is the same for two checks that do the same work.
func (one inputCheck) identity() string {
	if one.Format != nil {
		return one.Format.Source.Canonical
	}
	return fmt.Sprintf("%q %q", one.Validator.Source.Path, one.Validator.Args)
}

// passesAll reports whether a case's input passes some checks. It runs only those that have no outcome yet.
func (in Inputs) passesAll(ctx context.Context, checks []inputCheck, c problem.Case, outcomes checkOutcomes) (bool, error) {
	for _, one := range checks {
		identity := one.identity()
		if _, known := outcomes[identity]; !known {
			rejection, err := in.runCheck(ctx, one, c, nil)
			if err != nil {
				return false, err
			}
			outcomes[identity] = rejection == nil
		}
		if !outcomes[identity] {
			return false, nil
		}
	}
	return true, nil
}
