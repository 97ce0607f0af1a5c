// Package doctor finds out what a host can judge, and which limits its sandbox enforces.
//
// [Run] tests each language in three steps: it looks for the toolchain, builds the language's
// "hello" program, and judges that program as it would a submission. The [Report] says how far each language got.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// State is the result of testing a language.
type State string

// These are the states of a language.
const (
	Works    State = "works"
	Missing  State = "missing"  // its toolchain is not installed
	Broken   State = "broken"   // its toolchain is installed, and fails
	Untested State = "untested" // its toolchain is installed, and it has no program to test that with
)

// Language is what was found out about one language or feature.
type Language struct {
	ID, Name string
	State    State
	// Path and Version are those of the compiler or the interpreter, if it was found.
	Path, Version string
	// Note says why the state is not Works, and Log holds what the failing program printed.
	Note, Log string
}

// Report describes a host.
type Report struct {
	Sandbox   sandbox.Enforcement
	Languages []Language
	// Features are the keys of a spec that need more of the host than a language does. Each is described as a language is.
	Features []Language
	// Jobs is how many programs run at once.
	Jobs int
	// Cache and LanguagesFile are the paths of the user's cache and of the user's own language definitions.
	Cache, LanguagesFile string
}

// OK is false if a language is installed and does not work.
func (r *Report) OK() bool {
	return !slices.ContainsFunc(r.Languages, func(l Language) bool { return l.State == Broken })
}

// Run tests every language. The engine should have an empty cache, so that the compilers really run.
func Run(ctx context.Context, e *engine.Engine) (*Report, error) {
	cache, err := store.DefaultDir()
	if err != nil {
		cache = "none: " + err.Error()
	}
	languages := e.Programs.Languages
	report := &Report{
		Sandbox:       e.Sandbox.Enforced(),
		Languages:     make([]Language, len(languages)),
		Jobs:          e.Sandbox.Jobs(),
		Cache:         cache,
		LanguagesFile: program.LanguagesFile(),
	}
	prepared, err := e.Prepare(ctx, &problem.Problem{Limits: problem.DefaultLimits()}, engine.PrepareOptions{})
	if err != nil {
		return nil, err
	}
	stepDone := e.StartStage("testing languages", len(languages))
	_, err = e.Each(ctx, len(languages), func(ctx context.Context, i int) (bool, error) {
		defer stepDone()
		report.Languages[i] = testLanguage(ctx, prepared, languages[i])
		return false, nil
	})
	if err != nil {
		return nil, err
	}
	report.Features = []Language{testMake(ctx, prepared), testMemcheck(ctx, prepared)}
	return report, ctx.Err()
}

func testLanguage(ctx context.Context, prepared *engine.Prepared, language *program.Language) Language {
	result := Language{ID: language.ID, Name: language.Name}
	toolchain, err := prepared.Engine.Programs.Toolchain(ctx, language)
	if err != nil {
		result.State, result.Note = stateAfter(err)
		return result
	}
	result.Path, result.Version = toolchain.Path, toolchain.Version
	if language.Hello == "" {
		result.State, result.Note = Untested, `it has no "hello" program`
		return result
	}
	result.Log, err = judgeHello(ctx, prepared, language, toolchain.Path, problem.Settings{})
	result.State, result.Note = stateAfter(err)
	return result
}

// stateAfter returns the state and the note of a language whose test ended with err, which may be nil.
func stateAfter(err error) (State, string) {
	if err == nil {
		return Works, ""
	}
	// A missing tool that has a cause was found, and could not be used.
	missing, ok := errors.AsType[*program.MissingToolError](err)
	if ok && missing.Cause == "" {
		return Missing, err.Error()
	}
	return Broken, err.Error()
}

// judgeHello builds and runs a language's "hello" program. With an error, it returns what the compiler or the program printed.
func judgeHello(
	ctx context.Context, prepared *engine.Prepared, language *program.Language, toolPath string, settings problem.Settings,
) (log string, err error) {
	source := program.File{Name: "hello" + language.Extensions[0], Data: []byte(language.Hello)}
	hello, err := prepared.Builder.Compile(ctx, &program.Bundle{Name: source.Name, Language: language, Files: []program.File{source}})
	if err != nil {
		return "", err
	}
	if hello.Failure != nil {
		return hello.Failure.Log, fmt.Errorf("%s fails on a trivial program: %w", toolPath, hello.Failure)
	}
	// The accent shows whether the language prints UTF-8 inside the sandbox.
	answer := store.Bytes([]byte("héllo"))
	attempt, err := prepared.NewSubmission(hello).Try(ctx, problem.Case{Answer: &answer, Settings: settings})
	if err != nil {
		return "", err
	}
	defer attempt.Close()
	if attempt.Verdict != problem.Accepted {
		return attempt.Facts.Stderr, fmt.Errorf("a trivial program gets %s: %s", attempt.Verdict, attempt.Message)
	}
	if attempt.Memcheck.Doubt != "" {
		return "", fmt.Errorf("a trivial program is not fully checked, because %s", attempt.Memcheck.Doubt)
	}
	return "", nil
}
