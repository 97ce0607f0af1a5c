package cli

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// load reads the problem that a user has named.
func (c *call) load(name string) (*problem.Problem, error) { return c.loader.Load(c.ctx, name, ".") }

// problem loads the PROBLEM argument, with the changes that the flags ask for.
func (c *call) problem() (*problem.Problem, error) {
	p, err := c.load(c.line.arguments[0])
	if err != nil {
		return nil, err
	}
	overrides, err := c.overrides(p)
	if err != nil {
		return nil, err
	}
	return p.With(overrides), nil
}

// overrides reads those flags of the command that change a problem.
func (c *call) overrides(p *problem.Problem) (o problem.Overrides, err error) {
	var encoding text.Encoding
	if err := parseFlag(c, "encoding", &encoding, text.ParseEncoding); err != nil {
		return o, err
	}
	if c.flags.IsSet("reference") {
		path, err := filepath.Abs(c.flags.String("reference"))
		if err != nil {
			return o, err
		}
		o.Reference = &program.Source{Path: path, Encoding: encoding}
	}
	if c.flags.IsSet("checker") && !p.NeedsAnswers() {
		return o, diag.Errorf(diag.Pos{}, "--checker: %s is not judged by comparing one output", p.ID)
	}
	if err := parseFlag(c, "group", &o.Group, p.Scoring.Find); err != nil {
		return o, err
	}
	checker, checkerErr := c.checker(p.Checker)
	if c.flags.IsSet("checker") || c.flags.IsSet("tolerance") {
		o.Checker = &checker
	}
	err = errors.Join(
		parseFlag(c, "time", &o.Time, units.ParseDuration),
		parseFlag(c, "memory", &o.Memory, units.ParseSize),
		checkerErr)
	return o, err
}

// checker returns a checker as --checker and --tolerance change it.
func (c *call) checker(checker problem.Checker) (problem.Checker, error) {
	raw := checker.Options.Raw
	if err := parseFlag(c, "checker", &checker, spec.ParseChecker); err != nil {
		return checker, err
	}
	checker.Options.Raw = raw
	if !c.flags.IsSet("tolerance") {
		return checker, nil
	}
	if checker.Program != nil {
		return checker, diag.Errorf(diag.Pos{}, "--tolerance: the checker is the program %s", checker).
			WithHint("to compare without it, add --checker tokens")
	}
	if err := parseFlag(c, "tolerance", &checker.Options.Absolute, spec.ParseTolerance); err != nil {
		return checker, err
	}
	checker.Options.Relative = checker.Options.Absolute
	if err := checker.Options.Validate(); err != nil {
		return checker, diag.Errorf(diag.Pos{}, "--tolerance: %v", err)
	}
	return checker, nil
}

// prepare starts the engine if need be, and prepares a problem with it.
func (c *call) prepare(ctx context.Context, p *problem.Problem, options engine.PrepareOptions) (*engine.Prepared, error) {
	e, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	return e.Prepare(ctx, p, options)
}

// prepareInputs prepares the PROBLEM argument for a command that only validates or generates inputs.
func (c *call) prepareInputs() (*engine.Prepared, error) {
	p, err := c.problem()
	if err != nil {
		return nil, err
	}
	return c.prepare(c.ctx, p, engine.PrepareOptions{TimeLimit: engine.NoTimeLimit})
}

// buildProgram builds the PROGRAM argument as a submission to a problem. That comes before the
// problem is prepared, so that a compile error is shown at once.
func (c *call) buildProgram(ctx context.Context, p *problem.Problem) (*program.Program, error) {
	e, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	source := c.source()
	c.showStage("building " + source.Name())
	return e.NewBuilder(p).Build(ctx, source)
}

// heading prints what is judged, and under which conditions. The program may be nil.
func (c *call) heading(p *problem.Problem, built *program.Program) {
	terminal.Heading(c.out, p, built, c.engine.Sandbox.Enforced())
}

// fileCase reads a file argument as the input of a case of p.
func (c *call) fileCase(p *problem.Problem, path string) (problem.Case, error) {
	input, err := c.readArgument(path)
	if !p.Raw {
		input = input.Cleaned()
	}
	if path == "-" {
		path = "standard input"
	}
	given := p.CaseFor(input)
	given.Name = path
	given.Pos = diag.Pos{File: path}
	return given, err
}
