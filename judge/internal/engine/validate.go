package engine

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
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Inputs validates and generates a problem's inputs. If a validator or a generator fails, the error is a *Fault.
type Inputs struct{ prepared *Prepared }

// inputCheck is one thing that an input must pass: a format, or else a validator with all its arguments.
type inputCheck struct {
	// Group names the group whose rule this is, or is "" for a rule of the whole problem.
	Group     string
	Format    *format.Format
	Validator *problem.Helper
}

// checksOf lists, in order, what a case's input must pass. Validating goes through this list,
// and so does the cache key of a generated input.
func checksOf(rules problem.InputRules, c problem.Case) []inputCheck {
	var checks []inputCheck
	addValidators := func(group string, groupArgs []string) {
		for _, validator := range rules.Validators {
			validator.Args = slices.Concat(c.ArgsOf(validator), groupArgs)
			checks = append(checks, inputCheck{Group: group, Validator: &validator})
		}
	}
	hasArgs := func(g *problem.Group) bool { return len(g.ValidatorArgs) > 0 }

	// An inferred format is a guess, which no input is held to.
	if rules.Format != nil && !rules.FormatIsInferred && !c.HasNoInput {
		checks = append(checks, inputCheck{Format: rules.Format})
	}
	// A validator may insist on being told the group, so it is not also run without one.
	if !slices.ContainsFunc(c.Groups, hasArgs) {
		addValidators("", nil)
	}
	for _, g := range c.Groups {
		if g.Format != nil && !c.HasNoInput {
			checks = append(checks, inputCheck{Group: g.Name, Format: g.Format})
		}
		if hasArgs(g) {
			addValidators(g.Name, g.ValidatorArgs)
		}
	}
	return checks
}

// Validate says why a case's input breaks the rules of the problem or of one of its groups, or
// returns nil. The finding has a line and a column at most, and no file. If coverage is not nil,
// it learns which of the format's bounds the input reaches.
func (in Inputs) Validate(ctx context.Context, c problem.Case, coverage *check.Coverage) (*diag.Finding, error) {
	return in.ValidateCovering(ctx, c, Coverages{in.prepared.Problem.Format: coverage})
}

// Coverages record, for some formats, which of their bounds are reached.
type Coverages map[*format.Format]*check.Coverage

// ValidateCovering is Validate for a caller that also wants the coverage of the groups' formats.
func (in Inputs) ValidateCovering(ctx context.Context, c problem.Case, coverages Coverages) (*diag.Finding, error) {
	return in.runChecks(ctx, checksOf(in.prepared.Problem.InputRules, c), c, coverages)
}

// RunValidators is Validate for an input that is known to fit the format.
func (in Inputs) RunValidators(ctx context.Context, c problem.Case) (*diag.Finding, error) {
	checks := checksOf(in.prepared.Problem.InputRules, c)
	checks = slices.DeleteFunc(checks, func(one inputCheck) bool { return one.Format != nil })
	return in.runChecks(ctx, checks, c, nil)
}

func (in Inputs) runChecks(ctx context.Context, checks []inputCheck, c problem.Case, coverages Coverages) (*diag.Finding, error) {
	for _, one := range checks {
		finding, err := in.runCheck(ctx, one, c, coverages[one.Format])
		if finding != nil && one.Group != "" {
			finding.Message = fmt.Sprintf("in the group %s, %s", one.Group, finding.Message)
		}
		if finding != nil || err != nil {
			return finding, err
		}
	}
	return nil, nil
}

func (in Inputs) runCheck(ctx context.Context, one inputCheck, c problem.Case, coverage *check.Coverage) (*diag.Finding, error) {
	if one.Format != nil {
		return checkInProcess(c.Input, func(r io.Reader) error { return check.Input(ctx, one.Format, "", r, coverage) })
	}
	validator := *one.Validator
	if validator.Builtin == nil {
		return in.runValidator(ctx, validator, c)
	}
	finding, err := checkInProcess(c.Input, func(r io.Reader) error { return validator.Builtin.Check(ctx, r) })
	name := validator.Source.Name()
	if finding != nil && !strings.Contains(finding.Message, name) {
		finding.Message = fmt.Sprintf("%s rejects it: %s", name, finding.Message)
	}
	return finding, err
}

// checkInProcess runs a check of gavel's own, which reports an invalid input as a *diag.Error.
func checkInProcess(input store.Blob, check func(io.Reader) error) (*diag.Finding, error) {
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

func (in Inputs) runValidator(ctx context.Context, validator problem.Helper, c problem.Case) (*diag.Finding, error) {
	p := in.prepared
	built, err := p.Builder.Own(ctx, problem.ValidatorRole, validator.Source)
	if err != nil {
		return nil, err
	}
	dir := &workDir{cache: p.Engine.Cache}
	defer dir.remove()
	if err := dir.putStartingFiles(p.Problem.Judging, built, c); err != nil {
		return nil, err
	}
	call := invocation{program: built, args: validator.Args, input: c.Input, limits: helperLimits(p.Problem), dir: dir}
	x, err := p.Engine.execute(ctx, call)
	if err != nil {
		return nil, err
	}
	defer x.Close()

	if x.Facts.Over.Any() {
		message := fmt.Sprintf("the validator %s failed: %s", built.Name, x.Message)
		return nil, &Fault{Message: message, Log: x.Facts.Stderr, Input: &c.Input}
	}
	acceptedBy := acceptingProtocol(x.Facts)
	if acceptedBy == validator.Protocol {
		return nil, nil
	}
	// Many validators reject an input by a failed assertion, so a crash is a rejection too.
	printed, err := x.Output.Head(1024)
	reason := cmp.Or(reasonLine(x.Facts.Stderr), reasonLine(string(printed)), x.Facts.Ending())
	finding := &diag.Finding{Severity: diag.SeverityError, Message: fmt.Sprintf("%s rejects it: %s", built.Name, reason)}
	if acceptedBy != "" && !p.Problem.Storage.ReadOnly {
		finding.Hint = fmt.Sprintf(`if %s means "valid", give the validator "protocol: %s"`, x.Facts.Ending(), acceptedBy)
	}
	return finding, err
}

// acceptingProtocol names the protocol in which a validator that ended so has accepted the input, or returns "".
func acceptingProtocol(facts sandbox.Facts) problem.Protocol {
	switch {
	case facts.Signal != 0:
		return ""
	case facts.ExitCode == testlibAccepts:
		return problem.Testlib
	case facts.ExitCode == icpcAccepts:
		return problem.ICPC
	}
	return ""
}
