// Package importing is the workflow of `gavel import`, which turns another tool's package into a problem in a workspace.
// NewPlan checks the request. Plan.Run does the part that needs the engine: it tries the generators
// and measures scores. It hands the results, as a native.Input, to the package native, which writes the files.
package importing

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/pack/polygon"
	"github.com/gavel-judge/gavel/judge/internal/problem"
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

// NewPlan checks that p comes from a package, and that the workspace has room for it and can be written.
func NewPlan(p *problem.Problem, options Options) (*Plan, error) {
	if !p.Storage.ReadOnly {
		return nil, diag.Errorf(diag.Pos{}, "%q is not a package", options.Argument).
			WithHint("an ICPC package has problem.yaml or data/secret at its top, and a Polygon package problem.xml")
	}
	if !strings.HasPrefix(strings.ToLower(p.Storage.Label), options.Format) {
		return nil, diag.Errorf(diag.Pos{}, "--format: the format of %q is %s, not %s", options.Argument, p.Storage.Label, options.Format)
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

// Run imports the problem. It appears in the workspace whole or not at all, and replaces nothing.
func (plan *Plan) Run(ctx context.Context, prepared *engine.Prepared) (*native.Result, error) {
	p := prepared.Problem
	in := &native.Input{
		Problem: p, Cases: slices.Clone(p.Cases), Read: prepared.Builder.Read, Languages: prepared.Engine.Programs.Languages,
	}
	_, err := prepared.Engine.Each(ctx, len(p.Cases), func(ctx context.Context, i int) (stop bool, err error) {
		in.Cases[i], err = commandOrInput(ctx, prepared, p.Cases[i])
		return false, err
	})
	if err != nil {
		return nil, err
	}
	if native.NeedsAwards(p) {
		in.Awards, err = awardsOnAllCases(ctx, prepared.Engine, p)
		if err != nil {
			return nil, err
		}
	}
	return native.Write(ctx, in, plan.root, plan.id)
}

// isCommand reports whether a case set can express a recipe: it runs a generator, which prints the input.
func isCommand(r *problem.Recipe) bool { return r != nil && r.Generator != nil && r.OutputFiles == nil }

// commandOrInput returns the case with either a generator's command or a stored input, as a workspace holds cases.
func commandOrInput(ctx context.Context, prepared *engine.Prepared, c problem.Case) (problem.Case, error) {
	switch {
	case isCommand(c.Recipe) && c.Answer == nil:
		return c, nil
	case c.Recipe != nil:
		generated, err := prepared.Inputs().GenerateCase(ctx, c)
		generated.Recipe = nil
		return generated, err
	case isCommand(c.Origin) && isReproducible(ctx, prepared, c):
		c.Recipe = c.Origin
		c.Input = store.Blob{}
		c.Answer = nil
	}
	return c, ctx.Err()
}

// isReproducible reports whether, on this machine, the command that once made a case prints exactly its stored input,
// and the reference exactly its stored answer.
func isReproducible(ctx context.Context, prepared *engine.Prepared, c problem.Case) bool {
	again := problem.Case{Name: c.Name, Settings: c.Settings, Recipe: c.Origin, Groups: c.Groups}
	generated, err := prepared.Inputs().GenerateCase(ctx, again)
	if err != nil || !problem.SameContent(&generated.Input, &c.Input) {
		return false
	}
	if c.Answer == nil {
		return true
	}
	if prepared.Problem.Reference == nil || !prepared.Problem.NeedsAnswers() {
		return false
	}
	answer, err := prepared.Reference().Answer(ctx, generated)
	return err == nil && problem.SameContent(new(answer.Cleaned()), c.Answer)
}

func awardsOnAllCases(ctx context.Context, e *engine.Engine, p *problem.Problem) (map[string]float64, error) {
	prepared, err := e.Prepare(ctx, p, engine.PrepareOptions{Cases: p.Cases, Remember: true})
	if err != nil {
		return nil, err
	}
	if prepared.Fault != nil {
		return nil, prepared.Fault
	}
	return MeasureAwards(ctx, prepared)
}

// MeasureAwards runs the accepted solutions on the prepared cases, and returns the value of native.Input.Awards.
func MeasureAwards(ctx context.Context, prepared *engine.Prepared) (map[string]float64, error) {
	var awards map[string]float64
	for _, s := range lists.Filter(prepared.Problem.KnownSolutions(), problem.Solution.Accepted) {
		built, err := prepared.Builder.Build(ctx, s.Source)
		if err != nil || built.Failure != nil {
			continue // another solution may build
		}
		report, err := prepared.Run(ctx, prepared.NewSubmission(built), engine.RunOptions{})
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
