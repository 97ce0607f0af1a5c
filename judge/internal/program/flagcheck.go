package program

import (
	"context"
	"errors"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// checkFlags returns an error if the problem's flags would fail every source, so that no submission is blamed for them.
// It tries them on the language's trivial program, with the headers and libraries that the problem includes.
func (b *Builder) checkFlags(ctx context.Context, bundle *Bundle, private []string) error {
	if !bundle.Rules.ReplacesFlags || bundle.Language.Hello == "" {
		return nil
	}
	hello := bundle.hello()
	hello.Rules = Rules{Flags: bundle.Rules.Flags, ReplacesFlags: true}
	mayBeNamed := func(f File) bool { return f.Included && !bundle.IsSource(f) && f.Name != bundle.Language.projectFile }
	for _, file := range lists.Filter(bundle.Files, mayBeNamed) {
		file.Name = strings.TrimPrefix(file.Name, bundle.makeFolder())
		hello.Files = append(hello.Files, file)
	}
	digest := hello.Digest()
	b.mu.Lock()
	isKnown := b.soundFlags[digest]
	b.mu.Unlock()
	if isKnown {
		return nil
	}
	trouble, err := b.flagsTrouble(ctx, hello, private)
	if err != nil {
		return err
	}
	if trouble != "" {
		return diag.Errorf(bundle.Rules.FlagsPos, "no %s program works with the problem's flags: %s", bundle.Language.Name, trouble).
			WithHint(`correct them; a file that they name must be installed on the system, or be listed under "include"`)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.soundFlags[digest] = true
	return nil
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

// summarize puts the start of what a tool printed on one line. If it printed nothing, the result is the cause.
func summarize(log, cause string) string {
	const longest = 200
	line := strings.Join(strings.Fields(log), " ")
	if line == "" {
		return cause
	}
	return text.Truncate(line, longest)
}
