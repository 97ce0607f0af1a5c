package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/includes"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Builder builds programs for one problem. No build, and no program that it makes, can see the
// problem's files. It is safe for concurrent use.
type Builder struct {
	// Includes has the files that are built with each submission.
	Includes *includes.Reader

	engine  *Engine
	problem *problem.Problem
	private []string

	mu sync.Mutex
	// own has the problem's own programs that have been asked for.
	own map[*program.Source]*ownBuild
}

// NewBuilder returns a Builder for a problem. A Prepared problem has one already.
func (e *Engine) NewBuilder(p *problem.Problem) *Builder {
	return &Builder{
		Includes: includes.NewReader(p.Submissions),
		engine:   e,
		problem:  p,
		private:  slices.Concat(p.Private(), e.options.Secrets),
		own:      map[*program.Source]*ownBuild{},
	}
}

// Read loads the source of a submission. It returns nil for a command or an executable.
func (b *Builder) Read(source program.Source) (*program.Bundle, error) {
	source = b.withKnownSettings(source)
	bundle, err := b.readByRules(source)
	if bundle == nil {
		return nil, err
	}
	bundle.Rules.IsReference = source.IsReference
	if source.Language == "" {
		bundle = b.InProblemLanguage(bundle)
	}
	return bundle, nil
}

// withKnownSettings gives one of the problem's solutions what the problem says of it, even when
// the user names it by its path.
func (b *Builder) withKnownSettings(source program.Source) program.Source {
	path, err := filepath.Abs(source.Path)
	if err != nil || len(source.Command) > 0 {
		return source
	}
	for _, known := range b.problem.Solutions {
		if known.Source.Path == path {
			source.Language = cmp.Or(source.Language, known.Source.Language)
			source.Entry = cmp.Or(source.Entry, known.Source.Entry)
			source.Constants = known.Source.Constants
		}
	}
	return source
}

// InProblemLanguage moves a program to a language that the problem takes in place of its own. It also moves
// a Python program to PyPy if the problem prefers that, unless it needs a library that PyPy is unlikely to have.
func (b *Builder) InProblemLanguage(bundle *program.Bundle) *program.Bundle {
	if taken := b.problem.Submissions.TakenAs(bundle.Language, b.engine.Programs.Languages); taken != bundle.Language {
		moved := *bundle
		moved.Language = taken
		return &moved
	}
	if !b.problem.Submissions.PreferPyPy || bundle.Language.ID != "python" || slices.ContainsFunc(bundle.Files, needsCPython) {
		return bundle
	}
	pypy, err := b.engine.Programs.Languages.Named("pypy")
	if err != nil || !pypy.Installed() {
		return bundle
	}
	moved := *bundle
	moved.Language = pypy
	return &moved
}

func needsCPython(file program.File) bool {
	imports := []string{"import numpy", "from numpy", "import scipy", "from scipy"}
	return slices.ContainsFunc(imports, func(line string) bool { return bytes.Contains(file.Data, []byte(line)) })
}

// Build makes a submission on this machine, with the files that the problem includes. A source
// that does not compile, or that the problem does not take, is no error: see Program.Failure.
func (b *Builder) Build(ctx context.Context, source program.Source) (*program.Program, error) {
	bundle, err := b.Read(source)
	if err != nil {
		return nil, err
	}
	if bundle == nil {
		return b.engine.Programs.Build(ctx, source, b.private)
	}
	return b.Compile(ctx, bundle)
}

// Compile is Build for source that is already in memory.
func (b *Builder) Compile(ctx context.Context, bundle *program.Bundle) (*program.Program, error) {
	complete, refused, err := b.applyRules(bundle)
	if refused != nil || err != nil {
		return refused, err
	}
	return b.engine.Programs.Compile(ctx, complete, b.private)
}

// CompileComplete builds a bundle that another machine has given the problem's rules and files.
func (b *Builder) CompileComplete(ctx context.Context, bundle *program.Bundle) (*program.Program, error) {
	return b.engine.Programs.Compile(ctx, bundle, b.private)
}

// CompileForRunner is Compile, unless the engine has a Remote. The program is then built where it is
// run, and only Prepared.Run can judge it.
func (b *Builder) CompileForRunner(ctx context.Context, bundle *program.Bundle) (*program.Program, error) {
	if b.engine.Remote == nil {
		return b.Compile(ctx, bundle)
	}
	complete, refused, err := b.applyRules(bundle)
	if refused != nil || err != nil {
		return refused, err
	}
	digest, err := b.buildKey(ctx, complete)
	if err != nil {
		return nil, err
	}
	return &program.Program{Name: complete.Name, Language: complete.Language, Bundle: complete, Digest: digest, Unbuilt: true}, nil
}

// applyRules returns a submission with the files that the problem includes. If the problem does
// not take it, applyRules returns a program with a Failure instead.
func (b *Builder) applyRules(bundle *program.Bundle) (complete *program.Bundle, refused *program.Program, err error) {
	rules := b.problem.Submissions
	if err := checkMentions(rules, b.engine.Programs.Languages); err != nil {
		return nil, nil, err
	}
	if err := checkFlagsHaveAPlace(rules, b.engine.Programs.Languages); err != nil {
		return nil, nil, err
	}
	if err := checkForbiddenLanguages(rules, b.engine.Programs.Languages); err != nil {
		return nil, nil, err
	}
	if bundle.Rules.IsReference {
		complete, err = b.completeReference(bundle)
		return complete, nil, err
	}
	reason := refusal(rules, bundle)
	if reason != "" {
		failure := &program.Failure{Reason: reason}
		return nil, &program.Program{Name: bundle.Name, Language: bundle.Language, Bundle: bundle, Failure: failure}, nil
	}
	ruled := *bundle
	ruled.Rules = rules.BuildRulesFor(bundle.Language.ID)
	complete, err = b.withIncludedFiles(&ruled)
	if failure, isRefused := errors.AsType[*program.Failure](err); isRefused {
		return nil, &program.Program{Name: bundle.Name, Language: bundle.Language, Bundle: bundle, Failure: failure}, nil
	}
	return complete, nil, err
}

// buildKey identifies what CompileForRunner would make of a complete source, without building it.
func (b *Builder) buildKey(ctx context.Context, bundle *program.Bundle) (store.Digest, error) {
	type build struct {
		Source    *program.Bundle
		Toolchain string
	}
	runner := cmp.Or[Runner](b.engine.Remote, localRunner{b.engine})
	toolchain, err := runner.Toolchain(ctx, bundle.Language)
	if err != nil {
		return store.Digest{}, err
	}
	return store.KeyOf(build{Source: bundle, Toolchain: toolchain})
}

// IsUnusable reports whether an error from a Builder rules out only that one program: its
// toolchain is missing, or it is nothing that gavel can run. An error at a line is in the spec.
func IsUnusable(err error) bool {
	_, missingTool := errors.AsType[*program.MissingToolError](err)
	badInput, isBadInput := errors.AsType[*diag.Error](err)
	return missingTool || isBadInput && badInput.Pos.Line == 0
}
