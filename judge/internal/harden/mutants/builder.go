package mutants

import (
	"context"
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Builder builds a list of mutants of one bundle. It is safe for concurrent use.
type Builder struct {
	builder *engine.Builder
	bundle  *program.Bundle
	list    []Mutant
	plan    func() plan
	// editable is the bundle that mutants are made from, with the flags under which the original compiled.
	editable once[*program.Bundle]
}

// NewBuilder returns a Builder for any of the mutants that List gave for a bundle, in any order. It does no work yet.
func NewBuilder(builder *engine.Builder, bundle *program.Bundle, list []Mutant) *Builder {
	b := &Builder{builder: builder, bundle: bundle, list: slices.Clone(list)}
	b.plan = sync.OnceValue(func() plan { return newPlan(bundle, b.list) })
	return b
}

// Shared reports whether the mutant i needs no slow build of its own, because it is planned for a shared build or
// its language is interpreted. It compiles nothing, and is the same on every run. A mutant whose guard the compiler
// refuses is built alone all the same, which is rare.
func (b *Builder) Shared(i int) bool {
	return !mutate.IsCompiled(b.bundle.Language.ID) || b.plan().batchOf[i] != nil
}

// Build returns the mutant i. If it does not compile, the program has a Failure. An error means that gavel failed
// or that ctx ended, and does not affect other calls.
func (b *Builder) Build(ctx context.Context, i int) (*program.Program, error) {
	batch := b.plan().batchOf[i]
	if batch == nil {
		return b.BuildAlone(ctx, i)
	}
	programs, err := b.programsOf(ctx, batch)
	if err != nil {
		return nil, err
	}
	if programs[i] == nil {
		return b.BuildAlone(ctx, i)
	}
	return programs[i], nil
}

// BuildAlone is Build without sharing. A mutant whose behaviour is undefined, such as one that reads outside an
// array, may behave differently in the two. One that leaves a variable of Go unused compiles only when it is shared.
func (b *Builder) BuildAlone(ctx context.Context, i int) (*program.Program, error) {
	bundle, err := b.editableCopy(ctx)
	if err != nil {
		return nil, err
	}
	m := b.list[i]
	file := &bundle.Files[m.file]
	file.Data = m.edit.Apply(file.Data)
	return b.builder.Compile(ctx, bundle)
}

// editableCopy returns a copy of the bundle, whose files may be replaced.
func (b *Builder) editableCopy(ctx context.Context) (*program.Bundle, error) {
	editable, err := b.editable.get(ctx, func() (*program.Bundle, error) {
		original, err := b.builder.Compile(ctx, b.bundle)
		if err != nil {
			return nil, err
		}
		return b.bundle.AsBuiltIn(original), nil
	})
	if err != nil {
		return nil, err
	}
	bundle := *editable
	bundle.Files = slices.Clone(bundle.Files)
	return &bundle, nil
}
