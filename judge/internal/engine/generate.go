package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Generate makes a new, valid input. It is not kept in the cache.
func (in Inputs) Generate(ctx context.Context, recipe problem.Recipe) ([]byte, error) {
	c := in.prepared.Problem.CaseFor(store.Blob{})
	c.Recipe = &recipe
	x, err := in.generate(ctx, c)
	if err != nil {
		return nil, err
	}
	defer x.Close()
	return x.Output.WithContext(ctx).ReadAll()
}

// GenerateCases returns the cases with their inputs. It leaves its argument as it is.
func (in Inputs) GenerateCases(ctx context.Context, cases []problem.Case) ([]problem.Case, error) {
	cases, _, err := in.generateCases(ctx, cases)
	return cases, err
}

// generateCases is GenerateCases. With an error, it says on which case that arose.
func (in Inputs) generateCases(ctx context.Context, cases []problem.Case) (_ []problem.Case, faultyCase int, err error) {
	if !slices.ContainsFunc(cases, isGenerated) {
		return cases, 0, nil
	}
	cases = slices.Clone(cases)
	reached, err := in.prepared.Engine.Each(ctx, len(cases), func(ctx context.Context, i int) (_ bool, err error) {
		cases[i], err = in.GenerateCase(ctx, cases[i])
		return false, err
	})
	return cases, reached - 1, err
}

// generateWork describes the making of a case's input. The input is kept only if it is valid,
// and the validators may cause another seed to be tried, so they are part of the work.
type generateWork struct {
	Gavel    store.Digest
	Recipe   *problem.Recipe
	Settings problem.Settings
	Raw      bool
	Checks   []inputCheck
	// Programs are the validators and the generator, as built.
	Programs []*program.Program
}

// GenerateCase returns a case with its input. A generated input is kept in the cache, and so out of memory.
func (in Inputs) GenerateCase(ctx context.Context, c problem.Case) (problem.Case, error) {
	if c.Recipe == nil || c.Input.Size() > 0 {
		return c, nil
	}
	if c.Name != "" {
		in = in.OfWholeProblem()
	}
	input, err := in.cachedInput(ctx, c)
	if badRecipe, ok := errors.AsType[*diag.Error](err); ok {
		return c, diag.Errorf(c.Pos, "%s cannot be generated: %v", c.Name, err).WithHint(badRecipe.Hint)
	}
	c.Input = input
	return c, err
}

// OfWholeProblem undoes the narrowing to a group, which is about new inputs and must not change those of the named cases.
func (in Inputs) OfWholeProblem() Inputs {
	return in.prepared.WithProblem(in.prepared.Problem.Whole()).Inputs()
}

func (in Inputs) cachedInput(ctx context.Context, c problem.Case) (store.Blob, error) {
	p := in.prepared
	programs, err := p.Builder.BuildOwn(ctx, problem.ValidatorRole)
	if err != nil {
		return store.Blob{}, err
	}
	if generator := c.Recipe.Generator; generator != nil {
		built, err := p.Builder.Own(ctx, problem.GeneratorRole, generator.Source)
		if err != nil {
			return store.Blob{}, err
		}
		programs = append(programs, built)
	}
	work := generateWork{
		Gavel:    gavelBuild(),
		Recipe:   c.Recipe,
		Settings: c.Settings,
		Raw:      p.Problem.Raw,
		Checks:   checksOf(p.Problem.InputRules, c),
		Programs: programs,
	}
	return cachedOutput(p.Engine.Cache, work, func() (*Execution, error) { return in.generate(ctx, c) })
}

// generate follows a case's recipe. The output of the Execution is an input that is valid for the case's groups.
func (in Inputs) generate(ctx context.Context, c problem.Case) (*Execution, error) {
	if c.Recipe.Generator != nil {
		return in.generateByProgram(ctx, c)
	}
	input, err := in.generateFromFormat(ctx, c)
	return &Execution{Output: input}, err
}

