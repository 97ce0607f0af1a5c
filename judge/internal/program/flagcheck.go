package program

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// checkFlags returns an error if the problem's flags would fail every source, so that no submission is blamed for them.
func (b *Builder) checkFlags(ctx context.Context, bundle *Bundle, private []string) error {
	if !bundle.Rules.ReplacesFlags || bundle.Language.Hello == "" {
		return nil
	}
	hello := bundle.withIncludedOnly(func(f File) bool { return !bundle.IsSource(f) && f.Name != bundle.Language.projectFile })
	hello.Files = slices.Concat(bundle.hello().Files, hello.Files)
	trouble, err := b.troubleOnce(hello, func() (string, error) { return b.flagsTrouble(ctx, hello, private) })
	if err != nil {
		return err
	}
	if trouble != "" {
		return diag.Errorf(bundle.Rules.FlagsPos, "no %s program works with the problem's flags: %s", bundle.Language.Name, trouble).
			WithHint(`correct them; a file that they name must be installed on the system, or be listed under "include"`)
	}
	return b.checkIncludedSources(ctx, bundle, private)
}

// checkIncludedSources returns an error if the problem's flags refuse its own sources in C or C++, such as a driver.
// A source that needs a file of the submission cannot be tried alone, and passes.
func (b *Builder) checkIncludedSources(ctx context.Context, bundle *Bundle, private []string) error {
	if !bundle.Language.isCFamily() || bundle.Rules.Make != nil || bundle.Rules.IsReference {
		return nil
	}
	linked := bundle.linkedSources()
	included := bundle.withIncludedOnly(func(f File) bool { return !bundle.IsSource(f) || hasFile(linked, f.Name) })
	if !slices.ContainsFunc(included.Files, included.IsSource) {
		return nil
	}
	included.Flags = []string{"-fsyntax-only"}
	trouble, err := b.troubleOnce(included, func() (string, error) { return b.dialectTrouble(ctx, included, private) })
	if trouble == "" || err != nil {
		return err
	}
	return diag.Errorf(bundle.Rules.FlagsPos, "the problem's flags refuse its own included files: %s", trouble).
		WithHint("they are compiled with each submission, so correct them or the flags")
}

// withIncludedOnly returns a bundle with the problem's flags, and with those of its included files that pass a test.
func (b *Bundle) withIncludedOnly(isWanted func(File) bool) *Bundle {
	only := &Bundle{Name: b.Name, Language: b.Language, Rules: Rules{Flags: b.Rules.Flags, ReplacesFlags: true}, origin: b.origin}
	for _, file := range lists.Filter(b.Files, func(f File) bool { return f.Included && isWanted(f) }) {
		only.Files = append(only.Files, File{Name: strings.TrimPrefix(file.Name, b.makeFolder()), Data: file.Data})
	}
	return only
}

// troubleOnce calls find, unless that has found no trouble with the same bundle before.
func (b *Builder) troubleOnce(bundle *Bundle, find func() (string, error)) (string, error) {
	digest := bundle.Digest()
	b.mu.Lock()
	isKnown := b.soundFlags[digest]
	b.mu.Unlock()
	if isKnown {
		return "", nil
	}
	trouble, err := find()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.soundFlags[digest] = trouble == "" && err == nil
	return trouble, err
}

// dialectTrouble says why sources in C or C++ compile only without the warnings and the standard in their flags, or returns "".
func (b *Builder) dialectTrouble(ctx context.Context, bundle *Bundle, private []string) (string, error) {
	strict, err := b.compile(ctx, bundle, private)
	if err != nil || strict.Failure == nil || !strict.Failure.IsInSource() {
		return "", err
	}
	unrestricted := *bundle
	unrestricted.Rules.Flags = withoutRestrictions(bundle.Rules.Flags)
	lenient, err := b.compile(ctx, &unrestricted, private)
	if err != nil || lenient.Failure != nil {
		return "", err
	}
	return firstError(strict.Failure), nil
}

// flagsTrouble says why a trivial program does not work with its flags, though it does with the language's own.
// It returns "" if the program works, or if the flags only find fault with its code.
func (b *Builder) flagsTrouble(ctx context.Context, hello *Bundle, private []string) (string, error) {
	built, err := b.compileSource(ctx, hello, private)
	if err != nil {
		return "", err
	}
	if built.Failure != nil && refusesHello().MatchString(built.Failure.Log) {
		return "", nil
	}
	if built.Failure != nil {
		return summarize(built.Failure.Log, built.Failure.Reason), nil
	}
	process, err := built.Process(b.Limits)
	if err != nil {
		return "", err
	}
	if _, err := checkExecutable(process.Args[0]); err != nil {
		return "the compiler makes no executable", nil
	}
	err = b.runHello(ctx, hello, private, b.Limits.Memory)
	broken, isBroken := errors.AsType[*BrokenToolchainError](err)
	if !isBroken {
		return "", err
	}
	return summarize(broken.Log, broken.Cause), b.CheckRuntime(ctx, built, b.Limits.Memory)
}
