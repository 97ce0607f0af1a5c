package problem

import (
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file decides which groups a new case may join. Whether its input meets their rules is for the engine to find out.

// The case sets that new cases are saved in, unless the user names another.
const (
	HardenedSet = "hardened"
	StressSet   = "stress"
	AddedSet    = "added"
)

// OpenGroups lists the groups that can take new cases, in their order. It is nil if the problem has no groups.
//
// A group is open if it declares rules, against which an input can be tested. A group that declares none may still have
// bounds that only the statement gives, so it is open only if it is the one for all inputs, if its globs select what
// harden saves, or if the problem has been narrowed to it. A group for the samples is not open, nor is one that
// holds only other groups. A group that adds the memory check to the one for all inputs is open with it.
func (p *Problem) OpenGroups() []*Group {
	candidates := p.GroupsOfSecretCases()
	general := p.generalGroup(candidates)
	var open []*Group
	for g := range p.RootGroup.All() {
		takesCases := g == general || p.addsMemcheckTo(g, general) || p.DeclaresRules(g) || g.Selects(HardenedSet+"/")
		if g == p.NarrowedTo() || takesCases && slices.Contains(candidates, g) {
			open = append(open, g)
		}
	}
	return open
}

// addsMemcheckTo reports whether g only adds the memory check, and does so to every case of another group, which may be nil.
func (p *Problem) addsMemcheckTo(g, other *Group) bool {
	return other != nil && p.onlyAddsMemcheck(g) && lists.All(p.Cases, func(c Case) bool {
		return slices.Contains(c.Groups, g) || !slices.Contains(c.Groups, other)
	})
}

// GroupsOfSecretCases lists the groups that hold cases directly, except those that only hold samples for no points.
func (p *Problem) GroupsOfSecretCases() []*Group {
	isSample := map[string]bool{}
	for _, c := range p.Cases {
		if c.IsSample() {
			isSample[c.Name] = true
		}
	}
	return lists.Filter(slices.Collect(p.RootGroup.All()), func(g *Group) bool {
		// The points of a graded group are only shown.
		givesPoints := g.Points > 0 && g.Grading == nil
		return slices.ContainsFunc(g.Members, func(m Member) bool { return m.Group == nil && (givesPoints || !isSample[m.Case]) })
	})
}

// generalGroup returns the group that is taken to be for all inputs although it declares no rules, or nil.
// It is the last such group that gives points, unless a later group is plainly wider.
func (p *Problem) generalGroup(candidates []*Group) *Group {
	for _, g := range slices.Backward(candidates) {
		if g.Points == 0 && !g.Unbounded && g.Grading == nil {
			continue
		}
		// A group that only checks the memory on other groups' cases says nothing of their bounds.
		if p.onlyAddsMemcheck(g) {
			continue
		}
		if p.restatesBounds(g) {
			return nil
		}
		if p.DeclaresRules(g) {
			continue
		}
		isRequired := slices.ContainsFunc(candidates, func(other *Group) bool {
			return slices.Contains(other.Requires, g) && !p.onlyAddsMemcheck(other)
		})
		if isRequired {
			return nil
		}
		return g
	}
	return nil
}

// onlyAddsMemcheck reports whether a group asks for the memory check, and each of its cases is also in one that does not.
func (p *Problem) onlyAddsMemcheck(g *Group) bool {
	isUnchecked := func(other *Group) bool { return !other.Memcheck }
	return g.Memcheck && lists.All(p.Cases, func(c Case) bool {
		return !slices.Contains(c.Groups, g) || slices.ContainsFunc(c.Groups, isUnchecked)
	})
}

// restatesBounds reports whether a group's only rules are constants with the values that the problem has anyway.
func (p *Problem) restatesBounds(g *Group) bool {
	if g.Format == nil || p.HasValidatorArgs(g) {
		return false
	}
	return len(g.Format.Source.Shapes) == 0 && g.Format.ChangedConstants(p.Whole().Format) == nil
}

// DeclaresRules reports whether a group has rules of its own that an input can be tested against.
func (p *Problem) DeclaresRules(g *Group) bool { return g.Format != nil || p.HasValidatorArgs(g) }

// HasValidatorArgs reports whether some validator gets other arguments in a group than it does on a new input.
func (p *Problem) HasValidatorArgs(g *Group) bool {
	whole := p.Whole()
	takesArgs := slices.ContainsFunc(whole.Validators, func(v Helper) bool { return v.Builtin == nil })
	if !takesArgs || len(g.ValidatorArgs) > 0 {
		return takesArgs
	}
	// In a package, the arguments are among the settings of the group's cases.
	return !maps.EqualFunc(whole.SettingsIn(g).ValidatorArgs, whole.Defaults.ValidatorArgs, slices.Equal)
}

// SettingsIn returns the settings of a new input in a group, which are those of the group's last case.
// Its memory is checked only if that group asks for it.
func (p *Problem) SettingsIn(g *Group) Settings {
	for _, c := range slices.Backward(p.Cases) {
		if slices.Contains(c.Groups, g) {
			c.Memcheck = g.Memcheck
			return c.Settings
		}
	}
	return p.Defaults
}

// Selects reports whether the group's globs would select a new case of this name.
func (g *Group) Selects(name string) bool {
	return slices.ContainsFunc(g.Globs, func(glob string) bool { return matchingIndexes([]Case{{Name: name}}, glob) != nil })
}

// CheckedAlike picks, from the groups whose rules a new case meets, those that it can be in together. A case is checked
// once, so they must have the same checker arguments. Those are, if possible, the arguments of the group that the problem
// has been narrowed to, of a group whose globs select the case, or of the case itself; and else those of the last group.
func (p *Problem) CheckedAlike(groups []*Group, c Case) []*Group {
	preferences := []func(*Group) bool{
		func(g *Group) bool { return g == p.NarrowedTo() },
		func(g *Group) bool { return c.Name != "" && g.Selects(c.Name) },
		func(g *Group) bool { return slices.Equal(g.CheckerArgs, c.CheckerArgs) },
		func(*Group) bool { return true },
	}
	for _, isPreferred := range preferences {
		if preferred := lists.Filter(groups, isPreferred); preferred != nil {
			args := preferred[len(preferred)-1].CheckerArgs
			return lists.Filter(groups, func(g *Group) bool { return slices.Equal(g.CheckerArgs, args) })
		}
	}
	return nil
}

// DescribeGroups names some groups in a sentence: "the group a", "the groups a and b".
func DescribeGroups(names []string) string {
	if len(names) == 1 {
		return "the group " + names[0]
	}
	return "the groups " + text.List(names)
}

// GroupNames returns the name of each group.
func GroupNames(groups []*Group) []string {
	return lists.Map(groups, func(g *Group) string { return g.Name })
}
