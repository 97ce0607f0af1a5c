package program

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// DebugBuild is what a program has if it was built for debugging.
type DebugBuild struct {
	// Sanitized means that the program has the sanitizers.
	Sanitized bool
	// SanitizerTrouble is what a trivial program with the sanitizers failed with, if they were left out for that.
	SanitizerTrouble string

	// source is the bundle of the ordinary build, which Builder.Ordinary makes once.
	source   *Bundle
	mu       sync.Mutex
	ordinary *Program
}

// compileForDebugging is Compile with the debug settings of the bundle's language.
func (b *Builder) compileForDebugging(ctx context.Context, asked *Bundle, private []string) (*Program, error) {
	source := *asked
	source.wantsDebug = false
	bundle := source
	bundle.Language = source.Language.forDebugging()
	debug := &DebugBuild{source: &source}
	if bundle.Language.HasSanitizers() {
		var err error
		debug.SanitizerTrouble, err = b.sanitizerTrouble(ctx, &bundle, private)
		if err != nil {
			return nil, err
		}
	}
	if debug.SanitizerTrouble == "" {
		debug.Sanitized = bundle.Sanitize()
	}
	p, err := b.Compile(ctx, &bundle, private)
	if err != nil {
		return nil, err
	}
	p.Debug = debug
	if p.Failure != nil {
		p.Failure.Hints = append(p.Failure.Hints, debugFailureHints(&source, p.Failure.Log)...)
	}
	return p, nil
}

// sanitizerTrouble says why a trivial program works only without the sanitizers, or returns "".
func (b *Builder) sanitizerTrouble(ctx context.Context, bundle *Bundle, private []string) (string, error) {
	if bundle.Language.Hello == "" {
		return "", nil
	}
	sanitized := bundle.hello()
	sanitized.Sanitize()
	trouble, err := b.helloTrouble(ctx, sanitized, private)
	if trouble == "" || err != nil {
		return "", err
	}
	plainTrouble, err := b.helloTrouble(ctx, bundle.hello(), private)
	if plainTrouble != "" {
		return "", err // The sanitizers are not the cause, and the build of the program will tell what is.
	}
	return trouble, err
}

// helloTrouble returns the first line of what a trivial program fails to build or to run with, or "" if it works.
func (b *Builder) helloTrouble(ctx context.Context, hello *Bundle, private []string) (string, error) {
	summary := func(log, cause string) string {
		const longest = 200
		line, _, _ := strings.Cut(strings.TrimSpace(log+"\n"+cause), "\n")
		return text.Truncate(line, longest)
	}
	built, err := b.compile(ctx, hello, private)
	if err == nil && built.Failure != nil {
		return summary(built.Failure.Log, built.Failure.Reason), nil
	}
	if err == nil {
		err = b.runHello(ctx, hello, private, b.Limits.Memory)
	}
	if broken, isBroken := errors.AsType[*BrokenToolchainError](err); isBroken {
		return summary(broken.Log, broken.Cause), nil
	}
	return "", err
}

// Ordinary returns the ordinary build of a program that was built for debugging. It builds that the first time.
func (b *Builder) Ordinary(ctx context.Context, debugged *Program) (*Program, error) {
	debug := debugged.Debug
	debug.mu.Lock()
	defer debug.mu.Unlock()
	var err error
	if debug.ordinary == nil {
		debug.ordinary, err = b.Compile(ctx, debug.source, debugged.private)
	}
	return debug.ordinary, err
}

// ForShrinking returns a variant of a debug build that crashes as it does, but does not spend time on
// finding the line. Any other program is returned as it is.
func (p *Program) ForShrinking() *Program {
	if p.Debug == nil {
		return p
	}
	changes := p.Language.debug.shrinkEnv
	variant := *p
	variant.env = p.env.with(changes)
	variant.Digest = keyOf(variantWork{base: p.Digest, variables: changes})
	return &variant
}

//go:embed shortrangechecks.h
var shortRangeChecks string

// useShortRangeChecks makes a build of C++ find shortrangechecks.h before the library's own header.
func (j *buildJob) useShortRangeChecks(ctx context.Context) error {
	const name = "debug/debug.h"
	dir, err := j.builder.cache.Folder(ctx, store.Key(name, shortRangeChecks), func(dir string) error {
		return store.Bytes([]byte(shortRangeChecks)).Save(filepath.Join(dir, name))
	})
	if err != nil {
		return err
	}
	j.addFlags("-isystem", dir)
	j.show = append(j.show, dir)
	return nil
}

// debugMacro matches the names that a debug build defines differently.
var debugMacro = text.LazyRegexp(`(?m)^\s*#\s*(?:el)?if.*\b(?:LOCAL|ONLINE_JUDGE)\b`)

// debugFailureHints explains a failed debug build whose source has code that only such a build compiles.
func debugFailureHints(b *Bundle, log string) []string {
	const changed = "--debug defines LOCAL and not ONLINE_JUDGE, "
	usesMacros := slices.ContainsFunc(b.Files, func(f File) bool { return debugMacro().Match(f.Data) })
	missing := missingHeader().FindStringSubmatch(log)
	switch {
	case usesMacros && missing != nil:
		return []string{fmt.Sprintf(changed+"so the source may need %s only now: put that beside it and include it in quotes, "+
			"or put the absolute path of its folder in CPATH", missing[1]+missing[2])}
	case usesMacros:
		return []string{changed + "so the error may be in code that an ordinary build leaves out"}
	}
	return nil
}
