package inference

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/toformat"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// script is a validator that is a checktestdata script.
type script interface {
	problem.InputChecker
	Tree() *syntax.Script
}

type namedScript struct {
	script
	name string // of its file
}

// scripts translates and runs the checktestdata validators of a problem. They need no process, so trying a format is cheap.
type scripts struct {
	engine *engine.Engine
	all    []namedScript
}

func scriptsOf(prepared *engine.Prepared) scripts {
	s := scripts{engine: prepared.Engine}
	for _, validator := range prepared.Problem.Validators {
		if found, ok := validator.Builtin.(script); ok {
			s.all = append(s.all, namedScript{script: found, name: validator.Source.Name()})
		}
	}
	return s
}

// isBetterThan compares two translations: by their valid inputs, and then by the rules that they leave out.
func (r Result) isBetterThan(other Result) bool {
	if r.Agreement.Accepted != other.Agreement.Accepted {
		return r.Agreement.Accepted > other.Agreement.Accepted
	}
	return r.Agreement.Accepted > 0 && len(r.Proposal.Unexplained) < len(other.Proposal.Unexplained)
}

// bestTranslation returns the translation that fits all cases and gives the most valid inputs. Its proposal is nil if
// none gives any. The refusals are clauses that say why a script gave no format.
func (s scripts) bestTranslation(ctx context.Context, cases []infer.Case) (best Result, refusals []string, err error) {
	if len(s.all) == 0 {
		return Result{}, nil, nil
	}
	decimals, err := mostDecimals(ctx, cases)
	if err != nil {
		return Result{}, nil, err
	}
	for _, one := range s.all {
		tried, err := s.translate(ctx, one, decimals, cases)
		if refusal, ok := errors.AsType[*infer.NoFormatError](err); ok {
			refusals = append(refusals, refusal.Reason)
		} else if err != nil {
			return Result{}, nil, err
		}
		if tried.isBetterThan(best) {
			best = tried
		}
	}
	return best, refusals, nil
}

// translate tries the translation of one script. If that is of no use, the error is an *infer.NoFormatError.
func (s scripts) translate(ctx context.Context, one namedScript, decimals int, cases []infer.Case) (Result, error) {
	proposal, err := toformat.Translate(one.Tree(), toformat.Options{Name: one.name, Decimals: decimals})
	if err != nil {
		return Result{}, err
	}
	_, err = s.engine.Each(ctx, len(cases), func(ctx context.Context, i int) (bool, error) {
		return false, requireFit(ctx, proposal.Format, cases[i], one.name)
	})
	if err != nil {
		return Result{}, err
	}
	agreement, err := measure(ctx, s.engine, proposal.Format, s.validate)
	if err == nil && agreement.Accepted == 0 {
		err = &infer.NoFormatError{Reason: "no valid input could be made from the translation of " + one.name}
	}
	return Result{Proposal: proposal, Agreement: agreement}, err
}

func requireFit(ctx context.Context, f *format.Format, c infer.Case, scriptName string) error {
	err := read(c.Input, func(r io.Reader) error { return check.Input(ctx, f, "", r, nil) })
	if misfit, ok := errors.AsType[*diag.Error](err); ok {
		const reason = "line %d of %s does not fit the translation of %s: %s"
		return &infer.NoFormatError{Reason: fmt.Sprintf(reason, misfit.Pos.Line, cmp.Or(c.Name, "the input"), scriptName, misfit.Message)}
	}
	return err
}

// validate is a validateFunc. An input on which a script breaks down is of no use, so that counts as a rejection.
func (s scripts) validate(ctx context.Context, input store.Blob) (*diag.Finding, error) {
	for _, one := range s.all {
		err := read(input, func(r io.Reader) error { return one.Check(ctx, r) })
		if err != nil {
			return &diag.Finding{Severity: diag.SeverityError, Message: err.Error()}, ctx.Err()
		}
	}
	return nil, nil
}

func read(input store.Blob, use func(io.Reader) error) error {
	r, err := input.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return use(r)
}
