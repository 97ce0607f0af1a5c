package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// BrokenToolchainError means that a language's tools are installed, and fail whatever the
// source is. Unlike a missing toolchain, that is never a reason to pass a program over.
type BrokenToolchainError struct {
	Language string
	Path     string // that of the language's first tool
	Cause    string
	// Log is what the failing tool printed.
	Log string
}

func (e *BrokenToolchainError) Error() string {
	const mostShown = 400
	message := fmt.Sprintf("the %s toolchain at %s does not work: %s", e.Language, e.Path, e.Cause)
	printed := strings.Join(strings.Fields(e.Log), " ")
	if printed == "" {
		return message
	}
	return message + ": " + text.Truncate(printed, mostShown)
}

func (c *Toolchain) broken(l *Language, cause, log string) error {
	return &BrokenToolchainError{Language: l.Name, Path: c.Path, Cause: cause, Log: log}
}

// hello returns the language's trivial program, to be built as b is.
func (b *Bundle) hello() *Bundle {
	source := File{Name: "hello" + b.Language.Extensions[0], Data: []byte(b.Language.Hello)}
	return &Bundle{Name: source.Name, Language: b.Language, Files: []File{source}, Flags: b.Flags, origin: b.origin}
}

// builtinHello returns the trivial program with the built-in flags and commands. It is the second try, for when the
// user's own settings refuse that program, as a driver with its own main function does. It is nil if the user has
// not changed a built-in language, or has given it another trivial program.
func (b *Bundle) builtinHello() *Bundle {
	builtin := b.Language.builtin
	if builtin == nil || builtin.Hello != b.Language.Hello {
		return nil
	}
	language := *b.Language
	language.flags = builtin.flags
	language.build = builtin.build
	language.run = builtin.run
	hello := b.hello()
	hello.Language = &language
	return hello
}

// refusesHello matches a log that finds fault with the trivial program or with what it defines, and not with an option.
var refusesHello = text.LazyRegexp(`(?i)\bhello\.\w+|undefined (?:reference|symbol)|duplicate symbol`)

// compilerCheck names the cache entry with the time at which a trivial program was last built.
type compilerCheck struct{ hello buildWork }

// checkCompiler returns an error if a build failed because the toolchain cannot build anything.
func (b *Builder) checkCompiler(ctx context.Context, failed *Program, private []string) error {
	if failed.Language.Hello == "" {
		return nil
	}
	hello, work, err := b.plan(ctx, failed.Bundle.hello(), private)
	if err != nil || hello.Failure != nil {
		return err
	}
	_, failedWork, err := b.plan(ctx, failed.Bundle, private) // Its files have the names that the compiler knew.
	if err != nil {
		return err
	}
	// Some compilers take seconds to start, so a recent check will do if the error is plainly in the source.
	// In C and C++ that is never plain, because a damaged header also gives errors at lines of the source.
	blamesSource := failedWork.bundle.isBlamedIn(failed.Failure.Log) && !failed.Failure.MayBeMended()
	key := keyOf(compilerCheck{work})
	if blamesSource && !failed.Language.isCFamily() && b.wasCheckedRecently(key) {
		return nil
	}
	err = b.buildAfresh(ctx, failed.Bundle.hello(), private)
	refusal, isRefused := errors.AsType[*Failure](err)
	builtin := failed.Bundle.builtinHello()
	if isRefused && builtin != nil && refusesHello().MatchString(refusal.Log) {
		err = b.buildAfresh(ctx, builtin, private)
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		cause := "it cannot build a trivial program"
		if !failure.IsInSource() {
			cause += ", since " + failure.Reason
		}
		return work.toolchain.broken(failed.Language, cause, failure.Log)
	}
	if err != nil {
		return err
	}
	b.cache.Keep(key, time.Now())
	return nil
}

func (b *Builder) wasCheckedRecently(key store.Digest) bool {
	const checkLasts = 10 * time.Minute
	var checked time.Time
	isKnown := b.cache.Recall(key, &checked)
	return isKnown && time.Since(checked).Abs() < checkLasts
}

// buildAfresh builds a bundle only to see whether it can. If it does not compile, the error is a *Failure.
func (b *Builder) buildAfresh(ctx context.Context, bundle *Bundle, private []string) error {
	p, work, err := b.plan(ctx, bundle, private)
	if err != nil {
		return err
	}
	dir, err := b.cache.Scratch()
	if err != nil {
		return err
	}
	defer store.RemoveAll(dir)
	return b.newJob(work, dir, p.hide).build(ctx)
}

// runtimeCheck lets CheckRuntime run once for a program, however many of its cases fail.
type runtimeCheck struct {
	mu     sync.Mutex
	passed bool
}

// CheckRuntime returns an error if the language's trivial program also crashes under
// a memory limit. A caller asks before it blames a program for the way in which it ended.
func (b *Builder) CheckRuntime(ctx context.Context, p *Program, memory units.Size) error {
	check := p.runtimeCheck
	if check == nil || p.Language.Hello == "" {
		return nil
	}
	check.mu.Lock()
	defer check.mu.Unlock()
	if check.passed {
		return nil
	}
	err := b.runHello(ctx, p.Bundle.hello(), p.private, memory)
	broken, isBroken := errors.AsType[*BrokenToolchainError](err)
	builtin := p.Bundle.builtinHello()
	if isBroken && builtin != nil && p.Language.runsDriver(broken.Log) {
		err = b.runHello(ctx, builtin, p.private, memory)
	}
	check.passed = err == nil
	return err
}

// runsDriver reports whether the user's command for a built-in language seems to run code of
// their own around a program. It goes by the command, and by what the trivial program printed under it.
func (l *Language) runsDriver(printed string) bool {
	runCommandAlone := &Language{run: l.run}
	namesFiles := len(runCommandAlone.writtenPaths()) > 0
	return !slices.Equal(l.run, l.builtin.run) && (namesFiles || strings.Contains(printed, "héllo"))
}

// runHello builds and runs a trivial program. If that crashes, the error is a *BrokenToolchainError.
func (b *Builder) runHello(ctx context.Context, bundle *Bundle, private []string, memory units.Size) error {
	hello, err := b.compile(ctx, bundle, private)
	if err != nil || hello.Failure != nil {
		return err // The program was built, so a trivial one that is not shows nothing about the runtime.
	}
	limits := b.Limits
	limits.Memory = memory
	process, err := hello.Process(limits)
	if err != nil {
		return err
	}
	var output store.Spool
	defer output.Close()
	facts, err := b.sandbox.Run(ctx, sandbox.Command{Process: process, Stdout: &output})
	if err != nil || facts.Succeeded() || facts.Over.Any() {
		return err
	}
	printed, err := output.Blob().Head(mostLogged) // The JVM says here why it cannot start.
	if err != nil {
		return err
	}
	toolchain, err := b.Toolchain(ctx, bundle.Language)
	if err != nil {
		return err
	}
	log := hello.Tidy(string(printed) + facts.Stderr)
	return toolchain.broken(bundle.Language, "a trivial program ends with "+facts.Ending(), log)
}
