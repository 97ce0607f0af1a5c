package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// ownBuild lets one of the problem's own programs be built once, however many cases wait for it.
type ownBuild struct {
	mu    sync.Mutex
	built *program.Program
}

// Own returns the reference or a helper, which is built when it is first needed. If it does not
// compile, the error is a *Fault.
func (b *Builder) Own(ctx context.Context, role problem.Role, source *program.Source) (*program.Program, error) {
	b.mu.Lock()
	if b.own[source] == nil {
		b.own[source] = &ownBuild{}
	}
	once := b.own[source]
	b.mu.Unlock()

	once.mu.Lock()
	defer once.mu.Unlock()
	if once.built == nil {
		built, err := b.buildOwn(ctx, role, *source)
		if err != nil {
			return nil, fmt.Errorf("the %s: %w", role, err)
		}
		once.built = built
	}
	if failure := once.built.Failure; failure != nil {
		message := fmt.Sprintf("the %s %s cannot be used: %s", role, once.built.Name, failure.Reason)
		return nil, &Fault{Message: message, Log: failure.Log}
	}
	return once.built, nil
}

// alreadyBuilt returns one of the problem's own programs if it has been needed, or else nil.
func (b *Builder) alreadyBuilt(source *program.Source) *program.Program {
	b.mu.Lock()
	once := b.own[source]
	b.mu.Unlock()
	if once == nil {
		return nil
	}
	once.mu.Lock()
	defer once.mu.Unlock()
	return once.built
}

func (b *Builder) buildOwn(ctx context.Context, role problem.Role, source program.Source) (*program.Program, error) {
	if role == problem.ReferenceRole {
		source.IsReference = true
		return b.Build(ctx, source)
	}
	bundle, err := b.ReadHelper(source)
	if err != nil {
		return nil, err
	}
	if bundle == nil {
		return b.engine.Programs.Build(ctx, source, b.private)
	}
	return b.engine.Programs.Compile(ctx, bundle, b.private)
}

// ReadHelper loads the source of a helper as it is to be built. It returns nil for an executable.
func (b *Builder) ReadHelper(source program.Source) (*program.Bundle, error) {
	bundle, err := b.engine.Programs.Languages.Read(source, b.private)
	if bundle != nil && b.problem.SanitizeHelpers {
		bundle.Sanitize()
	}
	return bundle, err
}

// BuildOwn builds the problem's own programs in parallel, and returns them in the order of
// Problem.OwnPrograms. It takes those that have one of the roles, or all if no role is given.
func (b *Builder) BuildOwn(ctx context.Context, roles ...problem.Role) ([]*program.Program, error) {
	wanted := slices.DeleteFunc(b.problem.OwnPrograms(), func(own problem.OwnProgram) bool {
		return len(roles) > 0 && !slices.Contains(roles, own.Role)
	})
	built := make([]*program.Program, len(wanted))
	_, err := b.engine.Each(ctx, len(wanted), func(ctx context.Context, i int) (_ bool, err error) {
		built[i], err = b.Own(ctx, wanted[i].Role, wanted[i].Source)
		return false, err
	})
	return built, err
}

// withUsableValidators returns the problem without the optional validators that this host cannot
// build, and with a warning for each. No verdict depends on them.
func withUsableValidators(ctx context.Context, e *Engine, p *problem.Problem) *problem.Problem {
	if !slices.ContainsFunc(p.Validators, func(v problem.Helper) bool { return v.Optional }) {
		return p
	}
	builder := e.NewBuilder(p)
	usable := *p
	usable.Validators = nil
	usable.Warnings = slices.Clone(p.Warnings)
	for _, validator := range p.Validators {
		err := builder.checkOptional(ctx, validator)
		if err == nil {
			usable.Validators = append(usable.Validators, validator)
			continue
		}
		warning := diag.Warningf(diag.Pos{File: validator.Source.Path}, "skipped: %s", diag.Findings(err)[0].Message)
		usable.Warnings = append(usable.Warnings, warning)
	}
	return &usable
}

// checkOptional says why an optional helper cannot be built on this host, or returns nil.
func (b *Builder) checkOptional(ctx context.Context, helper problem.Helper) error {
	if !helper.Optional || helper.Builtin != nil {
		return nil
	}
	bundle, err := b.ReadHelper(*helper.Source)
	if bundle == nil {
		return err
	}
	_, err = b.engine.Programs.Toolchain(ctx, bundle.Language)
	return err
}
