package program

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// TakesFlags reports whether the language's commands have a place for flags.
func (l *Language) TakesFlags() bool { return l.hasPlaceholder("flags") }

// setFlags gives the placeholders the flags of the bundle's build with a version of the compiler.
func (b *Bundle) setFlags(v values, version string) {
	language := b.Language
	if !b.Rules.ReplacesFlags {
		v["flags"] = slices.Concat(lenientFlags(language, version), v["flags"])
		return
	}
	flags := b.Rules.Flags
	if b.toleratesWarnings() {
		flags = language.withoutWarningsAsErrors(flags)
	}
	if language.isForDebugging {
		flags = lists.Filter(flags, func(flag string) bool { return !slices.Contains(language.debug.without, flag) })
		flags = append(flags, language.debug.flags...)
	}
	if language.isCFamily() && language.hasPlaceholder("sources") {
		// The linker takes from a library only what the files before it need.
		var linking []string
		flags, linking = splitLinkerFlags(flags)
		v["sources"] = slices.Concat(v["sources"], linking)
	}
	v["flags"] = slices.Concat(flags, b.Flags)
}

// hasChecks reports whether the build adds checks to the program, as a debug build or a sanitizer does.
func (b *Bundle) hasChecks() bool {
	addsSanitizer := func(flag string) bool { return strings.HasPrefix(flag, "-fsanitize=") }
	return b.wantsDebug || b.Language.isForDebugging || slices.ContainsFunc(b.Flags, addsSanitizer)
}

// withoutChecks returns the bundle of the ordinary build.
func (b *Bundle) withoutChecks() *Bundle {
	ordinary := *b
	ordinary.wantsDebug = false
	ordinary.Flags = nil
	return &ordinary
}

// toleratesWarnings reports whether a warning must not fail the build, whatever the problem's flags say.
// Checks and mutations bring warnings of their own, for which the source is not to blame.
func (b *Bundle) toleratesWarnings() bool { return b.hasChecks() || b.wantsBriefLog }

// withoutWarningsAsErrors returns flags under which a warning is only a warning.
func (l *Language) withoutWarningsAsErrors(flags []string) []string {
	if l.prepare == rustEditions {
		if len(optionValues(flags, "--cap-lints")) > 0 {
			return flags
		}
		return slices.Concat(flags, []string{"--cap-lints", "warn"})
	}
	return lists.Filter(flags, func(flag string) bool { return !strings.HasPrefix(flag, "-Werror") && flag != "-pedantic-errors" })
}

// splitLinkerFlags separates the libraries, and the options whose order among them counts, from the other flags of C or C++.
func splitLinkerFlags(flags []string) (compiling, linking []string) {
	for i := 0; i < len(flags); i++ {
		flag := flags[i]
		isLibraryFile := !strings.HasPrefix(flag, "-") && slices.Contains([]string{".a", ".so"}, filepath.Ext(flag))
		switch {
		case (flag == "-l" || flag == "-Xlinker") && i+1 < len(flags):
			linking = append(linking, flag, flags[i+1])
			i++
		case strings.HasPrefix(flag, "-l") || strings.HasPrefix(flag, "-Wl,") || isLibraryFile:
			linking = append(linking, flag)
		default:
			compiling = append(compiling, flag)
		}
	}
	return compiling, linking
}

// compileReference builds a reference under the first of several sets of flags that takes it.
// If none does, the failure is that of the first.
func (b *Builder) compileReference(ctx context.Context, reference *Bundle, private []string) (*Program, error) {
	toolchain, err := b.Toolchain(ctx, reference.Language)
	if err != nil {
		return nil, err
	}
	var first *Program
	for _, rules := range reference.Rules.forReference(reference.Language, toolchain.Version) {
		attempt := *reference
		attempt.Rules = rules
		p, err := b.compileSource(ctx, &attempt, private)
		if err != nil || p.Failure == nil {
			return p, err
		}
		if first == nil {
			first = p
		}
	}
	return first, nil
}

// forReference lists the rules under which a reference is tried. First come the problem's flags, so that the reference
// behaves, and takes as long, as it does for its author. Then come the language's own, for a reference in a newer dialect.
func (r Rules) forReference(l *Language, version string) []Rules {
	withFlags := func(flags ...[]string) Rules {
		return Rules{Flags: slices.Concat(flags...), ReplacesFlags: true, FlagsPos: r.FlagsPos}
	}
	tolerant := l.withoutWarningsAsErrors(r.Flags)
	if !l.isCFamily() {
		return []Rules{withFlags(tolerant), {}}
	}
	own := withFlags(lenientFlags(l, version), l.flags, lists.Filter(r.Flags, func(flag string) bool { return !restrictsDialect(flag) }))
	if l.isCPP() {
		return []Rules{withFlags(tolerant), own}
	}
	// A function that the problem's standard hides, such as strdup, would be linked all the same and return nonsense.
	shown := lists.Filter(tolerant, func(flag string) bool { return flag != "-w" })
	return []Rules{withFlags(shown, []string{"-Werror=implicit-function-declaration"}), own, withFlags(tolerant)}
}

// restrictsDialect reports whether a flag of C or C++ only says which programs are taken or warned of.
func restrictsDialect(flag string) bool {
	isPassedOn := strings.HasPrefix(flag, "-Wl,") || strings.HasPrefix(flag, "-Wp,") || strings.HasPrefix(flag, "-Wa,")
	isWarning := strings.HasPrefix(flag, "-W") && !isPassedOn
	option := strings.TrimLeft(flag, "-")
	isStandard := strings.HasPrefix(option, "std=") || slices.Contains([]string{"ansi", "pedantic", "pedantic-errors"}, option)
	return isWarning || isStandard && option != flag
}
