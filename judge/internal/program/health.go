package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"syscall"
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

var (
	hostTrouble = text.LazyRegexp(`(?i)no space left on device|disk quota exceeded|input/output error|too many open files in system|` +
		`cannot allocate memory|insufficient memory for the Java Runtime|killed signal terminated program|` +
		`resource temporarily unavailable|unable to create (new )?native thread|` +
		`bus error`) // A linker that maps its output into memory ends so on a full disk.
	// blamesCode matches an error at a place that #line has renamed, and a symbol that the program lacks.
	blamesCode  = text.LazyRegexp(`:\d+:\d+: error: |undefined (?:reference|symbol)`)
	missingFile = text.LazyRegexp(`(?i)no such file|(?:file|command|:) not found|can't find crate`)
)

// hostCause says how the host made a step of a build fail, or is "" if the source may be to blame.
// A source can make the compiler print anything, so a log that blames one of its lines shows nothing.
func (b *Bundle) hostCause(facts sandbox.Facts, log string) string {
	const cannotExecute, notFound = 126, 127 // the exit statuses of a shell and of the dynamic loader
	switch {
	case facts.Over.Any() || b.Language.ID == Scripts || b.isBlamedIn(log) || blamesCode().MatchString(log):
		return ""
	case facts.Signal == syscall.SIGKILL:
		return "the host killed the compiler, perhaps for lack of memory"
	case facts.ExitCode == cannotExecute || facts.ExitCode == notFound:
		return "the compiler cannot start"
	case hostTrouble().MatchString(log):
		return "the host failed the compiler"
	}
	return ""
}

var lineAfterName = text.LazyRegexp(`^(?:: ?|: line |", line )\d`)

// isBlamedIn reports whether a compiler's log names a line in one of the files.
func (b *Bundle) isBlamedIn(log string) bool {
	return slices.ContainsFunc(b.Files, func(f File) bool {
		return slices.ContainsFunc(strings.Split(log, f.Name)[1:], lineAfterName().MatchString)
	})
}

// hello returns the language's trivial program, to be built as b is.
func (b *Bundle) hello() *Bundle {
	source := File{Name: "hello" + b.Language.Extensions[0], Data: []byte(b.Language.Hello)}
	return &Bundle{Name: source.Name, Language: b.Language, Files: []File{source}, Flags: b.Flags, origin: b.origin}
}

// plainHello returns the built-in trivial program with the built-in flags and commands, or nil unless the user has
// changed the language and kept that program. The user's rules may refuse it, as they do when a driver has the main function.
func (b *Bundle) plainHello() *Bundle {
	builtin := b.Language.builtin
	if builtin == nil || builtin.Hello != b.Language.Hello {
		return nil
	}
	plain := *b.Language
	plain.flags, plain.build, plain.run = builtin.flags, builtin.build, builtin.run
	hello := b.hello()
	hello.Language = &plain
	return hello
}

// refusesHello matches a log that finds fault with the trivial program or with what it defines, and not with an option.
var refusesHello = text.LazyRegexp(`(?i)\bhello\.\w+|undefined (?:reference|symbol)|duplicate symbol`)

// compilerCheck names the cache entry with the time at which a trivial program was last built.
type compilerCheck struct{ hello buildWork }

// checkCompiler returns an error if a build failed because the toolchain cannot build anything.
func (b *Builder) checkCompiler(ctx context.Context, failed *Program, private []string) error {
	const checkLasts = 10 * time.Minute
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
	// Some compilers take seconds to start, so a recent check will do for what is plainly an error in the source.
	// In C and C++ nothing is: a damaged header gives errors at lines of the source too.
	isPlain := !isCFamily(failed.Language) && failedWork.bundle.isBlamedIn(failed.Failure.Log) && !failed.Failure.MayBeMended()
	key := keyOf(compilerCheck{work})
	var checked time.Time
	if isPlain && b.cache.Recall(key, &checked) && time.Since(checked).Abs() < checkLasts {
		return nil
	}
	err = b.buildAfresh(ctx, failed.Bundle.hello(), private)
	refusal, isRefused := errors.AsType[*Failure](err)
	plain := failed.Bundle.plainHello()
	if isRefused && plain != nil && refusesHello().MatchString(refusal.Log) {
		err = b.buildAfresh(ctx, plain, private)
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
	plain := p.Bundle.plainHello()
	if isBroken && plain != nil && p.Language.runsDriver(broken.Log) {
		err = b.runHello(ctx, plain, p.private, memory)
	}
	check.passed = err == nil
	return err
}

// runsDriver reports whether the user's command for a built-in language seems to run code of
// their own around a program. It goes by the command, and by what the trivial program printed under it.
func (l *Language) runsDriver(printed string) bool {
	namesFiles := len((&Language{run: l.run}).writtenPaths()) > 0
	return !slices.Equal(l.run, l.builtin.run) && (namesFiles || strings.Contains(printed, "héllo"))
}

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
	return toolchain.broken(bundle.Language, "a trivial program ends with "+facts.Ending(), hello.Tidy(string(printed)+facts.Stderr))
}
