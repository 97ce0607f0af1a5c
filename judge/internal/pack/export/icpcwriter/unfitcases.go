package icpcwriter

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// obstacle is a reason why no program could pass a case on a judge.
type obstacle struct {
	part, reason string
	appliesTo    func(problem.Case) bool
}

func obstaclesOf(d *draft) []obstacle {
	expectsFailure := func(c problem.Case) bool {
		code := d.Problem.ExitCodeOf(c)
		return code.Rule != problem.AnyExit && code.Status != 0
	}
	lacksOutput := func(c problem.Case) bool { return c.Answer == nil && d.Problem.NeedsAnswers() }
	all := []obstacle{
		{"exit_code", "judges take every exit status but 0 for a run-time error", expectsFailure},
		{"cases", "judges need an answer to compare the standard output with", lacksOutput},
	}
	if !d.legacy() {
		return all
	}
	return append(all,
		obstacle{"args", "this version cannot give a submission arguments", func(c problem.Case) bool { return len(c.Args) > 0 }},
		obstacle{"files", "this version cannot give a submission files", func(c problem.Case) bool { return len(c.Files) > 0 }},
	)
}

// withoutUnfitCases returns the input without the cases that the reference would fail in the package, and records them
// as losses. If that would leave no case, all of them stay, and the losses say that the package does not work as it is.
func withoutUnfitCases(d *draft) *export.Input {
	obstacles := obstaclesOf(d)
	fit := lists.Filter(d.Cases, func(c problem.Case) bool {
		return !slices.ContainsFunc(obstacles, func(o obstacle) bool { return o.appliesTo(c) })
	})
	outcome := "the package leaves out"
	if len(fit) == 0 {
		outcome = "in the package even the reference fails"
	}
	for _, o := range obstacles {
		if names := namesOf(d.Cases, o.appliesTo); names != "" {
			d.out.Lose(o.part, "%s, so %s %s", o.reason, outcome, names)
		}
	}
	if len(fit) == 0 || len(fit) == len(d.Cases) {
		return d.Input
	}
	return withOnlyCases(d, fit)
}

// withOnlyCases returns a copy of the input in which the groups, the solutions and the checker's tests know only some cases.
func withOnlyCases(d *draft, cases []problem.Case) *export.Input {
	pruner := groupPruner{out: d.out, kept: map[string]bool{}, copies: map[*problem.Group]*problem.Group{}}
	for _, c := range cases {
		pruner.kept[c.Name] = true
	}
	p := *d.Problem
	p.RootGroup = pruner.pruneTree(p.RootGroup)
	p.Cases = cases
	if p.RootGroup != nil {
		p.Cases = problem.InGroups(cases, p.RootGroup)
	}
	p.SelfTests.Outputs = lists.Filter(p.SelfTests.Outputs, func(test problem.OutputTest) bool {
		isLeftOut := func(c problem.Case) bool { return c.Name == test.Case.Name && !pruner.kept[c.Name] }
		return !slices.ContainsFunc(d.Cases, isLeftOut)
	})

	in := *d.Input
	in.Problem = &p
	in.Cases = p.Cases
	in.Solutions = lists.Map(in.Solutions, pruner.withExpectationsKept)
	if slices.ContainsFunc(in.Solutions, func(s *export.Solution) bool { return !mustPass(s.Solution) }) {
		d.out.Lose("solutions", "without those cases, a solution that is expected to fail may pass, or earn another score")
	}
	return &in
}

// groupPruner copies a tree of groups with only some of its cases.
type groupPruner struct {
	out  *export.Package
	kept map[string]bool // by the name of the case
	// copies has the copy of each group that still has a case.
	copies map[*problem.Group]*problem.Group
}

// pruneTree returns the copy of a tree, or nil if it has none of the cases.
func (p groupPruner) pruneTree(root *problem.Group) *problem.Group {
	if root == nil {
		return nil
	}
	pruned := p.prune(root)
	for _, g := range p.copies {
		required := lists.Map(g.Requires, func(original *problem.Group) *problem.Group { return p.copies[original] })
		g.Requires = lists.Filter(required, func(copied *problem.Group) bool { return copied != nil })
	}
	return pruned
}

// prune copies one group. If that adds up its cases, those that remain share the worth of those that do not.
func (p groupPruner) prune(g *problem.Group) *problem.Group {
	copied := *g
	copied.Members = nil
	var allWorth, keptWorth float64
	for _, m := range g.Members {
		if m.Group != nil {
			m.Group = p.prune(m.Group)
		} else {
			allWorth += m.Worth
		}
		if m.Group != nil || p.kept[m.Case] {
			copied.Members = append(copied.Members, m)
			keptWorth += m.Worth
		}
	}
	if len(copied.Members) == 0 {
		if g.Name != "" && len(g.Members) > 0 {
			p.out.Lose("scoring", "the group %s has no case left, so its points are not given", g.Name)
		}
		return nil
	}
	if g.Scoring == problem.Sum && keptWorth > 0 && keptWorth < allWorth {
		for i := range copied.Members {
			copied.Members[i].Worth *= allWorth / keptWorth
		}
	}
	p.copies[g] = &copied
	return &copied
}

// withExpectationsKept returns a solution whose expectations are about the copies of their groups.
func (p groupPruner) withExpectationsKept(s *export.Solution) *export.Solution {
	copied := *s
	copied.Expect = nil
	for _, x := range s.Expect {
		if x.Group != nil && p.copies[x.Group] == nil {
			continue
		}
		x.Group = p.copies[x.Group]
		copied.Expect = append(copied.Expect, x)
	}
	return &copied
}