// generateFromFormat keeps to the case's groups. A format knows nothing of validator programs, so further seeds
// are tried until those agree, unless the recipe names its format.
func (in Inputs) generateFromFormat(ctx context.Context, c problem.Case) (store.Blob, error) {
	const tries = 300
	declared, pins := in.prepared.Problem.GeneratingFormat(c)
	var rejection *diag.Finding
	for try := range uint64(tries) {
		options := problem.OptionsOfTry(c.Recipe.Options, try)
		options.Pins = pins
		input, err := generate.Input(ctx, declared, options)
		if err != nil {
			return store.Blob{}, err
		}
		c.Input = store.Bytes(input)
		rejection, err = in.RunValidators(ctx, c)
		if err != nil || rejection == nil {
			return c.Input, err
		}
		if c.Recipe.Format != nil {
			return store.Blob{}, diag.Errorf(diag.Pos{}, "its input is invalid: %s", describe(*rejection)).
				WithHint(cmp.Or(rejection.Hint, `change its groups, or remove "format" so that other seeds are tried`))
		}
	}
	return store.Blob{}, AllRejectedError(tries, rejection)
}

// AllRejectedError is the error when the validators pass nothing that the format makes.
func AllRejectedError(tries int, last *diag.Finding) error {
	return diag.Errorf(diag.Pos{}, "all %d inputs made from the format were invalid; of the last, %s", tries, last.Message).
		WithHint(cmp.Or(last.Hint, `say more in "input:", or name a "generator:" in the spec`))
}

func (in Inputs) generateByProgram(ctx context.Context, c problem.Case) (*Execution, error) {
	generator := c.Recipe.Generator
	built, err := in.prepared.Builder.Own(ctx, problem.GeneratorRole, generator.Source)
	if err != nil {
		return nil, err
	}
	x, err := in.runGenerator(ctx, built, *c.Recipe)
	if err != nil {
		return nil, err
	}
	command := strings.Join(append([]string{built.Name}, generator.Args...), " ")
	x.failIfThreadCrashed()
	if x.Verdict != problem.Accepted {
		x.Close()
		return nil, &Fault{Message: fmt.Sprintf("the generator failed (%s): %s", command, x.Message), Log: x.Facts.Stderr}
	}
	if !in.prepared.Problem.Raw {
		x.Output = x.Output.Cleaned()
	}

	c.Input = x.Output
	finding, err := in.Validate(ctx, c, nil)
	// With an error the output stays open, because a Fault shows it. The garbage collector closes it.
	if err != nil {
		return nil, err
	}
	if finding != nil {
		message := fmt.Sprintf("the generator made an invalid input (%s): %s", command, describe(*finding))
		return nil, &Fault{Message: message, Input: &c.Input}
	}
	return x, nil
}

// runGenerator returns a run whose output is what the generator printed, or the file that it wrote.
func (in Inputs) runGenerator(ctx context.Context, built *program.Program, recipe problem.Recipe) (*Execution, error) {
	p := in.prepared
	call := invocation{program: built, args: recipe.Generator.Args, limits: helperLimits(p.Problem)}
	if recipe.OutputFiles == nil {
		return p.Engine.execute(ctx, call)
	}
	call.dir = &workDir{cache: p.Engine.Cache}
	if err := call.dir.create(); err != nil {
		return nil, err
	}
	defer call.dir.remove()
	x, err := p.Engine.execute(ctx, call)
	if err != nil || x.Verdict != problem.Accepted {
		return x, err
	}
	for _, name := range recipe.OutputFiles {
		found, err := x.takeOutput(call.dir, name)
		if err != nil {
			x.Close()
			return nil, err
		}
		if found {
			return x, nil
		}
	}
	x.Verdict, x.Message = problem.WrongAnswer, "it wrote no file named "+strings.Join(recipe.OutputFiles, " or ")
	return x, nil
}

// describe words a finding in an input that has no file.
func describe(finding diag.Finding) string {
	if finding.Pos.Line == 0 {
		return finding.Message
	}
	return fmt.Sprintf("line %d, column %d: %s", finding.Pos.Line, finding.Pos.Column, finding.Message)
}
