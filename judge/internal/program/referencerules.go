package program

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// compileReference builds a reference under the first of several sets of rules that takes it.
// If none does, the failure is that of the first.
func (b *Builder) compileReference(ctx context.Context, reference *Bundle, private []string) (*Program, error) {
	toolchain, err := b.Toolchain(ctx, reference.Language)
	if err != nil {
		return nil, err
	}
	var first *Program
	for _, rules := range reference.rulesToTry(toolchain.Version) {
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

// rulesToTry lists the rules under which a reference is tried. One without a Makefile of its own is built
// as any program is, and by a Makefile that the problem includes only if that fails.
func (b *Bundle) rulesToTry(version string) []Rules {
	plain := b.Rules
	plain.Make = nil
	switch {
	case b.Rules.Make != nil && b.HasMakefile():
		return b.Rules.relaxed(b.Language, nil)
	case b.Rules.Make != nil && b.includesMakefile():
		return slices.Concat(plain.relaxed(b.Language, b.Language.ownFlags(version)), b.Rules.relaxed(b.Language, nil))
	}
	return plain.relaxed(b.Language, b.Language.ownFlags(version))
}

// ownFlags are the flags of a build with a version of the compiler, if the problem has none.
func (l *Language) ownFlags(version string) []string {
	return slices.Concat(lenientFlags(l, version), l.flags)
}

// relaxed lists the rules with other flags that a reference is tried with. First come the problem's, so that the reference
// behaves, and takes as long, as it does for its author. Then come the usual ones, for a reference in a newer dialect.
func (r Rules) relaxed(l *Language, usual []string) []Rules {
	if !r.ReplacesFlags {
		return []Rules{r}
	}
	withFlags := func(flags ...[]string) Rules {
		changed := r
		changed.Flags = slices.Concat(flags...)
		changed.FlagsForC = withoutRestrictions(r.FlagsForC)
		return changed
	}
	tolerant := l.withoutWarningsAsErrors(r.Flags)
	if !l.isCFamily() {
		return []Rules{withFlags(tolerant), {Make: r.Make, IsReference: true}}
	}
	unrestricted := withFlags(usual, withoutRestrictions(r.Flags))
	if l.isCPP() {
		return []Rules{withFlags(tolerant), unrestricted}
	}
	// A function that the problem's standard hides, such as strdup, would be linked all the same and return nonsense.
	withWarnings := lists.Filter(tolerant, func(flag string) bool { return flag != "-w" })
	return []Rules{withFlags(withWarnings, []string{"-Werror=implicit-function-declaration"}), unrestricted, withFlags(tolerant)}
}
