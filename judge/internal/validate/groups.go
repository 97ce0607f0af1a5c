package validate

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// ungroupedCase is a case that is in no group, with the groups that it could join.
type ungroupedCase struct {
	problem.Case
	fits []string
}

// dependsOnGroups reports whether the case's input could change if the case joined a group.
func (c ungroupedCase) dependsOnGroups() bool {
	return c.Recipe != nil && c.Recipe.Generator == nil && c.Recipe.Format == nil
}

// Ungrouped warns of the cases that a program can fail without losing points, because they are in no group.
// Samples need no group. The cases must have their inputs. Those of one set that fit the same groups share a warning.
func Ungrouped(ctx context.Context, prepared *engine.Prepared, cases []problem.Case) ([]diag.Finding, error) {
	p := prepared.Problem
	if p.RootGroup == nil {
		return nil, nil
	}
	// A case directly in the root has no Groups, and still counts.
	counts := map[string]bool{}
	for _, name := range p.RootGroup.CaseNames() {
		counts[name] = true
	}
	cases = lists.Filter(cases, func(c problem.Case) bool { return !counts[c.Name] && !c.IsSample() })
	ungrouped := make([]ungroupedCase, len(cases))
	_, err := prepared.Engine.Each(ctx, len(cases), func(ctx context.Context, i int) (stop bool, err error) {
		groups, err := prepared.Inputs().GroupsOf(ctx, cases[i].Input)
		ungrouped[i] = ungroupedCase{Case: cases[i], fits: problem.GroupNames(groups)}
		return false, err
	})
	if err != nil {
		return nil, err
	}
	var warnings []diag.Finding
	for _, set := range lists.GroupBy(ungrouped, func(c ungroupedCase) string { return path.Dir(c.Name) }) {
		warnings = append(warnings, warningsOfSet(p, set)...)
	}
	return warnings, nil
}

// warningsOfSet warns of the ungrouped cases of one set. A package gets no hints, since gavel's keys mean nothing there.
func warningsOfSet(p *problem.Problem, set []ungroupedCase) []diag.Finding {
	if p.Storage.ReadOnly {
		return []diag.Finding{ungroupedWarning(set)}
	}
	var warnings []diag.Finding
	for _, alike := range lists.GroupBy(set, func(c ungroupedCase) string { return spec.GroupsEntry(c.fits) }) {
		warning := ungroupedWarning(alike)
		warning.Hint = joiningHint(alike)
		warnings = append(warnings, warning)
	}
	warnings[0].Hint += wholeSetHint(p, set)
	return warnings
}

func ungroupedWarning(cases []ungroupedCase) diag.Finding {
	if len(cases) == 1 {
		return diag.Warningf(cases[0].Pos, "%s is in no group, so a program can fail it and lose no points", cases[0].Name)
	}
	names := lists.Map(cases, func(c ungroupedCase) string { return c.Name })
	return diag.Warningf(cases[0].Pos, "%s are in no group, so a program can fail them and lose no points", someNames(names))
}

// joiningHint says what to type so that some cases, which fit the same groups, join them.
func joiningHint(cases []ungroupedCase) string {
	first := cases[0]
	subject, place := "it", "in the case"
	if len(cases) > 1 {
		subject, place = "each", "in each case"
	}
	if file := spec.GroupsFile(first.Case); file != "" {
		place = "in " + diag.Path(file)
		if len(cases) > 1 {
			place += ", and likewise for the others"
		}
	}
	if slices.ContainsFunc(cases, ungroupedCase.dependsOnGroups) {
		place += `, and "format: problem" in "generate" to keep the input`
	}
	if len(first.fits) == 0 {
		return fmt.Sprintf(`%s meets the declared bounds of no group: remove it, or write "groups: [NAME]" %s`, subject, place)
	}
	return fmt.Sprintf(`%s meets the bounds of %s: write "%s" %s`, subject, text.List(first.fits), spec.GroupsEntry(first.fits), place)
}

// wholeSetHint offers one glob in place of an edit to each case, if a whole set is in no group and fits some group.
func wholeSetHint(p *problem.Problem, set []ungroupedCase) string {
	glob := path.Dir(set[0].Name)
	selected, err := p.Matching([]string{glob})
	namesGroups := slices.ContainsFunc(set, func(c ungroupedCase) bool { return c.NamesGroups })
	if err != nil || len(set) == 1 || len(selected) != len(set) || namesGroups {
		return ""
	}
	common := lists.Filter(set[0].fits, func(group string) bool {
		return lists.All(set, func(c ungroupedCase) bool { return slices.Contains(c.fits, group) })
	})
	if common == nil {
		return ""
	}
	return fmt.Sprintf(`; or in the spec, add %q to the "cases" of %s`, glob, text.List(common))
}

// missedCaseNotes has a note for each group that a program can pass, although it fails a case within the group's bounds.
// It looks only at groups that a format alone defines, because validators would have to run on every case once a group.
func missedCaseNotes(ctx context.Context, prepared *engine.Prepared, cases []problem.Case) ([]diag.Finding, error) {
	p := prepared.Problem
	groups := lists.Filter(p.OpenGroups(), func(g *problem.Group) bool {
		return g.Format != nil && !p.HasValidatorArgs(g) && g.Points > 0 && g.Scoring != problem.Sum
	})
	if groups == nil {
		return nil, nil
	}
	cases = lists.Filter(cases, func(c problem.Case) bool { return len(c.Groups) > 0 && !c.IsSample() })
	missedBy := make([][]*problem.Group, len(cases))
	_, err := prepared.Engine.Each(ctx, len(cases), func(ctx context.Context, i int) (stop bool, err error) {
		c := cases[i]
		others := lists.Filter(groups, func(g *problem.Group) bool { return !g.DependsOn(c) && slices.Equal(g.CheckerArgs, c.CheckerArgs) })
		missedBy[i], err = prepared.Inputs().GroupsMet(ctx, c, others)
		return false, err
	})
	if err != nil {
		return nil, err
	}
	var notes []diag.Finding
	for _, g := range groups {
		var names []string
		for i, c := range cases {
			if slices.Contains(missedBy[i], g) {
				names = append(names, c.Name)
			}
		}
		if names != nil {
			message := fmt.Sprintf("the group %s lacks %s within its bounds: %s", g.Name, text.Count(len(names), "case"), someNames(names))
			hint := fmt.Sprintf(`a case counts there if the group's "cases" select it, or if its own "groups" name %s`, g.Name)
			notes = append(notes, diag.Finding{Severity: diag.SeverityNote, Pos: g.Pos, Message: message, Hint: hint})
		}
	}
	return notes, nil
}

// someNames lists the first few of some names, and counts the rest.
func someNames(names []string) string {
	const most = 3
	if len(names) > most+1 {
		names = append(slices.Clip(names[:most]), text.Number(len(names)-most)+" more")
	}
	return text.List(names)
}
