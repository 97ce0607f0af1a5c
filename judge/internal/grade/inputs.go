package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Validate returns why an input is invalid, with no file in its place, or nil.
// cover may be nil.
func (j *Judge) Validate(ctx context.Context, input store.Blob, cover *check.Coverage) (*diag.Finding, error) {
	return j.ValidateCase(ctx, problem.Case{Input: input}, cover)
}

// ValidateCase is Validate, and then holds a case to the rules of each group that it is in.
func (j *Judge) ValidateCase(ctx context.Context, c problem.Case, cover *check.Coverage) (*diag.Finding, error) {
	var fault *diag.Finding
	var err error
	if j.Problem.Format != nil {
		fault, err = checkFormat(j.Problem.Format, c.Input, cover)
	}
	// A validator may insist on being told the group.
	if fault == nil && err == nil && !slices.ContainsFunc(c.Groups, func(g *problem.Group) bool { return len(g.ValidatorArgs) > 0 }) {
		fault, err = j.runValidators(ctx, c, nil)
	}
	for _, g := range c.Groups {
		if fault != nil || err != nil {
			break
		}
		if g.Format != nil {
			fault, err = checkFormat(g.Format, c.Input, nil)
		}
		if fault == nil && err == nil && len(g.ValidatorArgs) > 0 {
			fault, err = j.runValidators(ctx, c, g.ValidatorArgs)
		}
		if fault != nil {
			fault.Message = fmt.Sprintf("in the group %s, %s", g.Name, fault.Message)
		}
	}
	return fault, err
}

func checkFormat(f *format.Format, input store.Blob, cover *check.Coverage) (*diag.Finding, error) {
	return readThrough(input, func(r io.Reader) error { return check.Input(f, "", r, cover) })
}

// readThrough runs a check of gavel's own, to which an invalid input is a *diag.Error.
func readThrough(input store.Blob, check func(io.Reader) error) (*diag.Finding, error) {
	r, err := input.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	err = check(r)
	if _, invalid := errors.AsType[*diag.Error](err); invalid {
		return &diag.Findings(err)[0], nil
	}
	return nil, err
}

// RunValidators is Validate for an input that is known to fit the format.
func (j *Judge) RunValidators(ctx context.Context, input store.Blob, args ...string) (*diag.Finding, error) {
	return j.runValidators(ctx, problem.Case{Input: input}, args)
}

func (j *Judge) runValidators(ctx context.Context, c problem.Case, args []string) (*diag.Finding, error) {
	settings := j.Problem.SettingsOf(c)
	for _, validator := range j.Problem.Validators {
		validator.Args = slices.Concat(settings.ArgsOf(validator), args)
		if fault, err := j.runValidator(ctx, validator, c.Input, settings); fault != nil || err != nil {
			return fault, err
		}
	}
	return nil, nil
}

func (j *Judge) runValidator(ctx context.Context, validator problem.Helper, input store.Blob, settings *problem.Settings) (*diag.Finding, error) {
	if validator.Builtin != nil {
		fault, err := readThrough(input, func(r io.Reader) error { return validator.Builtin.Check(ctx, r) })
		if fault != nil && !strings.Contains(fault.Message, validator.Source.Name()) {
			fault.Message = fmt.Sprintf("%s rejects it: %s", validator.Source.Name(), fault.Message)
		}
		return fault, err
	}
	built, err := j.JuryProgram(ctx, "validator", validator.Source)
	if err != nil {
		return nil, err
	}
	call := Invocation{Input: input, Args: validator.Args, Limits: j.juryLimits()}
	err = j.furnish(&call, built, settings)
	defer call.desk.close()
	if err != nil {
		return nil, err
	}
	x, err := j.Execute(ctx, built, call)
	if err != nil {
		return nil, err
	}
	defer x.Close()
	accepts, other := 0, problem.ICPC
	if validator.Protocol == problem.ICPC {
		accepts, other = icpcAccepts, problem.Testlib
	}
	switch facts := x.Facts; {
	case facts.Over.Any():
		return nil, &Fault{Message: fmt.Sprintf("the validator %s failed: %s", built.Name, x.Message), Log: facts.Stderr, Detail: inputDetail(input)}
	case facts.Signal == 0 && facts.ExitCode == accepts:
		return nil, nil
	}
	// A failed assertion is how many validators say no, so a crash counts as that.
	printed, err := x.Output.Head(1024)
	fault := &diag.Finding{
		Severity: diag.SeverityError,
		Message:  fmt.Sprintf("%s rejects it: %s", built.Name, cmp.Or(lastLine(x.Facts.Stderr), lastLine(string(printed)), x.Facts.Ending())),
	}
	if x.Facts.Signal == 0 && x.Facts.ExitCode == icpcAccepts-accepts && j.Problem.Package == "" {
		fault.Hint = fmt.Sprintf(`if %s means "valid", give the validator "protocol: %s"`, x.Facts.Ending(), other)
	}
	return fault, err
}

// lastLine is where a program, or its runtime, gives its reason.
func lastLine(printed string) string {
	printed = strings.TrimSpace(printed)
	if strings.HasPrefix(printed, "panic: ") || strings.HasPrefix(printed, "Exception in thread") {
		printed, _, _ = strings.Cut(printed, "\n")
	}
	return text.Truncate(text.Visible(strings.TrimSpace(printed[strings.LastIndexByte(printed, '\n')+1:])), 300)
}

