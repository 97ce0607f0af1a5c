// Package importing is the workflow of `gavel import`, which turns another tool's package into a problem in a workspace.
// NewPlan checks the request. Plan.Run does the part that needs the engine: it reads the programs, tries the generators
// and measures scores. It hands the results, as a native.Input, to the package native, which writes the files.
package importing

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/pack/polygon"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/scaffold"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Formats lists the values of Options.Format.
func Formats() []string { return []string{"icpc", polygon.Name} }

// Options say what to import, and where to.
type Options struct {
	Argument string // the package as the user named it, for messages
	Format   string // if set, a package in any other format is refused
	Root     string // the absolute path of the workspace, which need not exist yet
	ID       string // the new problem's id; by default it is made from the package's name
}

// Plan is an import that has been checked, and has written nothing yet.
type Plan struct{ root, id string }

// NewPlan checks that p comes from a package, and that the workspace has room for it.
func NewPlan(p *problem.Problem, options Options) (*Plan, error) {
	if p.Package == "" {
		return nil, diag.Errorf(diag.Pos{}, "%q is not a package", options.Argument).
			WithHint("an ICPC package has problem.yaml or data/secret at its top, and a Polygon package problem.xml")
	}
	if !strings.HasPrefix(strings.ToLower(p.Package), options.Format) {
		return nil, diag.Errorf(diag.Pos{}, "--format: the format of %q is %s, not %s", options.Argument, p.Package, options.Format)
	}
	relative, err := filepath.Rel(p.Path, options.Root)
	if err == nil && filepath.IsLocal(relative) {
		return nil, diag.Errorf(diag.Pos{File: options.Root}, "the workspace would be inside the package").
			WithHint("name another with --output DIR")
	}
	if _, err := p.Select(nil); err != nil { // the package has no cases
		return nil, err
	}
	id := cmp.Or(options.ID, native.IDFrom(p.ID))
	if err := scaffold.CheckNew(options.Root, id, "choose another id with --id"); err != nil {
		return nil, err
	}
	return &Plan{root: options.Root, id: id}, nil
}

// Run imports the judge's problem. It appears in the workspace whole or not at all, and replaces nothing.
func (plan *Plan) Run(ctx context.Context, judge *grade.Judge) (*native.Result, error) {
	p := judge.Problem
	in := &native.Input{Problem: p, Cases: slices.Clone(p.Cases), Languages: judge.Builder.Languages}
	_, err := judge.Each(ctx, len(p.Cases), func(ctx context.Context, i int) (stop bool, err error) {
		in.Cases[i], err = commandOrInput(ctx, judge, p.Cases[i])
		return false, err
	})
	if err != nil {
		return nil, err
	}
	readPrograms(judge, in)
	if native.NeedsAwards(p) {
		in.Awards, err = measureAwards(ctx, judge)
		if err != nil {
			return nil, err
		}
	}
	result, err := native.Write(ctx, in, plan.root, plan.id)
	if err != nil {
		return nil, err
	}
	schemas, _ := scaffold.AddSchemas(plan.root) // only editors use them, so the import stands without them
	result.Created = append(result.Created, schemas...)
	return result, nil
}

// readPrograms sets the bundles of in. It ignores errors, because the writer copies a program that has no bundle as it is.
func readPrograms(judge *grade.Judge, in *native.Input) {
	sources := map[*program.Source]bool{}
	for _, helper := range in.Problem.Helpers() {
		sources[helper.Source] = true
	}
	for _, c := range in.Cases {
		if c.Recipe != nil {
			sources[c.Recipe.Generator.Source] = true
		}
	}
	read := func(source program.Source) *program.Bundle {
		bundle, err := judge.Read(source)
		if err != nil {
			return nil
		}
		return bundle
	}
	in.HelperBundles = map[*program.Source]*program.Bundle{}
	for source := range sources {
		in.HelperBundles[source] = read(*source)
	}
	for _, s := range in.Problem.Solutions {
		in.SolutionBundles = append(in.SolutionBundles, read(s.Source))
	}
}

// isCommand reports whether a case set can express a recipe: it runs a generator, which prints the input.
func isCommand(r *problem.Recipe) bool { return r != nil && r.Generator != nil && r.Leaves == nil }

// commandOrInput returns the case with either a generator's command or a stored input, as a workspace holds cases.
func commandOrInput(ctx context.Context, judge *grade.Judge, c problem.Case) (problem.Case, error) {
	switch {
	case isCommand(c.Recipe) && c.Answer == nil:
		return c, nil
	case c.Recipe != nil:
		err := judge.MaterialiseCase(ctx, &c)
		c.Recipe = nil
		return c, err
	case isCommand(c.Origin) && isReproducible(ctx, judge, c):
		c.Recipe = c.Origin
		c.Input = store.Blob{}
		c.Answer = nil
	}
	return c, ctx.Err()
}

// isReproducible reports whether, on this machine, the command that once made a case prints exactly its stored input,
// and the reference exactly its stored answer.
func isReproducible(ctx context.Context, judge *grade.Judge, c problem.Case) bool {
	generated := problem.Case{Name: c.Name, Recipe: c.Origin, Groups: c.Groups}
	err := judge.MaterialiseCase(ctx, &generated)
	if err != nil || !native.SameContent(&generated.Input, &c.Input) {
		return false
	}
	if c.Answer == nil {
		return true
	}
	if judge.Problem.Reference == nil || !judge.Problem.NeedsAnswers() {
		return false
	}
	answer, err := judge.Answer(ctx, generated)
	return err == nil && native.SameContent(new(answer.Cleaned()), c.Answer)
}

// measureAwards runs the accepted solutions, and returns the value of native.Input.Awards.
func measureAwards(ctx context.Context, judge *grade.Judge) (map[string]float64, error) {
	suite, err := judge.Prepare(ctx, judge.Problem.Cases, grade.SuiteOptions{Remember: true})
	if err != nil {
		return nil, err
	}
	if suite.Fault != nil {
		return nil, suite.Fault
	}
	var awards map[string]float64
	for _, s := range judge.Problem.Solutions {
		if !s.Accepted() {
			continue
		}
		built, err := judge.Build(ctx, s.Source)
		if err != nil || built.Failure != nil {
			continue // another solution may build
		}
		report, err := suite.Run(ctx, judge.Enter(built), grade.RunOptions{})
		if err != nil {
			return nil, err
		}
		if awards == nil {
			awards = map[string]float64{}
		}
		for _, c := range report.Cases {
			if c.Credit.Scale == problem.Points {
				awards[c.Name] = max(awards[c.Name], c.Credit.Value)
			}
		}
	}
	return awards, nil
}
