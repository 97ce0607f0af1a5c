package spec

import (
	"os"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// withGroupList is a problem with a case in each of the sets samples, a, b and c, and with some groups.
func withGroupList(groups string) tree {
	const input = "input:\n  constants: {N: 5000, V: 10^9}\n  lines: [line: n in 1..N, array: {name: x, length: n, values: 1..V}]\n"
	files := tree{"problems/p.yaml": input + "validator: v.sh\nchecker: v.sh\ngroups: [" + groups + "]", "problems/v.sh": ""}
	for _, set := range []string{"samples", "a", "b", "c"} {
		files["cases/p/"+set+".yaml"] = "cases:\n  - input: 1\n"
	}
	return files
}

func groupList(groups []*problem.Group) string { return strings.Join(problem.GroupNames(groups), " ") }

// reloaded loads a problem again, and returns it with one of its cases.
func reloaded(t *testing.T, p *problem.Problem, name string) (*problem.Problem, problem.Case) {
	t.Helper()
	p, err := Load(p.Path, ".")
	must(t, err)
	cases, err := p.Matching([]string{name})
	must(t, err)
	return p, cases[0]
}

func TestOpenGroups(t *testing.T) {
	for _, test := range []struct{ groups, want string }{
		{"{name: a, points: 1}, {name: b, points: 1}", "b"},
		{"{name: a, points: 1}, {name: b, points: 1, validator_args: -b}, {name: c, points: 1}", "b c"},
		{"{name: a, points: 1}, {name: b, points: 1, shapes: {x: equal}}", "a b"},
		{"{name: a, points: 1}, {name: b, points: 1, constants: {N: 5*10^3}}", "b"},
		{"{name: a, points: 1}, {name: b, points: 1, constants: {N: 9}, requires: a}", "b"},
		{"{name: a, points: 1}, {name: b, points: 0}", "a"},
		{"{name: a, points: 1, cases: [a, hardened]}, {name: b, points: 1}", "a b"},
		{"{name: a, points: 1, cases: [a, added]}, {name: b, points: 1}", "b"},
		{"{name: samples, points: 0, constants: {N: 9}}, {name: a, points: 1}", "a"},
		{"{name: all, points: 1, cases: samples}", "all"},
	} {
		t.Run(test.groups, func(t *testing.T) {
			equal(t, groupList(withGroupList(test.groups).load(t).OpenGroups()), test.want)
		})
	}
}

func TestANarrowedProblemOpensItsGroupAndKeepsItsOwnRules(t *testing.T) {
	p := withGroupList("{name: a, points: 1}, {name: b, points: 1, constants: {N: 9}, validator_args: -b}, {name: c, points: 1}").load(t)
	a := p.RootGroup.Members[0].Group
	b := p.RootGroup.Members[1].Group
	equal(t, groupList(p.With(problem.Overrides{Group: a}).OpenGroups()), "a b c")
	whole := p.With(problem.Overrides{Group: b}).Whole()
	equal(t, whole.Format, p.Format)
	equal(t, len(whole.Validators[0].Args), 0)
}

func TestACaseJoinsOnlyGroupsThatCheckItAlike(t *testing.T) {
	p := withGroupList("{name: a, points: 1, checker_args: -x}, {name: b, points: 1, checker_args: -x}, " +
		"{name: c, points: 1, checker_args: -y}").load(t)
	all := p.GroupsOfSecretCases()
	unnamed := problem.Case{Settings: p.Defaults}
	equal(t, groupList(p.CheckedAlike(all, unnamed)), "c")
	equal(t, groupList(p.CheckedAlike(all[:2], unnamed)), "a b")
	equal(t, groupList(p.CheckedAlike(all, problem.Case{Name: "a/new", Settings: p.Defaults})), "a b")
	equal(t, groupList(p.With(problem.Overrides{Group: all[1]}).CheckedAlike(all, unnamed)), "a b")

	saved, err := Save(t.Context(), p, NewCase{Set: "z", Input: []byte("2\n"), Groups: []string{"a", "b"}})
	must(t, err)
	wantOne(t, GroupNotes(p.With(problem.Overrides{Group: all[1]}), []Saved{saved}), "in the group c", "checker_args")
	p, c := reloaded(t, p, saved.Name)
	equal(t, c.CheckerArgs[0], "-x")
	equal(t, p.Defaults.CheckerArgs[0], "-y")
}

func TestASavedCaseIsInExactlyItsGroups(t *testing.T) {
	const groups = `{name: a, points: 1, cases: [a, hardened]}, {name: "x: y", points: 1, cases: b}, {name: c, points: 6, scoring: sum}`
	for _, input := range []string{"2\n", strings.Repeat("2\n", maxInline)} {
		for _, joined := range [][]string{{"x: y", "c"}, nil} {
			p := withGroupList(groups).load(t)
			saved, err := Save(t.Context(), p, NewCase{Set: "hardened", Input: []byte(input), Groups: joined})
			must(t, err)
			p, c := reloaded(t, p, saved.Name)
			equal(t, groupList(c.Groups), strings.Join(joined, " "))
			equal(t, len(p.Warnings), 0)
			if joined != nil {
				equal(t, c.Groups[1].Members[0].Worth, 3)
			}
		}
	}
}

func TestASavedSeedKeepsItsBytesInAnyGroups(t *testing.T) {
	const groups = "{name: a, points: 1, constants: {N: 4000}}, {name: b, points: 1, constants: {V: 9}}, {name: c, points: 1}"
	pins := []format.Pin{{Name: "n", Value: "3000"}}
	for _, test := range []struct {
		group string
		try   uint64
		want  string
	}{
		{"", 0, "{seed: 7, set: {n: 3000}, format: problem}"},
		{"b", 0, "{seed: 7, set: {n: 3000}, format: {group: b}}"},
		{"c", 1, "{seed: 4294967303, set: {n: 3000}, format: {group: c}}"},
	} {
		p := withGroupList(groups).load(t)
		f := p.Format
		if test.group == "b" {
			f = p.RootGroup.Members[1].Group.Format
		}
		recipe := generate.Options{Seed: 7, Pins: pins}
		input, err := generate.Input(t.Context(), f, problem.OptionsOfTry(recipe, test.try))
		must(t, err)
		saved, err := Save(t.Context(), p, NewCase{Set: "s", Input: input, Recipe: &recipe, RecipeGroup: test.group, Groups: []string{"a", "b"}})
		must(t, err)
		written, err := os.ReadFile(saved.Path)
		must(t, err)
		equal(t, string(written), "cases:\n  - name: 1\n    groups: [a, b]\n    generate: "+test.want+"\n")

		p, c := reloaded(t, p, saved.Name)
		options := c.Recipe.Options
		f, options.Pins = p.GeneratingFormat(c)
		again, err := generate.Input(t.Context(), f, options)
		must(t, err)
		equal(t, string(again), string(input))
	}
}

func TestARecipeThatMakesAnotherInputIsNotSaved(t *testing.T) {
	p := withGroupList("{name: a, points: 1}").load(t)
	saved, err := Save(t.Context(), p, NewCase{Set: "s", Input: []byte(strings.Repeat("1\n", maxInline)), Recipe: &generate.Options{Scale: 1}})
	must(t, err)
	equal(t, isInput(saved.Path), true)
}

func TestFaultsInTheGroupsOfACase(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"s.yaml", "cases: [{input: 1, groups: [smal]}]", `did you mean "small"`},
		{"s.yaml", "cases: [{input: 1, groups: [small, small]}]", "is there twice"},
		{"s.yaml", "cases: [{generate: {seed: 1, format: {group: smal}}}]", `did you mean "small"`},
		{"s.yaml", "cases: [{generate: {seed: 1, format: small}}]", "format: {group: NAME}"},
		{"a.yaml", "cases: [{input: 1, groups: []}]", `the group "small" has no cases`},
		{"1.groups", "groups: [smal]", `1.groups:1:10: the spec has no group "smal"`},
		{"1.groups", "small", "must name the groups of the case 1"},
		{"1.groups", "", "must name the groups of the case 1"},
	} {
		t.Run(test.text, func(t *testing.T) {
			files := withGroupList("{name: small, points: 1, cases: a}")
			files["cases/p/1.in"] = ""
			files["cases/p/"+test.file] = test.text
			_, err := Load("p", files.workspace(t))
			wantError(t, err, test.want)
		})
	}
}

func TestAGroupNeedsNoGlobIfACaseNamesIt(t *testing.T) {
	files := withGroupList("{name: named, points: 1}")
	files["cases/p/s.yaml"] = "cases: [{generate: {seeds: 1..2}, groups: named}]"
	equal(t, strings.Join(files.load(t).RootGroup.CaseNames(), " "), "s/1_1 s/1_2")
}