// Generate makes a valid input. The format knows nothing of validator programs,
// so it is tried on further seeds until they agree.
func (j *Judge) Generate(ctx context.Context, recipe problem.Recipe) ([]byte, error) {
	if recipe.Generator != nil {
		x, err := j.runGenerator(ctx, recipe, nil)
		if err != nil {
			return nil, err
		}
		defer x.Close()
		return x.Output.ReadAll()
	}
	const tries = 300
	var fault *diag.Finding
	for try := range uint64(tries) {
		options := recipe.Options
		options.Seed += try << 32
		if try > 0 && options.Tests == 0 {
			options.Tests = 1 // many tests are unlikely all to pass
		}
		input, err := generate.Input(cmp.Or(recipe.Format, j.Problem.Format), options)
		if err == nil {
			fault, err = j.RunValidators(ctx, store.Bytes(input))
		}
		if err != nil || fault == nil {
			return input, err
		}
	}
	return nil, RejectsAll(tries, fault)
}

// RejectsAll is the error when the validators pass nothing that the format makes.
func RejectsAll(tries int, last *diag.Finding) error {
	return diag.Errorf(diag.Pos{}, "all %d inputs made from the format were invalid; of the last, %s", tries, last.Message).
		WithHint(cmp.Or(last.Hint, `say more in "input:", or name a "generator:" in the spec`))
}

// runGenerator returns a run whose output is a valid input.
func (j *Judge) runGenerator(ctx context.Context, recipe problem.Recipe, groups []*problem.Group) (*Execution, error) {
	generator := recipe.Generator
	built, err := j.JuryProgram(ctx, "generator", generator.Source)
	if err != nil {
		return nil, err
	}
	call := Invocation{Args: generator.Args, Limits: j.juryLimits()}
	if recipe.Leaves != nil {
		if call.desk, err = j.newDesk(); err != nil {
			return nil, err
		}
		defer call.desk.close()
	}
	x, err := j.Execute(ctx, built, call)
	for i, found := 0, recipe.Leaves == nil; err == nil && !found && x.Verdict == Accepted; i++ {
		if i == len(recipe.Leaves) {
			x.Verdict, x.Message = WrongAnswer, "it wrote no file named "+strings.Join(recipe.Leaves, " or ")
		} else {
			found, err = x.takeOutput(call.desk, recipe.Leaves[i])
		}
	}
	if err != nil {
		return nil, err
	}
	command := strings.Join(append([]string{built.Name}, generator.Args...), " ")
	if x.Verdict != Accepted {
		x.Close()
		return nil, &Fault{Message: fmt.Sprintf("the generator failed (%s): %s", command, x.Message), Log: x.Facts.Stderr}
	}
	if !j.Problem.Raw {
		x.Output = x.Output.Cleaned()
	}
	fault, err := j.ValidateCase(ctx, problem.Case{Input: x.Output, Groups: groups}, nil)
	if fault != nil {
		err = &Fault{Message: fmt.Sprintf("the generator made an invalid input (%s): %s", command, Describe(*fault)), Detail: inputDetail(x.Output)}
	}
	if err != nil {
		x.Close()
		return nil, err
	}
	return x, nil
}

// Describe words a fault in an input that has no file.
func Describe(fault diag.Finding) string {
	if fault.Pos.Line == 0 {
		return fault.Message
	}
	return fmt.Sprintf("line %d, column %d: %s", fault.Pos.Line, fault.Pos.Column, fault.Message)
}

// Materialise fills in the inputs of generated cases. On an error, faulty is the case at fault.
func (j *Judge) Materialise(ctx context.Context, cases []problem.Case) (faulty int, err error) {
	if !slices.ContainsFunc(cases, func(c problem.Case) bool { return c.Recipe != nil }) {
		return 0, nil
	}
	reached, err := j.Each(ctx, len(cases), func(ctx context.Context, i int) (bool, error) {
		return false, j.MaterialiseCase(ctx, &cases[i])
	})
	return reached - 1, err
}

// MaterialiseCase fills in the input of a case, if it is generated.
func (j *Judge) MaterialiseCase(ctx context.Context, c *problem.Case) (err error) {
	if c.Recipe == nil || c.Input.Size() > 0 {
		return nil
	}
	c.Input, err = j.generated(ctx, *c.Recipe, c.Groups)
	if fault, ok := errors.AsType[*diag.Error](err); ok {
		return diag.Errorf(c.Pos, "%s cannot be generated: %v", c.Name, err).WithHint(fault.Hint)
	}
	return err
}

// generated keeps an input in the cache, and so out of memory.
func (j *Judge) generated(ctx context.Context, recipe problem.Recipe, groups []*problem.Group) (store.Blob, error) {
	if recipe.Generator == nil {
		rules, err := j.InputRules(ctx)
		if err != nil {
			return store.Blob{}, err
		}
		within := &problem.Group{Format: j.Problem.Format}
		if i := slices.IndexFunc(groups, func(g *problem.Group) bool { return g.Format != nil }); i >= 0 {
			within = groups[i]
		}
		recipe.Format = within.Format
		return j.remember(store.Key("input", rules.String(), within.Name, fmt.Sprintf("%#v", recipe.Options)), func() (*Execution, error) {
			input, err := j.Generate(ctx, recipe)
			return &Execution{Output: store.Bytes(input)}, err
		})
	}
	built, err := j.JuryProgram(ctx, "generator", recipe.Generator.Source)
	if err != nil {
		return store.Blob{}, err
	}
	key := store.Key(append([]string{"generated", built.Digest.String(), fmt.Sprint(j.Problem.Raw, recipe.Leaves)}, recipe.Generator.Args...)...)
	return j.remember(key, func() (*Execution, error) { return j.runGenerator(ctx, recipe, groups) })
}
